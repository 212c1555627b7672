#pragma once

#include "piece/supporting_feature.hpp"
#include "query/clip/patch.hpp"
#include "query/sweep/impact.hpp"

namespace choque::detail {

/// The gentlest slope that a resting body's trembling cannot swamp.
inline constexpr double least_probe_slope = level_slope;

/// The slope by which a direction must lean towards `bearing` for the support to reach the far end
/// of a flat side. Empty if the piece is round there, and 0 if its support does not move.
///
/// A flat side falls away at its own tilt however far the direction leans. A round one falls away
/// at half the lean, so leaning by three times the fall settles on the one and runs
/// away on the other.
template <int D>
std::optional<double> slope_to_corner(const Core<D>& piece, const Point<D>& outwards,
                                      const Point<D>& bearing, double slack) {
  // It finds sides that are tilted by up to a third of this.
  constexpr double steepest = 0.3;
  const Point<D> top = piece.support(outwards);
  double slope = steepest;
  for (int round = 0; round < 3; ++round) {
    const Point<D> step = piece.support(outwards + bearing * slope) - top;
    if (!(glm::dot(step, bearing) > slack)) return round == 0 ? 0 : slope;
    slope = greater(-3 * glm::dot(step, outwards) / glm::dot(step, bearing), least_probe_slope);
    if (slope > steepest) return std::nullopt;
  }
  return slope;
}

/// The corners of the patch on which a custom piece rests, found from support points alone.
///
/// Shearing the piece lowers one side of it, and moves no point sideways. Swept along the normal,
/// it then lands on the end of the patch on that side. A round side has no patch,
/// and gets no points.
template <int D>
void probe_points(const ClipContext<D>& context, const Core<D>& a, const Core<D>& b,
                  Patch<D>& out) {
  const bool of_b = !a.template has_form<CustomForm<D>>();
  Core<D> own = of_b ? b : a;
  Core<D> other = of_b ? a : b;
  own.radius = other.radius = 0;
  const Point<D> outwards = of_b ? -context.push.normal : context.push.normal;
  const Basis<D> axes = std::get<CustomForm<D>>(own.form).axes;

  // The bearings turn with the piece, so each keeps its corner. They follow no axis of its own, as
  // a side that is square to a bearing has no farthest corner.
  std::array<Point<D>, 2> across{perpendicular(outwards), Point<D>(0)};
  if constexpr (D == 3) {
    across[0] = unit_or(rejection(axes * steady_perpendicular(outwards * axes), outwards));
    across[1] = glm::cross(outwards, across[0]);
    out.align_with(across[0]);
  }
  // The four quarters come first. Only if they find an area are the bearings between them tried.
  for (std::uint32_t side = 0; side < (D == 2 ? 2 : out.size() > 2 ? rim_corners : 4); ++side) {
    const Point<2> turn = rim_bearing(side % 4 * rim_corners / (D == 2 ? 2 : 4) + side / 4);
    const Point<D> bearing = across[0] * turn.x + across[1] * turn.y;
    const std::optional<double> of_own = slope_to_corner(own, outwards, bearing, context.slack);
    const std::optional<double> of_other =
        slope_to_corner(other, -outwards, bearing, context.slack);
    if (!of_own || !of_other) continue;
    const double slope = greater(*of_own + *of_other, least_probe_slope);

    Core<D> sheared = own;
    Basis<D> shear(1);
    for (int axis = 0; axis < D; ++axis) shear[axis] += outwards * (slope * bearing[axis]);
    std::get<CustomForm<D>>(sheared.form).axes = shear * axes;
    sheared.reach *= 1 + slope;
    const double room = own.reach + context.slack;
    const double lift = push_along(outwards, sheared, other).depth + room;
    sheared.position -= outwards * lift;
    const Sweep<D> sweep{outwards * (4 * room), 1, rounding_of(std::get<CustomForm<D>>(own.form))};
    Impact<D> impact;
    if (!first_impact(sheared, other, sweep, impact)) continue;

    const Point<D> on_other = point_of_impact(sheared, other, sweep, impact);
    const Point<D> on_own =
        on_other + outwards * (lift - 4 * room * impact.t -
                               slope * glm::dot(on_other - own.position, bearing));
    // It is a corner of the patch, and so may be another point over another piece.
    const ManifoldPoint<D> point = context.point(of_b ? on_other : on_own, of_b ? on_own : on_other,
                                                 vertex_id(of_b, 1 + side) | crossing_flag);
    if (std::ranges::none_of(out.span(), [&](const ManifoldPoint<D>& earlier) {
          return max_abs(earlier.position - point.position) <= id_snap * lesser(a.reach, b.reach);
        }))
      out.add_if_within(point, context.margin + context.slack);
  }
}

}  // namespace choque::detail
