#include "query/sweep/impact.hpp"

#include "math/inlining.hpp"
#include "math/instantiate.hpp"
#include "query/gjk/gjk.hpp"
#include "query/sweep/fast_paths.hpp"
#include "query/sweep/gjk_ray_cast.hpp"

namespace choque::detail {
namespace {

constexpr int max_steps = 64;

/// Newton's method as in `try_sweep`, with a whole GJK for each step. Slow, but it never gives up.
template <int D>
std::optional<Impact<D>> first_touch(const Core<D>& a, const Core<D>& b, const Sweep<D>& sweep) {
  const Point<D>& motion = sweep.motion;
  const double radii = a.radius + b.radius;
  const double slack = sweep.rounding.slack(a, b);
  const double touching = clear_of(noise(a, b));
  Proximity<D> near = proximity(a, b, Stop::Never);
  if (near.gap - radii <= touching) {
    // Where several pushes are equally short, a small step tells which one the motion tests.
    const Point<D> normal = signed_push(a.moved(unit_or(motion) * slack), b).normal;
    if (!sweep.leads_into(normal)) return std::nullopt;
    return Impact<D>{0, normal, std::nullopt};
  }

  Impact<D> impact{0, near.normal, std::nullopt};
  for (int step = 0; step < max_steps; ++step) {
    if (!sweep.leads_into(impact.normal)) return std::nullopt;
    if (near.gap - radii <= touching) break;
    // Grazing is judged afterwards, on the whole path.
    if (!sweep.advance(impact.t, impact.normal, near.gap - radii, -infinity)) return std::nullopt;
    near = proximity(a.moved(motion * impact.t), b, Stop::Never);
    // Polytopes that have just met have no direction between them; the last plane stands.
    // So it does if a rounded rotation has let the step go just through a flat shape.
    const bool through = near.gap - radii <= slack && !sweep.leads_into(near.normal);
    if (near.gap <= touching || through) break;
    impact.normal = near.normal;
  }
  return impact;
}

/// Whether the whole path can be shifted clear of `b` by no more than the slack.
///
/// The depth at any one moment would not tell: a point is never deep in a thin wall.
template <int D>
bool only_grazes(Core<D> a, const Point<D>& motion, const Core<D>& b, double slack) {
  if (a.radius + b.radius > slack) {
    a.radius -= slack;
    return !path_touches(a, motion, b);
  }
  for (int axis = 0; axis < D; ++axis) {
    for (const double shift : {slack, -slack}) {
      if (!path_touches(a.moved(unit_axis<D>(axis, 2 * shift)), motion, b)) return true;
    }
  }
  return false;
}

template <int D>
CHOQUE_NOINLINE bool careful_impact(const Core<D>& a, const Core<D>& b, const Sweep<D>& sweep,
                                    Impact<D>& out) {
  // Motion far beyond the other shape changes nothing, and would only add rounding.
  constexpr double well_past = 1.5;
  const double span =
      sum_abs(b.position - a.position) + a.reach + b.reach + std::abs(a.radius + b.radius);
  const double share = lesser(1.0, well_past * span / max_abs(sweep.motion));
  const Sweep<D> near{sweep.motion * share, lesser(sweep.limit / share, 1.0), sweep.rounding};
  const std::optional<Impact<D>> impact = first_touch(a, b, near);
  if (!impact || only_grazes(a, near.motion, b, sweep.rounding.slack(a, b))) return false;
  out = {impact->t * share, impact->normal, std::nullopt};
  return true;
}

template <int D>
CHOQUE_NOINLINE void settle_impact(const Core<D>& a, const Core<D>& b, const Sweep<D>& sweep,
                                   Impact<D>& impact) {
  Proximity<D> near{true, -1, impact.normal, {}, {}};
  settle_on_face(a.moved(sweep.motion * impact.t), b, near);
  if (near.gap >= 0 && sweep.leads_into(near.normal))
    impact = {impact.t, near.normal, near.on_b - near.normal * b.radius};
}

template <AnyCore A, AnyCore B, int D>
CHOQUE_FLATTEN CHOQUE_NOINLINE Verdict fast_sweep(const A& a, const B& b, const Sweep<D>& sweep,
                                                  Impact<D>& out) {
  return try_sweep_either_way(a, b, sweep, out);
}

template <int D>
CHOQUE_FLATTEN Verdict dispatch(const Core<D>& a, const Core<D>& b, const Sweep<D>& sweep,
                                Impact<D>& out) {
  return visit_pair(a, b, [&]<AnyCore A, AnyCore B>(const A& first, const B& second) {
    if constexpr (HasFastSweep<A, B> || HasFastSweep<B, A>) {
      const Verdict verdict = fast_sweep(first, second, sweep, out);
      if (verdict != Verdict::Undecided) return verdict;
    }
    return gjk_ray_cast(a, b, sweep, out);
  });
}

}  // namespace

template <int D>
bool first_impact(const Core<D>& a, const Core<D>& b, const Sweep<D>& sweep, Impact<D>& out) {
  const double length = sum_abs(sweep.motion);
  if (!are_finite(a, b) || !(length > 0 && length < infinity)) return false;
  // The fast paths square the motion.
  const Verdict verdict = length > least_safe_length && length < greatest_safe_length
                              ? dispatch(a, b, sweep, out)
                              : Verdict::Undecided;
  if (verdict == Verdict::Undecided ? !careful_impact(a, b, sweep, out) : verdict == Verdict::Miss)
    return false;
  if (out.t > 0 && (a.is_curved() || b.is_curved())) settle_impact(a, b, sweep, out);
  return true;
}

template <int D>
Point<D> point_of_impact(const Core<D>& a, const Core<D>& b, const Sweep<D>& sweep,
                         const Impact<D>& impact) {
  if (impact.point) return *impact.point;
  const Core<D> arrived = a.moved(sweep.motion * impact.t);
  if (impact.t > 0) return closest(arrived, b).on_b;
  const Push<D> push = push_along(impact.normal, arrived, b);
  return last_to_touch(arrived, b, push, sweep.rounding.slack(arrived, b))[1] -
         impact.normal * b.radius;
}

#define CHOQUE_IMPACT(D)                                                                   \
  template bool first_impact(const Core<D>&, const Core<D>&, const Sweep<D>&, Impact<D>&); \
  template Point<D> point_of_impact(const Core<D>&, const Core<D>&, const Sweep<D>&,       \
                                    const Impact<D>&);
CHOQUE_FOR_EACH_DIMENSION(CHOQUE_IMPACT)

}  // namespace choque::detail
