#pragma once

#include "query/sweep/impact.hpp"

namespace choque::detail {

/// The GJK ray cast of van den Bergen ("Ray Casting against General Convex Objects", 2004), for any
/// two finite cores. It is undecided if they touch at the start, if the impact may be a graze, and
/// if rounding stalls it.
template <int D>
Verdict gjk_ray_cast(const Core<D>& a, const Core<D>& b, const Sweep<D>& sweep, Impact<D>& out);

}  // namespace choque::detail
