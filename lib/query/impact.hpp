#pragma once

#include <optional>

#include "query/tolerance.hpp"
#include "shapes/core.hpp"

namespace choque::detail {

template <int D>
struct Impact {
  double t;
  Point<D> normal;
};

/// When `a`, moving by `motion`, first runs into `b`. `sweep` in query/cast.hpp says what counts.
template <int D>
std::optional<Impact<D>> first_impact(const Core<D>& a, const Point<D>& motion, const Core<D>& b,
                                      const Rounding& rounding);

/// Whether a motion leads into a plane by more than the rounding of their directions.
template <int D>
inline bool leads_into(const Point<D>& motion, const Point<D>& normal, const Rounding& rounding) {
  return glm::dot(motion, normal) > rounding.of_size * sum_abs(motion);
}

/// A point at which the shapes touch at an impact.
template <int D>
Point<D> point_of_impact(const Core<D>& a, const Point<D>& motion, const Core<D>& b,
                         const Impact<D>& impact, const Rounding& rounding);

}  // namespace choque::detail
