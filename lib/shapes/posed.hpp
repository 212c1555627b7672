#pragma once

#include <concepts>

#include "choque/shapes/shape.hpp"
#include "math/access.hpp"
#include "shapes/field_checks.hpp"

namespace choque::detail {

template <int D, class T, class Geometry>
void as_posed(const Posed<D, T, Geometry>& shape);

/// A shape that is shared geometry under a pose. The geometry has a `center`.
template <class S>
concept PosedShape = AnyShape<S> && requires(const S& shape) { detail::as_posed(shape); };

template <int D, class T, class Geometry>
inline Point<D> anchor_of(const Posed<D, T, Geometry>& shape) {
  return Basis<D>(shape.pose().rotation.matrix()) * Access::data(shape).center +
         Point<D>(shape.pose().position);
}

template <PosedShape S>
S moved(const S& shape, const Pose<dimension_of<S>, ScalarOf<S>>& pose) {
  return Access::with_pose(shape, pose * shape.pose());
}

/// The geometry was checked when it was built.
template <int D, class T, class Geometry>
Result<void> check(const Posed<D, T, Geometry>& shape) {
  return FieldChecks<D, T>("shape")
      .rotation(shape.pose().rotation)
      .point("position", shape.pose().position);
}

/// The same shape's pose, over other geometry.
template <PosedShape S, std::movable Geometry>
S with_geometry(const S& shape, Geometry geometry) {
  return Access::with_pose(Access::make<S>(std::make_shared<const Geometry>(std::move(geometry))),
                           shape.pose());
}

/// `box` is around the geometry at its new size.
template <std::floating_point T, int D>
Result<void> check_scaled_size(const Aabb<D, double>& box) {
  if (!(magnitude(box) <= limits::max_coordinate<T>))
    return about("the scaled shape", range_error(true, limits::max_coordinate<T>));
  return {};
}

}  // namespace choque::detail
