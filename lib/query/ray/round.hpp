#pragma once

#include "piece/tolerance.hpp"
#include "query/ray/ray.hpp"

/// Rays at spheres and capsules.
namespace choque::detail {

/// Whether a radius is so far above the rounding that it gives an accurate direction.
inline bool is_stout(double radius, double margin) {
  return margin * well_conditioned < of_both(formula_error<double>) * radius;
}

/// Where a line enters a ball about the origin; or a tube, if it is seen along the tube's axis. It
/// works from the closest approach: the usual quadratic loses the radius against a far origin.
template <int D>
inline MaybeEntering<D> enter_ball(const HalfLine<D>& line, double radius, double margin) {
  const double inverse = 1 / length_squared(line.direction);
  const double lead = -glm::dot(line.origin, line.direction) * inverse;
  const Point<D> closest = line.origin + line.direction * lead;
  const double room = radius * radius - length_squared(closest);
  if (!(room >= -margin * (2 * radius + margin))) return std::nullopt;
  const double half_chord = std::sqrt(greater(room, 0.0) * inverse);
  const Point<D> spoke = closest - line.direction * half_chord;
  if (room > 0 && is_stout(radius, margin))
    return Entering<D>{lead - half_chord, spoke * (1 / radius)};
  return Entering<D>{lead - half_chord, radius > margin ? unit_or(spoke) : line.backwards()};
}

template <int D>
inline MaybeEntering<D> if_ahead(const MaybeEntering<D>& hit) {
  return hit && hit->t >= 0 ? hit : std::nullopt;
}

template <int D>
inline MaybeEntering<D> earlier(const MaybeEntering<D>& a, const MaybeEntering<D>& b) {
  return !a || (b && b->t < a->t) ? b : a;
}

template <int D>
inline MaybeEntering<D> cast_at(const HalfLine<D>& ray, const PointCore<D>& ball, double margin) {
  if (length_squared(ray.origin) <= (ball.radius + margin) * (ball.radius + margin))
    return Entering<D>{0, ray.backwards()};
  return if_ahead(enter_ball(ray, ball.radius, margin));
}

/// Whether a line stays clearly farther than `radius` from the segment from 0 to `span`. It finds
/// nearly every miss before any division, which is where a mispredicted branch costs least.
inline bool passes_segment(const HalfLine<3>& line, const Point<3>& span, double radius,
                           double margin) {
  // Seen along the line, it is a point.
  const Point<3> point = glm::cross(line.origin, line.direction);
  const Point<3> segment = glm::cross(span, line.direction);
  const double squared = length_squared(segment);
  const Point<3> aside = point * squared - segment * clamped(glm::dot(point, segment), 0, squared);
  const double limit = (radius + margin / well_conditioned) * squared;
  return length_squared(aside) > limit * limit * length_squared(line.direction) + least_safe_square;
}

/// The capsule from 0 to `axis`. A line that enters its endless tube beyond one end can enter the
/// capsule only by that end's ball.
template <int D>
inline MaybeEntering<D> cast_at_capsule(const HalfLine<D>& ray, const Point<D>& axis, double radius,
                                        double margin) {
  if constexpr (D == 3) {
    if (passes_segment(ray, axis, radius, margin)) return std::nullopt;
  }
  const double inverse = 1 / greater(length_squared(axis), least_safe_square);
  const double start = glm::dot(ray.origin, axis) * inverse;
  const double rate = glm::dot(ray.direction, axis) * inverse;
  if (length_squared(ray.origin - axis * clamped(start, 0, 1)) <=
      (radius + margin) * (radius + margin))
    return Entering<D>{0, ray.backwards()};
  const auto enter_end = [&](bool second) {
    return enter_ball<D>({ray.origin - axis * static_cast<double>(second), ray.direction}, radius,
                         margin);
  };

  Point<D> across = ray.direction - axis * rate;
  // A ray that runs along the side crosses it anywhere, but surely meets the near end first.
  MaybeEntering<D> at_near_end;
  if (length_squared(across) <= length_squared(ray.direction) * well_conditioned) {
    at_near_end = if_ahead(enter_end(rate < 0));
    across -= axis * (glm::dot(across, axis) * inverse);
    if (max_abs(across) <= product_error<double> * max_abs(ray.direction)) return at_near_end;
  }
  MaybeEntering<D> hit = enter_ball<D>({ray.origin - axis * start, across}, radius, margin);
  if (!hit) return at_near_end;
  if (const double share = start + rate * hit->t; std::abs(share - 0.5) > 0.5)
    return earlier(if_ahead(enter_end(share > 0)), at_near_end);
  if (!is_stout(radius, margin))
    hit->normal = unit_or(hit->normal - axis * (glm::dot(hit->normal, axis) * inverse));
  if (at_near_end) hit->t = hit->t < 0 ? at_near_end->t : lesser(hit->t, at_near_end->t);
  return if_ahead(hit);
}

template <int D>
inline MaybeEntering<D> cast_at(const HalfLine<D>& ray, const SegmentCore<D>& capsule,
                                double margin) {
  const MaybeEntering<D> hit =
      cast_at_capsule(ray, capsule.form.corners[1], capsule.radius, margin);
  if (!hit || capsule.radius > margin) return hit;
  return Entering<D>{hit->t, rim_normal(ray, hit->t, capsule.erased())};
}

}  // namespace choque::detail
