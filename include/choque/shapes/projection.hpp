#pragma once

#include <vector>

#include "choque/math/interval.hpp"
#include "choque/shapes/shape.hpp"

/// @file
/// The building blocks of the separating axis test. On a shape of many pieces each one takes in
/// them all. A `HalfSpace` reaches to infinity in every direction but that of its normal.

namespace choque {
namespace detail {

template <int D, class T>
  requires Space<D, T>
struct Projection {
  static Interval<T> project(ShapeRef<D, T> shape, const Vec<D, T>& axis);
  static void support(ShapeRef<D, T> shape, const Vec<D, T>& direction, Vec<D, T>& out);
  static std::vector<Vec<D, T>> face_normals(ShapeRef<D, T> shape);
  static std::vector<Vec<D, T>> edge_directions(ShapeRef<D, T> shape);
};

}  // namespace detail

/// The least and greatest `dot(point, axis)` over a shape. These are lengths if `axis` is unit.
template <ShapeArg S>
[[nodiscard]] Interval<ScalarOf<S>> project(const S& shape, const VecOf<S>& axis) {
  return Like<detail::Projection, S>::project(detail::ref(shape), axis);
}

/// A point of a shape that is farthest along `direction`, which need not be unit.
template <ShapeArg S>
[[nodiscard]] CHOQUE_INLINE VecOf<S> support(const S& shape, const VecOf<S>& direction) {
  VecOf<S> farthest{};
  Like<detail::Projection, S>::support(detail::ref(shape), direction, farthest);
  return farthest;
}

/// The outward unit normal of each flat side: 4 or 6 for a box, none for a sphere.
template <ShapeArg S>
[[nodiscard]] std::vector<VecOf<S>> face_normals(const S& shape) {
  return Like<detail::Projection, S>::face_normals(detail::ref(shape));
}

/// The unit directions of the straight edges. Parallel edges count once, so a 3D box has 3.
template <ShapeArg S>
[[nodiscard]] std::vector<VecOf<S>> edge_directions(const S& shape) {
  return Like<detail::Projection, S>::edge_directions(detail::ref(shape));
}

}  // namespace choque
