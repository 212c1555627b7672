#pragma once

#include <concepts>

#include "choque/math/pose.hpp"
#include "choque/math/ray.hpp"
#include "choque/shapes/primitives.hpp"

/// @file
/// The same thing in another scalar, as in `converted<double>(sphere)`. Numbers are rounded to the
/// nearest.

namespace choque {

/// A rotation, made orthonormal to the precision of `U`.
template <std::floating_point U, int D, class T>
[[nodiscard]] CHOQUE_INLINE Rotation<D, U> converted(const Rotation<D, T>& rotation) {
  return Rotation<D, U>::from_matrix(Mat<D, U>(rotation.matrix()));
}

/// A pose.
template <std::floating_point U, int D, class T>
[[nodiscard]] CHOQUE_INLINE Pose<D, U> converted(const Pose<D, T>& pose) {
  return {Vec<D, U>(pose.position), converted<U>(pose.rotation)};
}

/// A ray.
template <std::floating_point U, int D, class T>
[[nodiscard]] CHOQUE_INLINE Ray<D, U> converted(const Ray<D, T>& ray) {
  return {Vec<D, U>(ray.origin), Vec<D, U>(ray.direction), static_cast<U>(ray.max_t)};
}

/// An axis-aligned box.
template <std::floating_point U, int D, class T>
[[nodiscard]] CHOQUE_INLINE Aabb<D, U> converted(const Aabb<D, T>& box) {
  return {Vec<D, U>(box.min), Vec<D, U>(box.max)};
}

/// A sphere.
template <std::floating_point U, int D, class T>
[[nodiscard]] CHOQUE_INLINE Sphere<D, U> converted(const Sphere<D, T>& sphere) {
  return {Vec<D, U>(sphere.center), static_cast<U>(sphere.radius)};
}

/// A box.
template <std::floating_point U, int D, class T>
[[nodiscard]] CHOQUE_INLINE Box<D, U> converted(const Box<D, T>& box) {
  return {Vec<D, U>(box.center), Vec<D, U>(box.half_extents), converted<U>(box.rotation)};
}

/// A capsule.
template <std::floating_point U, int D, class T>
[[nodiscard]] CHOQUE_INLINE Capsule<D, U> converted(const Capsule<D, T>& capsule) {
  return {Vec<D, U>(capsule.a), Vec<D, U>(capsule.b), static_cast<U>(capsule.radius)};
}

/// A triangle.
template <std::floating_point U, int D, class T>
[[nodiscard]] CHOQUE_INLINE Triangle<D, U> converted(const Triangle<D, T>& triangle) {
  return {Vec<D, U>(triangle.a), Vec<D, U>(triangle.b), Vec<D, U>(triangle.c)};
}

/// A cylinder.
template <std::floating_point U, class T>
[[nodiscard]] CHOQUE_INLINE Cylinder<U> converted(const Cylinder<T>& cylinder) {
  return {Vec<3, U>(cylinder.a), Vec<3, U>(cylinder.b), static_cast<U>(cylinder.radius)};
}

/// A cone.
template <std::floating_point U, class T>
[[nodiscard]] CHOQUE_INLINE Cone<U> converted(const Cone<T>& cone) {
  return {Vec<3, U>(cone.base), Vec<3, U>(cone.tip), static_cast<U>(cone.radius)};
}

/// A half-space.
template <std::floating_point U, int D, class T>
[[nodiscard]] CHOQUE_INLINE HalfSpace<D, U> converted(const HalfSpace<D, T>& side) {
  return {Vec<D, U>(side.normal), static_cast<U>(side.offset)};
}

}  // namespace choque
