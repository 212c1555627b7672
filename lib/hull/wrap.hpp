#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "math/geometry.hpp"

namespace choque::detail {

/// The convex hull of any points, even if they are flat, in a line or all the same.
template <int D>
struct Wrap {
  std::vector<Point<D>> corners;

  /// Counter-clockwise from outside. Those of a polygon, in 2D or 3D, are a fan over its area.
  std::vector<std::array<std::uint32_t, 3>> triangles;

  /// There is at least one point. Those within `tolerance` of one plane count as a polygon.
  static Wrap of(std::span<const Point<D>> points, double tolerance);

  /// Points that span a large simplex: each is the farthest from the span of those before.
  static std::array<Point<D>, D + 1> simplex(std::span<const Point<D>> points);
};

}  // namespace choque::detail
