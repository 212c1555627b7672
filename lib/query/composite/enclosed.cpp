#include "query/composite/enclosed.hpp"

#include <array>

#include "math/exact.hpp"
#include "shapes/core_of.hpp"

namespace choque::detail {
namespace {

/// As `side_of_line`, for a point nudged by an amount too small to matter. It is then on no edge,
/// so a ray through an edge or a vertex crosses exactly one of the triangles that meet there.
int nudged_side(const Point<2>& a, const Point<2>& b, const Point<2>& point) {
  if (const int side = side_of_line(a, b, point); side != 0) return side;
  if (a.y != b.y) return a.y > b.y ? 1 : -1;
  return static_cast<int>(b.x > a.x) - static_cast<int>(b.x < a.x);
}

template <std::floating_point T>
bool odd_both_ways(const MeshData<T>& mesh, const Point<3>& point, int axis) {
  const Vec<3, T> rounded(point);
  Aabb<3, T> line = grown(Aabb<3, T>{rounded, rounded}, max_abs(rounded) * T(2 * epsilon<T>));
  line.min[axis] = mesh.box.min[axis];
  line.max[axis] = mesh.box.max[axis];

  std::array<bool, 2> odd{};
  const Point<2> spot = seen_along(axis, point);
  mesh.tree.overlapping(line, [&](std::uint32_t index) {
    const Triangle<3, T> triangle = mesh.triangle(index);
    const std::array corners{Point<3>(triangle.a), Point<3>(triangle.b), Point<3>(triangle.c)};
    const auto side = [&](std::size_t i) {
      return nudged_side(seen_along(axis, corners[i]), seen_along(axis, corners[(i + 1) % 3]),
                         spot);
    };
    const int winding = side(0);
    if (winding != 0 && side(1) == winding && side(2) == winding) {
      odd[side_of_plane(corners[0], corners[1], corners[2], point) == winding ? 0 : 1] ^= true;
    }
    return true;
  });
  return odd[0] && odd[1];
}

}  // namespace

template <std::floating_point T>
bool encloses(const Mesh<T>& mesh, const Vec<3, T>& point) {
  const MeshData<T>& data = Access::data(mesh);
  const Point<3> local =
      (Point<3>(point) - Point<3>(mesh.pose().position)) * Basis<3>(mesh.pose().rotation.matrix());
  return contains(data.box, Vec<3, T>(local)) && odd_both_ways(data, local, 0) &&
         odd_both_ways(data, local, 1) && odd_both_ways(data, local, 2);
}

template bool encloses(const Mesh<float>&, const Vec<3, float>&);
template bool encloses(const Mesh<double>&, const Vec<3, double>&);

}  // namespace choque::detail
