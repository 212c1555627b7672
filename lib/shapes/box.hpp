#pragma once

#include "choque/shapes/primitives.hpp"
#include "piece/core.hpp"
#include "shapes/field_checks.hpp"
#include "shapes/moments.hpp"

namespace choque::detail {

template <int D>
void add_moments(const BoxCore<D>& box, Moments<D>& sum) {
  double size = 1;
  Basis<D> spread(0);
  for (int axis = 0; axis < D; ++axis) {
    const Point<D> half = box.form.axes[axis] * box.form.half[axis];
    size *= 2 * box.form.half[axis];
    spread += outer(half, half) / 3.0;
  }
  sum.add(size, box.position, spread);
}

template <int D, class T>
inline Point<D> anchor_of(const Box<D, T>& box) {
  return Point<D>(box.center);
}

template <int D, class T>
inline BoxCore<D> core_of(const Box<D, T>& box, const Point<D>& origin) {
  Basis<D> axes(box.rotation.matrix());
  Point<D> half(box.half_extents);
  // A rotation that is not valid is NaN in every entry.
  return {Point<D>(box.center) - origin,
          0,
          glm::length(half) + nan_if_invalid(axes[0][0]),
          {axes, half}};
}

template <int D, class T>
Box<D, T> moved(const Box<D, T>& box, const Pose<D, T>& pose) {
  return {placed(box.center, pose), box.half_extents, pose.rotation * box.rotation};
}

template <int D, class T>
Box<D, T> resized(const Box<D, T>& box, T factor) {
  return {box.center * factor, box.half_extents * std::abs(factor), box.rotation};
}

template <int D, class T>
Result<void> check(const Box<D, T>& box) {
  return FieldChecks<D, T>("Box")
      .point("center", box.center)
      .size("half_extents", box.half_extents)
      .rotation(box.rotation);
}

template <int D, class T>
void add_moments(const Box<D, T>& box, const Point<D>& origin, Moments<D>& sum) {
  add_moments(core_of(box, origin), sum);
}

}  // namespace choque::detail
