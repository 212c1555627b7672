#pragma once

#include "shapes/core.hpp"

/// The separating axis test: gather axes, project, compare, keep the least.
///
/// An axis always has its overlap measured by real projection. So an axis that rounding has bent,
/// as the cross product of nearly parallel edges is, may lose but can never show a false gap.
namespace choque::detail {

/// Move b by `normal * depth` and the shapes touch. A negative depth is a gap.
template <int D>
struct Push {
  Point<D> normal;
  double depth;

  [[nodiscard]] Push reversed() const { return {-normal, depth}; }
};

/// The shorter way to part two shadows on an axis. It is not the length of their intersection,
/// which is too little when one contains the other.
// [shorter-push]
template <int D>
inline Push<D> shorter_push(const Point<D>& axis, Interval<double> a, Interval<double> b) {
  const double forwards = a.max - b.min;
  const double backwards = b.max - a.min;
  return backwards < forwards ? Push<D>{-axis, backwards} : Push<D>{axis, forwards};
}
// [shorter-push]

/// The push along one unit direction only, which needs just one end of each shadow.
template <int D>
inline Push<D> push_along(const Point<D>& normal, const Core<D>& a, const Core<D>& b) {
  return {normal, a.height(normal) + b.height(-normal) + a.radius + b.radius};
}

/// The shortest push for two finite cores whose polytopes meet.
template <int D>
Push<D> least_push(const Core<D>& a, const Core<D>& b);

}  // namespace choque::detail
