#pragma once

#include "simd/shape_lanes.hpp"

/// Whether a sphere that moves in a straight line touches a still shape on its way.
namespace choque::simd {

template <int D, Lanes V>
struct PathLanes {
  static constexpr int columns = 2 * D + 1;
  SphereLanes<D, V> start;
  V motion[D];

  static PathLanes load(const ColumnSource<V> auto& column) {
    PathLanes path;
    path.start = SphereLanes<D, V>::load(column);
    for (int axis = 0; axis < D; ++axis) path.motion[axis] = column(D + 1 + axis);
    return path;
  }

  [[nodiscard]] SphereLanes<D, V> at(V time) const {
    SphereLanes<D, V> sphere = start;
    for (int axis = 0; axis < D; ++axis) {
      sphere.center[axis] = start.center[axis] + motion[axis] * time;
    }
    return sphere;
  }
};

/// Clamps to the span of the motion. NaN, from a motion of zero, becomes 0.
template <Lanes V>
inline V within_motion(V time) {
  return smaller(larger(time, zero<V>()), V(ScalarOf<V>(1)));
}

template <int D, Lanes V>
inline MaskOf<V> overlap(const SphereLanes<D, V>& target, const PathLanes<D, V>& path) {
  V offset[D];
  for (int axis = 0; axis < D; ++axis) offset[axis] = target.center[axis] - path.start.center[axis];
  const V nearest =
      within_motion(quotient(dot(offset, path.motion), dot(path.motion, path.motion)));
  return overlap(target, path.at(nearest));
}

/// The time at which a path is nearest to a box.
///
/// The slope of the squared distance grows with time, and is linear between the moments at which
/// the centre crosses a side's plane. So the two such moments around its zero give that zero.
template <int D, Lanes V>
class NearestMoment {
 public:
  NearestMoment(const AabbLanes<D, V>& box, const PathLanes<D, V>& path)
      : box_(box), path_(path), falling_(slope(before_)), rising_(slope(after_)) {}

  void add_crossing(V crossing) {
    const V time = within_motion(crossing);
    const V here = slope(time);
    const MaskOf<V> later_fall = at_most(here, zero<V>()) & below(before_, time);
    const MaskOf<V> earlier_rise = below(zero<V>(), here) & below(time, after_);
    before_ = select(later_fall, time, before_);
    falling_ = select(later_fall, here, falling_);
    after_ = select(earlier_rise, time, after_);
    rising_ = select(earlier_rise, here, rising_);
  }

  [[nodiscard]] V time() const {
    const V share = within_motion(quotient(falling_, falling_ - larger(rising_, zero<V>())));
    return select(below(falling_, zero<V>()), before_ + (after_ - before_) * share, before_);
  }

 private:
  [[nodiscard]] V slope(V time) const {
    const SphereLanes<D, V> sphere = path_.at(time);
    V offset[D];
    for (int axis = 0; axis < D; ++axis) {
      offset[axis] = excess(sphere.center[axis], box_.min[axis], box_.max[axis]);
    }
    return dot(offset, path_.motion);
  }

  const AabbLanes<D, V>& box_;
  const PathLanes<D, V>& path_;
  V before_ = zero<V>();
  V after_ = V(ScalarOf<V>(1));
  V falling_;
  V rising_;
};

/// What a cheap test says: which lanes hit for sure, and which may.
template <Lanes V>
struct Screening {
  MaskOf<V> sure;
  MaskOf<V> possible;
};

/// A path may hit if the box around it does, and surely hits if the sphere at either end does.
template <int D, Lanes V>
inline Screening<V> screen(const AabbLanes<D, V>& box, const PathLanes<D, V>& path) {
  AabbLanes<D, V> swept;
  SphereLanes<D, V> end = path.start;
  for (int axis = 0; axis < D; ++axis) {
    const V start = path.start.center[axis];
    end.center[axis] = start + path.motion[axis];
    swept.min[axis] = smaller(start, end.center[axis]) - path.start.radius;
    swept.max[axis] = larger(start, end.center[axis]) + path.start.radius;
  }
  const MaskOf<V> near = overlap(box, swept);
  if (Lane<V>::width == 1 && Lane<V>::bits(near) == 0) return {near, near};
  return {near & (overlap(path.start, box) | overlap(end, box)), near};
}

template <int D, Lanes V>
inline MaskOf<V> overlap(const AabbLanes<D, V>& box, const PathLanes<D, V>& path) {
  const auto [sure, near] = screen(box, path);
  if (Lane<V>::bits(near) == Lane<V>::bits(sure)) return sure;

  // The centre's own passage catches a point that crosses a flat box between two roundings.
  Passage<V> centre{zero<V>(), V(ScalarOf<V>(1))};
  NearestMoment<D, V> nearest(box, path);
  for (int axis = 0; axis < D; ++axis) {
    const V motion = path.motion[axis] + zero<V>();  // -0 becomes +0
    const V to_min = quotient(box.min[axis] - path.start.center[axis], motion);
    const V to_max = quotient(box.max[axis] - path.start.center[axis], motion);
    const MaskOf<V> backwards = below(motion, zero<V>());
    centre.narrow(select(backwards, to_max, to_min), select(backwards, to_min, to_max));
    nearest.add_crossing(to_min);
    nearest.add_crossing(to_max);
  }
  return sure | (near & (centre.exists() | overlap(path.at(nearest.time()), box)));
}

}  // namespace choque::simd
