#pragma once

#include <cmath>
#include <limits>
#include <vector>

#include "choque/choque.hpp"

/// Short ways to write one test for every dimension and scalar.
namespace choque::test {

template <std::floating_point T>
inline constexpr T not_a_number = std::numeric_limits<T>::quiet_NaN();

template <std::floating_point T>
inline constexpr T endless = std::numeric_limits<T>::infinity();

/// The promised accuracy, as a share of a pair's size.
template <std::floating_point T>
inline constexpr double accuracy = std::same_as<T, float> ? 1e-5 : 1e-12;

/// In 2D, `z` is dropped.
template <int D, class T>
Vec<D, T> vec(double x, double y, double z = 0) {
  return Vec<D, T>(Vec<3, double>(x, y, z));
}

/// About the z axis.
template <int D, class T>
Rotation<D, T> turn(double radians) {
  if constexpr (D == 2) {
    return Rotation<D, T>::from_angle(static_cast<T>(radians));
  } else {
    return Rotation<D, T>::from_axis_angle({0, 0, 1}, static_cast<T>(radians));
  }
}

/// A rectangle; in 3D it is 20 deep.
template <int D, class T>
Aabb<D, T> block(double left, double bottom, double right, double top) {
  return {vec<D, T>(left, bottom, -10), vec<D, T>(right, top, 10)};
}

template <int D, class T>
Box<D, T> cube(double x, double y, double half, double radians = 0) {
  return {vec<D, T>(x, y), vec<D, T>(half, half, half), turn<D, T>(radians)};
}

template <int D, class T>
Sphere<D, T> ball(double x, double y, double radius) {
  return {vec<D, T>(x, y), static_cast<T>(radius)};
}

template <AnyShape S>
Like<Shape, S> shifted(const S& shape, const VecOf<S>& offset) {
  return transformed(Like<Shape, S>(shape), {offset, {}});
}

template <int D, class T>
Convex<D, T> hull_of(const Box<D, T>& box) {
  return Convex<D, T>::hull(box.vertices()).value();
}

/// Squares of side 1 from the origin along x and z, two triangles each, at `height(x, z)`.
template <std::floating_point T>
Mesh<T> terrain(std::uint32_t side, const std::invocable<double, double> auto& height) {
  std::vector<Vec<3, T>> vertices;
  std::vector<std::uint32_t> indices;
  for (std::uint32_t x = 0; x <= side; ++x) {
    for (std::uint32_t z = 0; z <= side; ++z) {
      const std::uint32_t here = x * (side + 1) + z;
      const std::uint32_t next = here + side + 1;
      vertices.push_back(vec<3, T>(x, height(x, z), z));
      if (x < side && z < side)
        indices.insert(indices.end(), {here, here + 1, next, next, here + 1, next + 1});
    }
  }
  return Mesh<T>::create(vertices, indices).value();
}

/// The surface of a box, wound outwards.
template <std::floating_point T>
Mesh<T> surface_of(const Box<3, T>& box) {
  return Mesh<T>::create(box.vertices(), {0, 2, 1, 0, 3, 2, 4, 5, 6, 4, 6, 7, 0, 1, 5, 0, 5, 4,
                                          1, 2, 6, 1, 6, 5, 2, 3, 7, 2, 7, 6, 3, 0, 4, 3, 4, 7})
      .value();
}

}  // namespace choque::test
