#include "query/sweep/gjk_ray_cast.hpp"

#include "math/inlining.hpp"
#include "math/instantiate.hpp"
#include "query/gjk/simplex.hpp"
#include "query/sweep/round_sweeps.hpp"

namespace choque::detail {
namespace {

constexpr int max_steps = 64;

/// The simplex after `a` has advanced by `step`: the new tip, and the old points that still help.
template <int D>
Simplex<D> advanced(const Simplex<D>& old, MinkowskiPoint<D> tip, const Point<D>& step) {
  tip.at -= step;
  Simplex<D> simplex(tip);
  for (std::size_t i = 0; i < old.size() && simplex.size() <= D; ++i) {
    MinkowskiPoint<D> point{old[i].at - step, old[i].on_b};
    const double squared = length_squared(simplex.nearest());
    if (glm::dot(simplex.nearest(), point.at) < squared * (1 - 0x1p-30))
      simplex.add(point, std::sqrt(squared));
  }
  return simplex;
}

/// How far within a face of the difference the origin lies, from the nearest of its sides.
template <int D>
double room_in_face(const Simplex<D>& face) {
  if (face.size() != D) return 0;
  const Point<D> u = face[1].at - face[0].at;
  if constexpr (D == 2) {
    return lesser(face.weight(1), 1 - face.weight(1)) * max_abs(u);
  } else {
    const Point<D> v = face[2].at - face[0].at;
    const double least =
        std::min({face.weight(1), face.weight(2), 1 - face.weight(1) - face.weight(2)});
    return least * max_abs(glm::cross(u, v)) / (sum_abs(u) + sum_abs(v));
  }
}

/// The path through that face sweeps a prism. If the origin is deep in it, the impact is no graze.
template <int D>
bool passes_through(const Simplex<D>& face, const Sweep<D>& sweep, const Impact<D>& impact,
                    double slack) {
  const double room =
      lesser(room_in_face(face) / sum_abs(sweep.motion), lesser(impact.t, 1 - impact.t));
  return room * glm::dot(sweep.motion, impact.normal) > slack;
}

template <AnyCore C, int D>
Verdict cast(const C& a, const C& b, const Sweep<D>& sweep, Impact<D>& out) {
  const double radii = a.radius + b.radius;
  const double slack = sweep.rounding.slack(a, b);
  const double arrived =
      sweep.arrival_gap(radii) + of_both(noise(a, b)) + roughness_of(a) + roughness_of(b);
  Point<D> direction = b.position - a.position;
  std::optional<Simplex<D>> simplex;
  const auto finish = [&](bool certain) {
    out.point = simplex->closest_points().on_b - out.normal * b.radius;
    return certain && sweep.leads_into(out.normal) ? Verdict::Hit : Verdict::Undecided;
  };
  out.t = 0;
  for (int step = 0; step < max_steps; ++step) {
    const double upper = glm::length(direction);
    const bool touching = simplex && upper <= radii + arrived;
    if (touching && out.t == 0) break;
    if (touching && radii == 0) return finish(passes_through(*simplex, sweep, out, slack));
    if (!(upper > 0)) break;
    MinkowskiPoint<D> next = lowest_difference(a, b, direction);
    next.at -= sweep.motion * out.t;
    Point<D> normal = direction * (1 / upper);
    const double gap = glm::dot(normal, next.at) - radii;
    if (touching && gap >= -arrived) {
      out.normal = normal;
      return finish(sinks_in(sweep, out, upper, radii - slack));
    }
    if (gap > arrived / 2) {
      if (!sweep.advance(out.t, normal, gap, slack)) return Verdict::Miss;
      out.normal = normal;
      simplex = advanced(simplex.value_or(Simplex<D>(next)), next,
                         sweep.motion * (gap / glm::dot(sweep.motion, normal)));
    } else if (!simplex) {
      simplex.emplace(next);
    } else if (simplex->holds(next) || !simplex->add(next, upper)) {
      break;
    }
    direction = simplex->nearest();
  }
  return Verdict::Undecided;
}

}  // namespace

template <int D>
CHOQUE_FLATTEN Verdict gjk_ray_cast(const Core<D>& a, const Core<D>& b, const Sweep<D>& sweep,
                                    Impact<D>& out) {
  return specialised_for_hulls(
      a, b, [&](const auto& x, const auto& y) { return cast(x, y, sweep, out); });
}

#define CHOQUE_RAY_CAST(D) \
  template Verdict gjk_ray_cast(const Core<D>&, const Core<D>&, const Sweep<D>&, Impact<D>&);
CHOQUE_FOR_EACH_DIMENSION(CHOQUE_RAY_CAST)

}  // namespace choque::detail
