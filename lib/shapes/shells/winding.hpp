#pragma once

#include <array>

#include "math/exact.hpp"
#include "shapes/surface/mesh_data.hpp"

/// Whether closed shells enclose a point, by their winding number along a ray.
namespace choque::detail {

/// As `side_of_line`, for a point nudged by an amount too small to matter. It is then on no edge,
/// so a ray through an edge or a vertex crosses exactly one of the triangles that meet there.
inline int nudged_side(const Point<2>& a, const Point<2>& b, const Point<2>& point) {
  if (const int side = side_of_line(a, b, point); side != 0) return side;
  if (a.y != b.y) return a.y > b.y ? 1 : -1;
  return static_cast<int>(b.x > a.x) - static_cast<int>(b.x < a.x);
}

/// `tree` holds slots of `mesh`. `facing(slot)` is 1 if that triangle's front faces out of the
/// solid, -1 if its back does, and 0 if it does not count.
///
/// Unless the shells are `watertight`, a ray may slip through a crack that rounding left. So the
/// point is inside if both rays along any one axis say so.
template <std::floating_point T>
bool winds_round(const MeshData<T>& mesh, const Tree<3, T>& tree, const Point<3>& point,
                 bool watertight, const std::invocable<std::uint32_t> auto& facing) {
  const Vec<3, T> rounded(point);
  for (int axis = 0; axis < (watertight ? 1 : 3); ++axis) {
    Aabb<3, T> line = grown(Aabb<3, T>{rounded, rounded}, max_abs(rounded) * T(2 * epsilon<T>));
    line.min[axis] = mesh.box.min[axis];
    line.max[axis] = mesh.box.max[axis];

    // How many more surfaces each ray leaves than enters.
    int backwards = 0;
    int forwards = 0;
    const Point<2> spot = seen_along(axis, point);
    tree.overlapping(line, [&](std::uint32_t slot) {
      const std::int8_t weight = facing(slot);
      if (weight == 0) return true;
      const std::array corners{mesh.corner(3 * slot), mesh.corner(3 * slot + 1),
                               mesh.corner(3 * slot + 2)};
      const auto side = [&](std::size_t i) {
        return nudged_side(seen_along(axis, corners[i]), seen_along(axis, corners[(i + 1) % 3]),
                           spot);
      };
      const int winding = side(0);
      if (winding == 0 || side(1) != winding || side(2) != winding) return true;
      if (side_of_plane(corners[0], corners[1], corners[2], point) == winding) {
        backwards -= winding * weight;
      } else {
        forwards += winding * weight;
      }
      return true;
    });
    if (backwards > 0 && forwards > 0) return true;
  }
  return false;
}

}  // namespace choque::detail
