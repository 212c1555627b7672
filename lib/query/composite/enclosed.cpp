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

/// For the two rays from `point` along an axis: how many more surfaces each leaves than enters.
template <std::floating_point T>
std::array<int, 2> winding_numbers(const MeshData<T>& mesh, const Point<3>& point, int axis) {
  const Vec<3, T> rounded(point);
  Aabb<3, T> line = grown(Aabb<3, T>{rounded, rounded}, max_abs(rounded) * T(2 * epsilon<T>));
  line.min[axis] = mesh.box.min[axis];
  line.max[axis] = mesh.box.max[axis];

  std::array<int, 2> numbers{};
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
      const bool below = side_of_plane(corners[0], corners[1], corners[2], point) == winding;
      numbers[below ? 0 : 1] += below ? -winding : winding;
    }
    return true;
  });
  return numbers;
}

}  // namespace

template <std::floating_point T>
bool encloses(const Mesh<T>& mesh, const Vec<3, T>& point) {
  const MeshData<T>& data = *Access::data(mesh).geometry;
  const Point<3> local = (Point<3>(point) - Point<3>(mesh.pose().position)) *
                         Basis<3>(mesh.pose().rotation.matrix()) / Access::data(mesh).scale;
  if (!contains(data.box, Vec<3, T>(local))) return false;
  bool all_odd = true;
  bool all_equal = data.balanced;
  int first = 0;
  for (int axis = 0; axis < 3 && (all_odd || all_equal); ++axis) {
    for (const int number : winding_numbers(data, local, axis)) {
      first = first != 0 ? first : number;
      all_odd &= number % 2 != 0;
      all_equal &= number == first && number != 0;
    }
  }
  return all_odd || all_equal;
}

template bool encloses(const Mesh<float>&, const Vec<3, float>&);
template bool encloses(const Mesh<double>&, const Vec<3, double>&);

}  // namespace choque::detail
