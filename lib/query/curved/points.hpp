#pragma once

#include "query/manifold/points.hpp"

/// Contact points of a cylinder or a cone. A cap rests on up to four, the side on two, and a rim or
/// a tip has one.
namespace choque::detail {

/// The points at which the features that face each other overlap, if there are any.
void clip_curved(const ClipContext<3>& context, const Core<3>& a, const Core<3>& b,
                 ManifoldPoints<3>& out);

/// The same, with the deepest point always among them.
void curved_points(const ClipContext<3>& context, const Core<3>& a, const Core<3>& b,
                   const std::optional<Point<3>>& middle, ManifoldPoints<3>& out);

}  // namespace choque::detail
