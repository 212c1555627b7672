#pragma once

#include "choque/shapes/properties.hpp"
#include "math/access.hpp"
#include "math/geometry.hpp"

/// `transformed`, for each concrete shape.
namespace choque::detail {

template <int D, class T>
Box<D, T> moved(const Box<D, T>& box, const Pose<D, T>& pose) {
  return {placed(box.center, pose), box.half_extents, pose.rotation * box.rotation};
}

template <int D, class T>
Shape<D, T> moved(const Aabb<D, T>& box, const Pose<D, T>& pose) {
  if (pose.rotation != Rotation<D, T>()) return choque::transformed(box, pose);
  return Aabb<D, T>{box.min + pose.position, box.max + pose.position};
}

template <int D, class T>
Sphere<D, T> moved(const Sphere<D, T>& sphere, const Pose<D, T>& pose) {
  return {placed(sphere.center, pose), sphere.radius};
}

template <int D, class T>
Capsule<D, T> moved(const Capsule<D, T>& capsule, const Pose<D, T>& pose) {
  return {placed(capsule.a, pose), placed(capsule.b, pose), capsule.radius};
}

template <int D, class T>
Triangle<D, T> moved(const Triangle<D, T>& triangle, const Pose<D, T>& pose) {
  return {placed(triangle.a, pose), placed(triangle.b, pose), placed(triangle.c, pose)};
}

template <int D, class T, class S>
  requires requires(const S& shape) { shape.pose(); }
S moved(const S& shape, const Pose<D, T>& pose) {
  return Access::with_pose(shape, pose * shape.pose());
}

}  // namespace choque::detail
