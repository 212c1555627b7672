#pragma once

#include "query/clip/patch.hpp"

namespace choque::detail {

/// Where one piece is no polytope: the points at which the two rest on each other, if there are
/// any.
template <int D>
void clip_curved(const ClipContext<D>& context, const Core<D>& a, const Core<D>& b, Patch<D>& out);

/// The id of a rim or a tip of either piece, if all the rest of that piece falls steeply away.
template <int D>
std::optional<std::uint32_t> lone_rim(const ClipContext<D>& context, const Core<D>& a,
                                      const Core<D>& b);

}  // namespace choque::detail
