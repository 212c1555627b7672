#pragma once

#include <cstdint>
#include <vector>

#include "hull/hull.hpp"
#include "hull/quickhull.hpp"

namespace choque::detail {

/// A hull's triangles, gathered into flat faces.
struct Faces {
  std::vector<Point<3>> area_vectors;  ///< Of each triangle: outward, and twice its area long.
  std::vector<std::uint32_t> face_of_triangle;
  std::vector<Point<3>> normals;
  IndexLists corners;  ///< Counter-clockwise from outside.
};

/// Grows each face from the largest triangle left, over neighbours within `tolerance` of its plane.
/// Every triangle is compared with that one plane, so a curved surface never drifts into a face.
Faces merge_faces(const Triangulation& hull, double tolerance);

}  // namespace choque::detail
