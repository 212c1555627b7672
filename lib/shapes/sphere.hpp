#pragma once

#include "shapes/capsule.hpp"

namespace choque::detail {

template <int D, class T>
inline Point<D> anchor_of(const Sphere<D, T>& sphere) {
  return Point<D>(sphere.center);
}

template <int D, class T>
inline PointCore<D> core_of(const Sphere<D, T>& sphere, const Point<D>& origin) {
  return {Point<D>(sphere.center) - origin, sphere.radius, 0, {Point<D>(0)}};
}

template <int D, class T>
Sphere<D, T> moved(const Sphere<D, T>& sphere, const Pose<D, T>& pose) {
  return {placed(sphere.center, pose), sphere.radius};
}

template <int D, class T>
Sphere<D, T> resized(const Sphere<D, T>& sphere, T factor) {
  return {sphere.center * factor, sphere.radius * std::abs(factor)};
}

template <int D, class T>
Result<void> check(const Sphere<D, T>& sphere) {
  return FieldChecks<D, T>("Sphere")
      .point("center", sphere.center)
      .size("radius", Vec<D, T>(sphere.radius));
}

template <int D, class T>
void add_moments(const Sphere<D, T>& sphere, const Point<D>& origin, Moments<D>& sum) {
  add_moments(Capsule<D, T>{sphere.center, sphere.center, sphere.radius}, origin, sum);
}

}  // namespace choque::detail
