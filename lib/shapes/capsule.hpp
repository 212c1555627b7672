#pragma once

#include <numbers>

#include "choque/shapes/primitives.hpp"
#include "piece/core.hpp"
#include "shapes/field_checks.hpp"
#include "shapes/moments.hpp"

namespace choque::detail {

template <int D, class T>
inline Point<D> anchor_of(const Capsule<D, T>& capsule) {
  return Point<D>(capsule.a);
}

template <int D, class T>
inline SegmentCore<D> core_of(const Capsule<D, T>& capsule, const Point<D>& origin) {
  Point<D> axis = Point<D>(capsule.b) - Point<D>(capsule.a);
  return {Point<D>(capsule.a) - origin, capsule.radius, glm::length(axis), {{Point<D>(0), axis}}};
}

template <int D, class T>
Capsule<D, T> moved(const Capsule<D, T>& capsule, const Pose<D, T>& pose) {
  return {placed(capsule.a, pose), placed(capsule.b, pose), capsule.radius};
}

template <int D, class T>
Capsule<D, T> resized(const Capsule<D, T>& capsule, T factor) {
  return {capsule.a * factor, capsule.b * factor, capsule.radius * std::abs(factor)};
}

template <int D, class T>
Result<void> check(const Capsule<D, T>& capsule) {
  return FieldChecks<D, T>("Capsule")
      .point("a", capsule.a)
      .point("b", capsule.b)
      .size("radius", Vec<D, T>(capsule.radius));
}

template <int D, class T>
void add_moments(const Capsule<D, T>& capsule, const Point<D>& origin, Moments<D>& sum) {
  const SegmentCore<D> core = core_of(capsule, origin);
  const Point<D>& span = core.form.corners[1];
  const Basis<D> along = outer(unit_or(span), unit_or(span));
  const double length = core.reach;
  const double r = core.radius;
  const double disc = std::numbers::pi * r * r;
  const double cap_centroid = D == 2 ? 4 * r / (3 * std::numbers::pi) : 3 * r / 8;
  const Point<D> middle = core.position + span / 2.0;
  // The shaft, and then a ball whose halves are at its two ends.
  sum.add(length * (D == 2 ? 2 * r : disc), middle,
          along * (length * length / 12) + (Basis<D>(1) - along) * (r * r / (D + 1)));
  sum.add(D == 2 ? disc : disc * r * 4 / 3, middle,
          Basis<D>(r * r / (D + 2)) + along * (length * (length / 4 + cap_centroid)));
}

}  // namespace choque::detail
