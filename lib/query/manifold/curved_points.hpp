#pragma once

#include "query/clip/points.hpp"

namespace choque::detail {

/// Where one piece is no polytope: the points at which the two rest on each other,
/// if there are any.
template <int D>
void clip_curved(const ClipContext<D>& context, const Core<D>& a, const Core<D>& b,
                 ManifoldPoints<D>& out);

/// The same, with the deepest point always among them. That is `middle`, if it is known.
template <int D>
void curved_points(const ClipContext<D>& context, const Core<D>& a, const Core<D>& b,
                   const std::optional<Point<D>>& middle, ManifoldPoints<D>& out);

}  // namespace choque::detail
