#pragma once

#include "piece/core.hpp"

/// The distance between two cores, by the method of Gilbert, Johnson and Keerthi (1988), in the
/// form that Ericson gives in "Real-Time Collision Detection", section 9.5.
namespace choque::detail {

/// When a search may stop early. All take the same steps up to there, so all agree on `overlap`.
enum class Stop {
  OnVerdict,    ///< Only `overlap` is set.
  WhenBeyond,   ///< If they are farther apart than the margin, the gap is infinite.
  WhenOverlap,  ///< If they overlap, the points are within their radii of each other.
  Never,
};

template <int D>
struct Proximity {
  bool overlap;     ///< Of the whole shapes, radii included.
  double gap;       ///< Between the polytopes, without the radii. 0 if they meet.
  Point<D> normal;  ///< From a to b, if there is a gap.
  /// The closest points of the forms. Under `WhenBeyond` two polytopes get only
  /// `on_b`, if they meet.
  Point<D> on_a;
  Point<D> on_b;
};

/// Both cores are finite.
template <int D>
Proximity<D> proximity(const Core<D>& a, const Core<D>& b, Stop stop, double margin = 0);

/// Whether `a` touches `b` at any time as it moves by `motion`.
template <int D>
bool path_touches(const Core<D>& a, const Point<D>& motion, const Core<D>& b);

}  // namespace choque::detail
