#pragma once

#include <span>

#include "choque/math/result.hpp"
#include "hull/hull.hpp"

namespace choque::detail {

/// Points that only rounding, up to `tolerance`, keeps off a flat face or an edge are left out.
Result<Hull<3>> build_hull(std::span<const Point<3>> points, double tolerance);

}  // namespace choque::detail
