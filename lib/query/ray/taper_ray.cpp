#include "query/ray/ray.hpp"

#include "piece/tolerance.hpp"

namespace choque::detail {
namespace {

/// A line in the terms of the side, which is where `length(aside + drift * t) = room - shrink * t`.
struct SideCrossing {
  Point<2> aside;
  Point<2> drift;
  double room;
  double shrink;

  [[nodiscard]] double height_at(double t) const {
    return glm::length(aside + drift * t) - (room - shrink * t);
  }

  /// The root of the squared equation at which the line goes in; NaN if there is none. Neither the
  /// discriminant nor the root is taken from a difference of nearly equal terms.
  [[nodiscard]] double entry() const {
    const double a = length_squared(drift) - shrink * shrink;
    const double b = glm::dot(aside, drift) + room * shrink;
    const double discriminant =
        length_squared(drift * room + aside * shrink) - cross(aside, drift) * cross(aside, drift);
    const double root = std::sqrt(a < 0 ? greater(discriminant, 0.0) : discriminant);
    return b < 0 ? (length_squared(aside) - room * room) / (root - b) : -(b + root) / a;
  }
};

}  // namespace

MaybeEntering<3> cast_at(const HalfLine<3>& ray, const TaperCore& core, double margin) {
  const TaperForm& form = core.form;
  // Times run from the point nearest to the centre, so that a far origin loses no accuracy.
  const double lead = -glm::dot(ray.origin, ray.direction);
  const Point<3> near = ray.origin + ray.direction * lead;
  if (!(glm::length(near) <= core.reach + of_both(margin))) return std::nullopt;
  const double height = glm::dot(near, form.axis);
  const double start = glm::dot(ray.origin, form.axis);
  const double rise = glm::dot(ray.direction, form.axis) + 0.0;

  const bool beyond_cap = std::abs(start) > form.half_height + margin;
  if (beyond_cap && !(start * rise < 0)) return std::nullopt;
  const double first =
      beyond_cap ? (std::copysign(form.half_height, start) - height) / rise : -lead;
  const double last =
      rise == 0 ? infinity : (std::copysign(form.half_height + margin, rise) - height) / rise;

  const Point<2> slope = form.side_slope();
  const Point<2> flat = form.to_plane(near);
  const Point<2> drift = form.to_plane(ray.direction);
  const double room = (form.radii[0] + form.radii[1]) / 2 * slope.x - slope.y * height;
  const SideCrossing side{flat * slope.x, drift * slope.x, room + margin / 2, slope.y * rise};
  // The side of a flat cone, widened by the margin, reaches far past its rim.
  const auto is_by_rim = [&](double t) {
    return glm::length(flat + drift * t) <=
           form.radii[0] + 64 * margin / greater(slope.x, well_conditioned);
  };
  if (side.height_at(first) <= margin / 2 && is_by_rim(first)) {
    if (!beyond_cap) return Entering<3>{0, ray.backwards()};
    return Entering<3>{greater(first + lead, 0.0), form.cap_normal(start > 0 ? 1 : 0)};
  }
  const double t = side.entry();
  if (!(t >= first && t <= last && is_by_rim(t))) return std::nullopt;
  // A needle has no bearing of its own there.
  const Point<2> place = flat + drift * t;
  const bool is_needle = form.radii[0] <= clear_of(margin);
  return Entering<3>{greater(t + lead, 0.0), form.side_normal(unit_or(is_needle ? -drift : place))};
}

}  // namespace choque::detail
