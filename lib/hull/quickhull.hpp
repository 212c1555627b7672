#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "choque/math/result.hpp"
#include "math/geometry.hpp"

namespace choque::detail {

/// A closed convex surface of triangles.
struct Triangulation {
  struct Triangle {
    std::array<std::uint32_t, 3> corners;     ///< Counter-clockwise from outside.
    std::array<std::uint32_t, 3> neighbours;  ///< Across the edge that starts at each corner.
  };

  std::vector<Point<3>> points;  ///< In the order found, so the first few are far apart.
  std::vector<Triangle> triangles;
};

/// The exact convex hull. Points that all lie within `tolerance` of one plane are an error.
Result<Triangulation> quickhull(std::span<const Point<3>> points, double tolerance);

}  // namespace choque::detail
