#pragma once

#include <optional>
#include "piece/core.hpp"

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
inline Push<D> push_along(const Point<D>& normal, const AnyCore auto& a, const AnyCore auto& b) {
  return {normal, a.support_height(normal) + b.support_height(-normal) + a.radius + b.radius};
}

/// Two convex pieces within a margin of each other.
template <int D>
struct PairContact {
  Push<D> push;

  /// The features that won, where the test that found the push knows them.
  Feature of_a;
  Feature of_b;
  /// A curved side has no features to name. Its tests give the deepest point,
  /// halfway between the surfaces.
  std::optional<Point<D>> middle{};

  [[nodiscard]] PairContact reversed() const { return {push.reversed(), of_b, of_a, middle}; }
};

/// What a fast path found. All but `Undecided` are final on whether the pieces overlap.
enum class Outcome {
  Found,      ///< They are within the margin, and the contact is set.
  Beyond,     ///< They are farther apart than the margin.
  Apart,      ///< They do not overlap, but it cannot tell their distance.
  Undecided,  ///< There is no fast path, or the case is too delicate for it.
};

/// What a fast path made of a sweep or a ray. It leaves the delicate cases to the general one.
enum class Verdict { Hit, Miss, Undecided };

/// What the widest gap on any of SAT's axes says of two polytopes.
inline Outcome outcome_of_gap(double gap, double margin, double noise) {
  if (gap <= noise) return Outcome::Found;
  return gap <= margin + noise ? Outcome::Apart : Outcome::Beyond;
}

}  // namespace choque::detail
