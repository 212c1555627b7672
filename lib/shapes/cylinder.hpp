#pragma once

#include <numbers>

#include "choque/shapes/primitives.hpp"
#include "piece/core.hpp"
#include "shapes/field_checks.hpp"
#include "shapes/moments.hpp"

namespace choque::detail {

template <std::floating_point T>
inline Point<3> anchor_of(const Cylinder<T>& cylinder) {
  return Point<3>(cylinder.a);
}

template <std::floating_point T>
inline TaperCore core_of(const Cylinder<T>& cylinder, const Point<3>& origin) {
  return taper_core(Point<3>(cylinder.a) - origin, Point<3>(cylinder.b) - Point<3>(cylinder.a),
                    {cylinder.radius, cylinder.radius});
}

template <std::floating_point T>
Cylinder<T> moved(const Cylinder<T>& cylinder, const Pose<3, T>& pose) {
  return {placed(cylinder.a, pose), placed(cylinder.b, pose), cylinder.radius};
}

template <std::floating_point T>
Cylinder<T> resized(const Cylinder<T>& cylinder, T factor) {
  return {cylinder.a * factor, cylinder.b * factor, cylinder.radius * std::abs(factor)};
}

template <std::floating_point T>
Result<void> check(const Cylinder<T>& cylinder) {
  return FieldChecks<3, T>("Cylinder")
      .point("a", cylinder.a)
      .point("b", cylinder.b)
      .size("radius", Vec<3, T>(cylinder.radius))
      .axis("a and b", cylinder.a, cylinder.b, cylinder.radius);
}

template <std::floating_point T>
void add_moments(const Cylinder<T>& cylinder, const Point<3>& origin, Moments<3>& sum) {
  const TaperCore core = core_of(cylinder, origin);
  const double length = 2 * core.form.half_height;
  const double squared = double{cylinder.radius} * cylinder.radius;
  const Basis<3> along = outer(core.form.axis, core.form.axis);
  sum.add(std::numbers::pi * squared * length, core.position,
          along * (length * length / 12) + (Basis<3>(1) - along) * (squared / 4));
}

}  // namespace choque::detail
