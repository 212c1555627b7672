#include "query/impact.hpp"

#include "query/cores.hpp"

namespace choque::detail {
namespace {

constexpr int max_steps = 64;

/// Advances to the plane that separates the shapes, finds the new plane there, and repeats. This is
/// Newton's method on a convex function, so it never oversteps.
template <int D>
std::optional<Impact<D>> first_touch(const Core<D>& a, const Point<D>& motion, const Core<D>& b,
                                     const Rounding& rounding) {
  const double radii = a.radius + b.radius;
  const double slack = rounding.slack(a, b);
  const double touching = 4 * noise(a, b);
  Proximity<D> near = proximity(a, b, Stop::Never);
  if (near.gap - radii <= touching) {
    // Where several pushes are equally short, a small step tells which one the motion tests.
    const Point<D> normal = signed_push(a.moved(unit_or(motion) * slack), b).normal;
    if (!leads_into(motion, normal, rounding)) return std::nullopt;
    return Impact<D>{0, normal};
  }

  Impact<D> impact{0, near.normal};
  for (int step = 0; step < max_steps; ++step) {
    if (!leads_into(motion, impact.normal, rounding)) return std::nullopt;
    if (near.gap - radii <= touching) break;
    impact.t += (near.gap - radii) / glm::dot(motion, impact.normal);
    if (impact.t > 1) return std::nullopt;
    near = proximity(a.moved(motion * impact.t), b, Stop::Never);
    // Polytopes that have just met have no direction between them; the last plane stands.
    // So it does if a rounded rotation has let the step go just through a flat shape.
    const bool through = near.gap - radii <= slack && !leads_into(motion, near.normal, rounding);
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

}  // namespace

template <int D>
std::optional<Impact<D>> first_impact(const Core<D>& a, const Point<D>& motion, const Core<D>& b,
                                      const Rounding& rounding) {
  if (!are_finite(a, b) || !is_finite(motion) || motion == Point<D>(0)) return std::nullopt;
  // Motion far beyond the other shape changes nothing, and would only add rounding.
  const double span =
      sum_abs(b.position - a.position) + a.reach + b.reach + std::abs(a.radius + b.radius);
  const double share = std::min(1.0, 1.5 * span / max_abs(motion));
  const Point<D> path = motion * share;

  std::optional<Impact<D>> impact = first_touch(a, path, b, rounding);
  if (!impact || only_grazes(a, path, b, rounding.slack(a, b))) return std::nullopt;
  impact->t *= share;
  return impact;
}

template <int D>
Point<D> point_of_impact(const Core<D>& a, const Point<D>& motion, const Core<D>& b,
                         const Impact<D>& impact, const Rounding& rounding) {
  const Core<D> arrived = a.moved(motion * impact.t);
  if (impact.t > 0) return closest(arrived, b).on_b;
  const Push<D> push = push_along(impact.normal, arrived, b);
  return last_to_touch(arrived, b, push, rounding.slack(arrived, b) / 8).on_b -
         impact.normal * b.radius;
}

template std::optional<Impact<2>> first_impact(const Core<2>&, const Point<2>&, const Core<2>&,
                                               const Rounding&);
template std::optional<Impact<3>> first_impact(const Core<3>&, const Point<3>&, const Core<3>&,
                                               const Rounding&);
template Point<2> point_of_impact(const Core<2>&, const Point<2>&, const Core<2>&, const Impact<2>&,
                                  const Rounding&);
template Point<3> point_of_impact(const Core<3>&, const Point<3>&, const Core<3>&, const Impact<3>&,
                                  const Rounding&);

}  // namespace choque::detail
