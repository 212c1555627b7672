#pragma once

#include "choque/shapes/properties.hpp"
#include "shapes/box.hpp"

namespace choque::detail {

template <int D, class T>
inline Point<D> anchor_of(const Aabb<D, T>& box) {
  return Point<D>(box.min);
}

template <int D, class T>
inline BoxCore<D> core_of(const Aabb<D, T>& box, const Point<D>& origin) {
  return box_core(box, origin);
}

template <int D, class T>
Shape<D, T> moved(const Aabb<D, T>& box, const Pose<D, T>& pose) {
  if (pose.rotation != Rotation<D, T>()) return choque::transformed(box, pose);
  return Aabb<D, T>{box.min + pose.position, box.max + pose.position};
}

template <int D, class T>
Aabb<D, T> resized(const Aabb<D, T>& box, T factor) {
  return {min_each(box.min * factor, box.max * factor),
          max_each(box.min * factor, box.max * factor)};
}

template <int D, class T>
Result<void> check(const Aabb<D, T>& box) {
  Result<void> corners = FieldChecks<D, T>("Aabb").point("min", box.min).point("max", box.max);
  if (!corners || is_valid(box)) return corners;
  return about("the Aabb", box_error(box));
}

template <int D, class T>
void add_moments(const Aabb<D, T>& box, const Point<D>& origin, Moments<D>& sum) {
  add_moments(core_of(box, origin), sum);
}

}  // namespace choque::detail
