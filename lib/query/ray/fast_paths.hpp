#pragma once

#include "piece/push.hpp"
#include "piece/tolerance.hpp"
#include "query/ray/ray.hpp"

/// Rays that start clearly outside a shape. The origin is relative to the core's position, the
/// direction has any length, and `margin` widens the shape for the verdict only.
namespace choque::detail {

template <int D>
inline Verdict try_slabs(const Point<D>& origin, const Point<D>& direction,
                         const Aabb<D, double>& box, double margin, Entering<D>& out) {
  const Point<D> to_min = (box.min - origin - margin) / direction;
  const Point<D> to_max = (box.max - origin + margin) / direction;
  // A ray parallel to a side, and anything that is not finite, end here.
  if (!(sum_abs(to_min) + sum_abs(to_max) < infinity)) return Verdict::Undecided;
  const Point<D> near = min_each(to_min, to_max);
  const Point<D> far = max_each(to_min, to_max);
  const double enter = greater(greater(near[0], near[1]), near[D - 1]);
  const double leave = lesser(lesser(far[0], far[1]), far[D - 1]);
  if (greater(enter, 0.0) > leave) return Verdict::Miss;
  if (!(enter > 0)) return Verdict::Undecided;
  // Written without a choice of axis, since a branch on it would be mispredicted.
  double open = 1;
  for (int axis = 0; axis < D; ++axis) {
    const double side = open * static_cast<int>(near[axis] >= enter);
    open -= side;
    out.normal[axis] = std::copysign(side, -direction[axis]) + 0.0;
  }
  out.t = margin > 0 ? lesser(enter - margin / glm::dot(out.normal, direction), leave) : enter;
  return Verdict::Hit;
}

template <int D>
inline Verdict try_ray(const BoxCore<D>& box, const Point<D>& origin, const Point<D>& direction,
                       double margin, Entering<D>& out) {
  const BoxForm<D>& form = box.form;
  const Verdict verdict = try_slabs(form.to_local(origin), form.to_local(direction),
                                    {-form.half, form.half}, margin, out);
  if (verdict == Verdict::Hit) out.normal = form.axes * out.normal;
  return verdict;
}

template <int D>
inline Verdict try_ray(const HullCore<D>& core, const Point<D>& origin, const Point<D>& direction,
                       double margin, Entering<D>& out) {
  const Hull<D>& hull = *core.form.hull;
  const double reach = core.reach * rotation_stretch + margin;
  if (length_squared(rejection(origin, direction)) > reach * reach) return Verdict::Miss;
  const Point<D> start = core.form.to_local(origin);
  const Point<D> along = core.form.to_local(direction);
  const auto [enter, leave] =
      hull.scans().clip_line(hull.plane_columns(), &start[0], &along[0], margin);
  if (greater(enter.value, 0.0) > leave) return Verdict::Miss;
  if (!(enter.value > 0)) return Verdict::Undecided;
  const Point<D>& normal = hull.planes[enter.index].normal;
  out = {lesser(enter.value - margin / glm::dot(normal, along), leave), core.form.axes * normal};
  return Verdict::Hit;
}

/// Where a line enters a ball about the origin; or a tube, if both vectors are seen along its axis.
/// It works from the closest approach: the usual quadratic loses the radius against a far origin.
template <int D>
inline Verdict enter_ball(const Point<D>& origin, const Point<D>& direction, double radius,
                          double margin, Entering<D>& out) {
  // The normal is a difference of terms as long as `origin`, divided by the radius.
  if (!(margin * well_conditioned < 32 * epsilon<double> * radius)) return Verdict::Undecided;
  const double pace = 1 / length_squared(direction);
  const double lead = -glm::dot(origin, direction) * pace;
  const Point<D> closest = origin + direction * lead;
  const double room = radius * radius - length_squared(closest);
  if (!(room > 0))
    return room < -margin * (2 * radius + margin) ? Verdict::Miss : Verdict::Undecided;
  const double half_chord = std::sqrt(room * pace);
  out = {lead - half_chord, (closest - direction * half_chord) * (1 / radius)};
  return Verdict::Hit;
}

/// A ray that starts inside or on the surface is left to the general path.
template <int D>
inline Verdict from_outside(Verdict verdict, const Entering<D>& entering, const Point<D>& direction,
                            double margin) {
  return verdict != Verdict::Hit || entering.t * -glm::dot(entering.normal, direction) > margin
             ? verdict
             : Verdict::Undecided;
}

template <int D>
inline Verdict try_ray(const PointCore<D>& ball, const Point<D>& origin, const Point<D>& direction,
                       double margin, Entering<D>& out) {
  return from_outside(enter_ball(origin, direction, ball.radius, margin, out), out, direction,
                      margin);
}

/// Whether a line stays farther than `radius` from the segment from 0 to `span`. It finds nearly
/// every miss before any division, which is where a mispredicted branch costs least.
inline bool passes_segment(const Point<3>& origin, const Point<3>& direction, const Point<3>& span,
                           double radius) {
  // Seen along the line, it is a point.
  const Point<3> point = glm::cross(origin, direction);
  const Point<3> segment = glm::cross(span, direction);
  const double squared = length_squared(segment);
  const Point<3> aside = point * squared - segment * clamped(glm::dot(point, segment), 0, squared);
  return length_squared(aside) >
         (radius * squared) * (radius * squared) * length_squared(direction);
}

/// A line that enters the endless tube beyond one end can enter the capsule only
/// by that end's ball.
template <int D>
inline Verdict try_ray(const SegmentCore<D>& capsule, const Point<D>& origin,
                       const Point<D>& direction, double margin, Entering<D>& out) {
  const Point<D>& axis = capsule.form.corners[1];
  if constexpr (D == 3) {
    if (passes_segment(origin, direction, axis, capsule.radius + margin / well_conditioned))
      return Verdict::Miss;
  }
  const double inverse = 1 / length_squared(axis);
  const double start = glm::dot(origin, axis) * inverse;
  const double rate = glm::dot(direction, axis) * inverse;
  const Point<D> across = direction - axis * rate;
  if (!(length_squared(across) > length_squared(direction) * well_conditioned))
    return Verdict::Undecided;
  Verdict verdict = enter_ball(origin - axis * start, across, capsule.radius, margin, out);
  if (verdict != Verdict::Hit) return verdict;
  if (const double share = start + rate * out.t; std::abs(share - 0.5) > 0.5)
    verdict = enter_ball(origin - axis * static_cast<double>(share > 0), direction, capsule.radius,
                         margin, out);
  return from_outside(verdict, out, direction, margin);
}

inline Verdict try_ray(const TaperCore& taper, const Point<3>& origin, const Point<3>& direction,
                       double margin, Entering<3>& out) {
  const Point<3> half = taper.form.axis * taper.form.half_height;
  if (passes_segment(origin + half, direction, half * 2.0,
                     taper.form.radii[0] + margin / well_conditioned))
    return Verdict::Miss;
  const TaperForm& form = taper.form;
  const double start = glm::dot(origin, form.axis);
  const double rate = glm::dot(direction, form.axis);
  const Point<3> aside = origin - form.axis * start;
  const Point<3> across = direction - form.axis * rate;
  if (form.radii[0] != form.radii[1] ||
      !(length_squared(across) > length_squared(direction) * well_conditioned))
    return Verdict::Undecided;
  const Verdict verdict = enter_ball(aside, across, form.radii[0], margin, out);
  if (verdict != Verdict::Hit) return verdict;
  // A line that enters a cylinder's endless tube beyond one end can go in only by that cap.
  if (const double height = start + rate * out.t; std::abs(height) > form.half_height) {
    const double side = std::copysign(1.0, height);
    out = {(form.half_height * side - start) / rate, form.axis * side};
    const double off_axis = glm::length(aside + across * out.t);
    if (!(rate * side < 0 && off_axis <= form.radii[0]))
      return std::abs(height) > form.half_height + margin / well_conditioned &&
                     (rate * side >= 0 || off_axis > form.radii[0] + margin / well_conditioned)
                 ? Verdict::Miss
                 : Verdict::Undecided;
  }
  return from_outside(verdict, out, direction, margin);
}

/// Any other form has only the general path.
template <int D>
inline Verdict try_ray(const AnyCore auto& /*core*/, const Point<D>& /*origin*/,
                       const Point<D>& /*direction*/, double /*margin*/, Entering<D>& /*out*/) {
  return Verdict::Undecided;
}

inline Verdict try_ray(const TriangleCore<3>& triangle, const Point<3>& origin,
                       const Point<3>& direction, double margin, Entering<3>& out) {
  const Point<3>& u = triangle.form.corners[1];
  const Point<3>& v = triangle.form.corners[2];
  const Point<3> normal = glm::cross(u, v);
  const Point<3> turned = glm::cross(origin, direction);
  const double rate = glm::dot(direction, normal);
  const double side = std::copysign(1.0, rate);
  const double past_u = glm::dot(turned, u) * side;
  const double past_v = -glm::dot(turned, v) * side;
  const double within = lesser(lesser(past_u, past_v), std::abs(rate) - past_u - past_v);
  const double scale = triangle.reach * sum_abs(direction);
  // This also leaves out slivers.
  if (!(std::abs(rate) > well_conditioned * scale * triangle.reach)) return Verdict::Undecided;
  if (within < 0) return within < -clear_of(margin) * scale ? Verdict::Miss : Verdict::Undecided;

  const double inverse_length = 1 / glm::length(normal);
  const double height = -glm::dot(origin, normal) * side;
  out = {height / std::abs(rate), normal * (-side * inverse_length)};
  if (std::abs(height) * inverse_length <= margin) return Verdict::Undecided;
  return height > 0 ? Verdict::Hit : Verdict::Miss;
}

}  // namespace choque::detail
