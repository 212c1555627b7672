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

template <std::floating_point T>
Cylinder<T> moved(const Cylinder<T>& cylinder, const Pose<3, T>& pose) {
  return {placed(cylinder.a, pose), placed(cylinder.b, pose), cylinder.radius};
}

template <std::floating_point T>
Cone<T> moved(const Cone<T>& cone, const Pose<3, T>& pose) {
  return {placed(cone.base, pose), placed(cone.tip, pose), cone.radius};
}

template <int D, class T>
HalfSpace<D, T> moved(const HalfSpace<D, T>& shape, const Pose<D, T>& pose) {
  const Vec<D, T> normal = placed(shape.normal, Pose<D, T>{Vec<D, T>(0), pose.rotation});
  return {normal,
          static_cast<T>(shape.offset + glm::dot(Point<D>(normal), Point<D>(pose.position)))};
}

template <int D, class T, class S>
  requires requires(const S& shape) { shape.pose(); }
S moved(const S& shape, const Pose<D, T>& pose) {
  return Access::with_pose(shape, pose * shape.pose());
}

}  // namespace choque::detail
