#pragma once

#include "query/convex/pair.hpp"
#include "query/sweep/impact.hpp"

/// Sweeps of spheres and capsules.
namespace choque::detail {

/// For round shapes whose polytopes are `gap` apart at the impact. The closest points there
/// bound the later distance from above. If that bound shows real penetration, it is no graze.
template <int D>
inline bool sinks_in(const Sweep<D>& sweep, const Impact<D>& impact, double gap,
                     double deep_enough) {
  const double closing = glm::dot(sweep.motion, impact.normal);
  const double ahead = lesser(1 - impact.t, gap * closing / length_squared(sweep.motion));
  return deep_enough > 0 &&
         length_squared(impact.normal * gap - sweep.motion * ahead) < deep_enough * deep_enough;
}

/// A time before which a round piece cannot reach `b`. For a box it comes from SAT's axes, with
/// each shadow widened by the radius, and is the very impact unless that is on a rounded corner.
inline double head_start(const AnyCore auto& /*a*/, const AnyCore auto& /*b*/,
                         const auto& /*sweep*/) {
  return 0;
}

template <int D, std::uint32_t N>
inline double head_start(const BasicCore<D, SimplexForm<D, N>>& a, const BoxCore<D>& b,
                         const Sweep<D>& sweep) {
  const Point<D> half_axis = b.form.to_local(a.form.corners[N - 1]) * 0.5;
  const Point<D> middle = b.form.to_local(a.position - b.position) + half_axis;
  const Point<D> motion = b.form.to_local(sweep.motion);
  Interval<double> near{0, sweep.limit};
  const auto narrow = [&](double offset, double speed, double reach) {
    const double pace = 1 / speed;
    near = {greater(near.min, -offset * pace - reach * std::abs(pace)),
            lesser(near.max, -offset * pace + reach * std::abs(pace))};
  };
  const double radii = a.radius + b.radius;
  for (int i = 0; i < D; ++i)
    narrow(middle[i], motion[i], b.form.half[i] + std::abs(half_axis[i]) + radii);
  if constexpr (N == 2) {
    unrolled<D == 2 ? 1 : 3>([&](int i) {
      Point<D> axis = perpendicular(half_axis);
      if constexpr (D == 3) axis = across(i, half_axis);
      narrow(glm::dot(axis, middle), glm::dot(axis, motion),
             glm::dot(abs_each(axis), b.form.half) + radii * glm::length(axis));
    });
  }
  return near.min <= near.max ? near.min : infinity;
}

/// A ray at the rounded box. Outside the box, the squared distance along a line is a chain of
/// parabolas, one for each feature. This follows them to the one that falls to the radius.
template <int D>
inline Verdict ray_at_rounded_box(const PointCore<D>& a, const BoxCore<D>& b, const Sweep<D>& sweep,
                                  Impact<D>& out) {
  const double radius = a.radius + b.radius;
  const double slack = sweep.rounding.slack(a, b);
  const Point<D> start = b.form.to_local(a.position - b.position);
  if (!(radius > slack + well_conditioned * sum_abs(start))) return Verdict::Undecided;
  double t = head_start(a, b, sweep);
  const Point<D> motion = b.form.to_local(sweep.motion);
  const Aabb<D, double> box{-b.form.half, b.form.half};
  const Point<D> to_min = (box.min - start) / motion;
  const Point<D> to_max = (box.max - start) / motion;
  const Point<D> enters = min_each(to_min, to_max);
  const Point<D> leaves = max_each(to_min, to_max);
  for (int step = 0; step <= 2 * D && t <= sweep.limit; ++step) {
    const Point<D> outside = start + motion * t - clamped(start + motion * t, box);
    const double closing = -glm::dot(outside, motion);
    const double excess = length_squared(outside) - radius * radius;
    if (t == 0 && !(excess > 0)) return Verdict::Undecided;
    if (!(closing > 0)) return Verdict::Miss;
    Point<D> drift = motion;
    double next_feature = infinity;
    for (int i = 0; i < D; ++i) {
      // A ray along a side gives NaN, and stays within that slab.
      drift[i] *= static_cast<int>(t < enters[i]) | static_cast<int>(t >= leaves[i]);
      next_feature = lesser(
          next_feature,
          std::array{infinity, leaves[i], enters[i]}[static_cast<std::size_t>(t < enters[i]) +
                                                     static_cast<std::size_t>(t < leaves[i])]);
    }
    const double room = closing * closing - length_squared(drift) * excess;
    const double ahead = greater(excess, 0.0) / (closing + std::sqrt(greater(room, 0.0)));
    if (room < 0 || t + ahead > next_feature) {
      t = next_feature;
      continue;
    }
    Point<D> normal = b.form.axes * ((outside + drift * ahead) * (-1 / radius));
    out = {t + ahead, normal, a.position + sweep.motion * (t + ahead) + normal * a.radius};
    if (out.t > sweep.limit) break;
    return sweep.leads_into(normal) && sinks_in(sweep, out, radius, radius - slack)
               ? Verdict::Hit
               : Verdict::Undecided;
  }
  return Verdict::Miss;
}

/// Newton's method doubles its digits at each step. A sweep that needs more is left to GJK.
inline constexpr int max_newton_steps = 16;

/// For any round piece: advances to the plane that separates the pieces, finds the new plane
/// there, and repeats. This is Newton's method on a convex function, so it never oversteps.
template <AnyCore A, AnyCore B, int D = A::dimension>
  requires HasClosestFeatures<A, B>
inline Verdict try_sweep(const A& a, const B& b, const Sweep<D>& sweep, Impact<D>& out) {
  const double radii = a.radius + b.radius;
  const double slack = sweep.rounding.slack(a, b);
  const double arrived = sweep.arrival_gap(radii) + noise(a, b);
  if constexpr (requires { ray_at_rounded_box(a, b, sweep, out); }) {
    if (const Verdict verdict = ray_at_rounded_box(a, b, sweep, out); verdict != Verdict::Undecided)
      return verdict;
  }
  // With no thickness to spare, rounding could lose the instant at which the pieces overlap.
  if (!(radii > slack)) return Verdict::Undecided;
  double t = head_start(a, b, sweep);
  if (t > sweep.limit) return Verdict::Miss;
  Witness<D> near;
  for (int step = 0; step < max_newton_steps; ++step) {
    // Rounding may have let the last step go just through a flat piece.
    if (!closest_features(a.moved(sweep.motion * t), b, near) || !(near.gap > slack)) break;
    const double gap = near.gap - radii;
    if (!sweep.advance(t, near.normal, gap, slack)) return Verdict::Miss;
    if (gap > arrived) continue;

    const double reached = lesser(near.gap, radii);
    out = {t, near.normal, near.on_a + near.normal * (near.gap - b.radius)};
    return sinks_in(sweep, out, reached, radii - slack) ? Verdict::Hit : Verdict::Undecided;
  }
  return Verdict::Undecided;
}

}  // namespace choque::detail
