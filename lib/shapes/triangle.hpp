#pragma once

#include "choque/shapes/primitives.hpp"
#include "piece/core.hpp"
#include "shapes/field_checks.hpp"
#include "shapes/moments.hpp"

namespace choque::detail {

template <int D, class T>
inline Point<D> anchor_of(const Triangle<D, T>& triangle) {
  return Point<D>(triangle.a);
}

template <int D, class T>
inline TriangleCore<D> core_of(const Triangle<D, T>& triangle, const Point<D>& origin) {
  Point<D> u = Point<D>(triangle.b) - Point<D>(triangle.a);
  Point<D> v = Point<D>(triangle.c) - Point<D>(triangle.a);
  const double longest =
      greater(length_squared(u), length_squared(v)) + nan_if_invalid(length_squared(v));
  return {Point<D>(triangle.a) - origin, 0, std::sqrt(longest), {{Point<D>(0), u, v}}};
}

template <int D, class T>
Triangle<D, T> moved(const Triangle<D, T>& triangle, const Pose<D, T>& pose) {
  return {placed(triangle.a, pose), placed(triangle.b, pose), placed(triangle.c, pose)};
}

template <int D, class T>
Triangle<D, T> resized(const Triangle<D, T>& triangle, T factor) {
  return {triangle.a * factor, triangle.b * factor, triangle.c * factor};
}

template <int D, class T>
Result<void> check(const Triangle<D, T>& triangle) {
  return FieldChecks<D, T>("Triangle")
      .point("a", triangle.a)
      .point("b", triangle.b)
      .point("c", triangle.c);
}

template <int D, class T>
void add_moments(const Triangle<D, T>& triangle, const Point<D>& origin, Moments<D>& sum) {
  if constexpr (D == 2) {
    const TriangleCore<2> core = core_of(triangle, origin);
    const auto& [zero, u, v] = core.form.corners;
    sum.add_simplex(core.position, cross(u, v) < 0 ? Basis<2>(v, u) : Basis<2>(u, v));
  }
}

}  // namespace choque::detail
