#pragma once

#include <optional>

#include "piece/push.hpp"
#include "piece/tolerance.hpp"

/// Sweeps between two convex pieces. `sweep` in query/cast.hpp says what counts as an impact.
namespace choque::detail {

template <int D>
struct Impact {
  double t;
  Point<D> normal;
  std::optional<Point<D>> point;  ///< If the search came across it.
};

template <int D>
struct Sweep {
  Point<D> motion;
  double limit;  ///< Impacts after this share of the motion do not matter.
  Rounding rounding;

  /// Whether the motion leads into a plane by more than the rounding of their directions.
  [[nodiscard]] bool leads_into(const Point<D>& normal) const {
    return glm::dot(motion, normal) > rounding.of_size * sum_abs(motion);
  }

  /// One step of conservative advancement: moves `t` on to a separating plane that is `gap` ahead.
  /// False if that shows a miss, since the motion passes the plane too late, or by only `graze`.
  [[nodiscard]] bool advance(double& t, const Point<D>& normal, double gap, double graze) const {
    assert(t >= 0);
    const double closing = glm::dot(motion, normal);
    if (!leads_into(normal) || !(closing * (1 - t) - gap > graze)) return false;
    t += greater(gap, 0.0) / closing;
    return t <= limit;
  }

  /// Round pieces with these radii have met once their gap is below this.
  [[nodiscard]] double arrival_gap(double radii) const {
    return well_within(rounding.of_size * radii);
  }
};

template <int D>
bool first_impact(const Core<D>& a, const Core<D>& b, const Sweep<D>& sweep, Impact<D>& out);

/// A point at which the shapes touch at an impact.
template <int D>
Point<D> point_of_impact(const Core<D>& a, const Core<D>& b, const Sweep<D>& sweep,
                         const Impact<D>& impact);

}  // namespace choque::detail
