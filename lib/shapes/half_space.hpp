#pragma once

#include "choque/shapes/primitives.hpp"
#include "shapes/core.hpp"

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
  return max_abs(unit_or(direction, Point<D>(0)) - plane.normal) <= 4 * epsilon<T>;
}

}  // namespace choque::detail
