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
};

template <int D>
bool first_impact(const Core<D>& a, const Core<D>& b, const Sweep<D>& sweep, Impact<D>& out);

/// A point at which the shapes touch at an impact.
template <int D>
Point<D> point_of_impact(const Core<D>& a, const Core<D>& b, const Sweep<D>& sweep,
                         const Impact<D>& impact);

}  // namespace choque::detail
