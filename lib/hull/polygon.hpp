#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "choque/math/result.hpp"
#include "hull/hull.hpp"

namespace choque::detail {

using Indices = std::vector<std::uint32_t>;

/// Dropping a point can leave its neighbour within rounding of a side. So a hull is built again
/// until none is dropped, and its own corners then give it back. A curve that is finer than
/// rounding would wear away without end, which this limit prevents.
inline constexpr int most_hull_rounds = 4;

/// The corners of the convex hull, counter-clockwise. Fewer than three mean that it is flat.
/// Points that only rounding, up to `tolerance`, keeps off a straight side are left out.
Indices convex_corners(std::span<const Point<2>> points, double tolerance);

/// From strictly convex corners, counter-clockwise. It starts at the least, by x and then y.
Hull<2> make_polygon(std::vector<Point<2>> corners);

Result<Hull<2>> build_hull(std::span<const Point<2>> points, double tolerance);

/// Succeeds if `outline` goes once around `hull`, the hull of its points, along its sides.
Result<void> check_convex_outline(std::span<const Point<2>> outline, const Hull<2>& hull,
                                  double tolerance);

}  // namespace choque::detail
