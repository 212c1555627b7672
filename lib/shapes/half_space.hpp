#pragma once

#include "choque/shapes/primitives.hpp"
#include "piece/core.hpp"
#include "shapes/field_checks.hpp"

namespace choque::detail {

/// The boundary of a half-space, relative to `origin`. The offset is not finite if it has none.
template <int D, class T>
inline Plane<D> plane_of(const HalfSpace<D, T>& shape, const Point<D>& origin) {
  const Point<D> normal(shape.normal);
  const Point<D> unit = unit_or(normal, Point<D>(0));
  return {unit, (shape.offset - glm::dot(normal, origin)) / glm::dot(unit, normal)};
}

/// A box that is the same as the half-space for anything within `reach` of `centre`: it has the
/// same top, and its other sides are farther from such a thing than the top is.
template <int D>
inline BoxCore<D> block_under(const Plane<D>& plane, const Point<D>& centre, double reach) {
  const double depth = plane.offset - glm::dot(plane.normal, centre);
  const double half = 3 * reach + 2 * greater(depth, 0.0);
  Basis<D> axes(1);
  axes[0] = plane.normal;
  axes[1] = unit_or(perpendicular(plane.normal));
  if constexpr (D == 3) axes[2] = glm::cross(axes[0], axes[1]);
  return {centre + plane.normal * (depth - half),
          0,
          glm::length(Point<D>(half)),
          {axes, Point<D>(half)}};
}

/// Whether a direction is that of the plane's normal, to the rounding of `T`.
template <std::floating_point T, int D>
inline bool is_along_normal(const Plane<D>& plane, const Point<D>& direction) {
  return max_abs(unit_or(direction, Point<D>(0)) - plane.normal) <= product_error<T>;
}

template <int D, class T>
Aabb<D, T> bounds_of(const HalfSpace<D, T>& shape) {
  constexpr T far = std::numeric_limits<T>::infinity();
  Aabb<D, T> box{Vec<D, T>(-far), Vec<D, T>(far)};
  const int axis = largest_axis(shape.normal);
  const T length = shape.normal[axis];
  if (abs_each(Point<D>(shape.normal)) == unit_axis<D>(axis, std::abs(length)))
    (length > 0 ? box.max : box.min)[axis] = shape.offset / length;
  return box;
}

template <int D, class T>
inline Point<D> anchor_of(const HalfSpace<D, T>& shape) {
  const Plane<D> boundary = plane_of(shape, Point<D>(0));
  return boundary.normal * boundary.offset;
}

template <int D, class T>
HalfSpace<D, T> moved(const HalfSpace<D, T>& shape, const Pose<D, T>& pose) {
  const Vec<D, T> normal = placed(shape.normal, Pose<D, T>{Vec<D, T>(0), pose.rotation});
  return {normal,
          static_cast<T>(shape.offset + glm::dot(Point<D>(normal), Point<D>(pose.position)))};
}

template <int D, class T>
HalfSpace<D, T> resized(const HalfSpace<D, T>& shape, T factor) {
  return {factor < 0 ? -shape.normal : shape.normal, shape.offset * std::abs(factor)};
}

template <int D, class T>
Result<void> check(const HalfSpace<D, T>& shape) {
  return FieldChecks<D, T>("HalfSpace")
      .direction("normal", shape.normal)
      .point("offset", Vec<D, T>(shape.offset))
      .point("distance from the origin", Vec<D, T>(shape.offset / max_abs(shape.normal)));
}

}  // namespace choque::detail
