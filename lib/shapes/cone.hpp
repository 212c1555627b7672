#pragma once

#include <numbers>

#include "choque/shapes/primitives.hpp"
#include "piece/core.hpp"
#include "shapes/field_checks.hpp"
#include "shapes/moments.hpp"

namespace choque::detail {

template <std::floating_point T>
inline Point<3> anchor_of(const Cone<T>& cone) {
  return Point<3>(cone.base);
}

template <std::floating_point T>
inline TaperCore core_of(const Cone<T>& cone, const Point<3>& origin) {
  return taper_core(Point<3>(cone.base) - origin, Point<3>(cone.tip) - Point<3>(cone.base),
                    {cone.radius, 0});
}

template <std::floating_point T>
Cone<T> moved(const Cone<T>& cone, const Pose<3, T>& pose) {
  return {placed(cone.base, pose), placed(cone.tip, pose), cone.radius};
}

template <std::floating_point T>
Cone<T> resized(const Cone<T>& cone, T factor) {
  return {cone.base * factor, cone.tip * factor, cone.radius * std::abs(factor)};
}

template <std::floating_point T>
Result<void> check(const Cone<T>& cone) {
  return FieldChecks<3, T>("Cone")
      .point("base", cone.base)
      .point("tip", cone.tip)
      .size("radius", Vec<3, T>(cone.radius))
      .axis("base and tip", cone.base, cone.tip, cone.radius);
}

template <std::floating_point T>
void add_moments(const Cone<T>& cone, const Point<3>& origin, Moments<3>& sum) {
  const TaperCore core = core_of(cone, origin);
  const double length = 2 * core.form.half_height;
  const double squared = double{cone.radius} * cone.radius;
  const Basis<3> along = outer(core.form.axis, core.form.axis);
  sum.add(std::numbers::pi * squared * length / 3, core.position - core.form.axis * (length / 4),
          along * (length * length * 3 / 80) + (Basis<3>(1) - along) * (squared * 3 / 20));
}

}  // namespace choque::detail
