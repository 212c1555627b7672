#pragma once

#include "query/ray/round.hpp"

/// Rays at cylinders and cones.
namespace choque::detail {

/// A line in the terms of the side, which is where `length(aside + drift * t) = room - shrink * t`.
struct SideCrossing {
  Point<3> aside;
  Point<3> drift;
  double room;
  double shrink;

  [[nodiscard]] bool is_within(double t, double margin) const {
    const double width = room - shrink * t + margin;
    return width >= 0 && length_squared(aside + drift * t) <= width * width;
  }

  /// The root of the squared equation at which the line goes in; NaN if there is none. Neither the
  /// discriminant nor the root is taken from a difference of nearly equal terms.
  [[nodiscard]] double entry() const {
    const double a = length_squared(drift) - shrink * shrink;
    const double b = glm::dot(aside, drift) + room * shrink;
    const double discriminant =
        length_squared(drift * room + aside * shrink) - length_squared(glm::cross(aside, drift));
    const double root = std::sqrt(a < 0 ? greater(discriminant, 0.0) : discriminant);
    return b < 0 ? (length_squared(aside) - room * room) / (root - b) : -(b + root) / a;
  }
};

inline MaybeEntering<3> cast_at(const HalfLine<3>& ray, const TaperCore& core, double margin) {
  const TaperForm& form = core.form;
  const Point<3> half = form.axis * form.half_height;
  if (passes_segment({ray.origin + half, ray.direction}, half * 2.0, form.radii[0], margin))
    return std::nullopt;
  // Times run from the point nearest to the centre, so that a far origin loses no accuracy.
  const double lead = -glm::dot(ray.origin, ray.direction) /
                      greater(length_squared(ray.direction), least_safe_square);
  const Point<3> near = ray.origin + ray.direction * lead;
  const double height = glm::dot(near, form.axis);
  const double start = glm::dot(ray.origin, form.axis);
  const double rise = glm::dot(ray.direction, form.axis) + 0.0;

  const bool beyond_cap = std::abs(start) > form.half_height + margin;
  if (beyond_cap && !(start * rise < 0)) return std::nullopt;
  const double first =
      beyond_cap ? (std::copysign(form.half_height, start) - height) / rise : -lead;
  const double last =
      rise == 0 ? infinity : (std::copysign(form.half_height + margin, rise) - height) / rise;

  // A quarter turn about the axis keeps their lengths, and leaves no rounding along it.
  const Point<3> flat = glm::cross(form.axis, near);
  const Point<3> drift = glm::cross(form.axis, ray.direction);
  const Point<2> slope = form.side_slope();
  const double room = (form.radii[0] + form.radii[1]) / 2 * slope.x - slope.y * height;
  const SideCrossing side{flat * slope.x, drift * slope.x, room + margin / 2, slope.y * rise};
  // The side of a flat cone, widened by the margin, reaches far past its rim.
  const double rim = form.radii[0] + clear_of(margin) / greater(slope.x, well_conditioned);
  const auto is_by_rim = [&](double t) { return length_squared(flat + drift * t) <= rim * rim; };
  if (side.is_within(first, margin / 2) && is_by_rim(first)) {
    if (!beyond_cap) return Entering<3>{0, ray.backwards()};
    return Entering<3>{greater(first + lead, 0.0), form.cap_normal(start > 0 ? 1 : 0)};
  }
  const double t = side.entry();
  if (!(t >= first && t <= last && is_by_rim(t))) return std::nullopt;
  // A needle has no bearing of its own there, and nor has a tip.
  const bool is_needle = form.radii[0] <= clear_of(margin);
  Point<3> outwards = glm::cross(is_needle ? -drift : flat + drift * t, form.axis);
  if (outwards == Point<3>(0)) outwards = perpendicular(form.axis);
  return Entering<3>{greater(t + lead, 0.0), unit_or(outwards) * slope.x + form.axis * slope.y};
}

}  // namespace choque::detail
