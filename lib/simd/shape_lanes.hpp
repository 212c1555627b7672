#pragma once

#include "simd/lanes.hpp"

/// Shapes with one shape in each lane, and the exact tests on them. Those decide touching, in the
/// user's scalar, for batches and single queries alike.
///
/// `load` takes a function that gives the value of each column.
namespace choque::simd {

template <class F, class V>
concept ColumnSource = std::same_as<std::invoke_result_t<F, int>, V>;

template <int D, Lanes V>
struct PointLanes {
  static constexpr int columns = D;
  V at[D];

  static PointLanes load(const ColumnSource<V> auto& column) {
    PointLanes point;
    for (int axis = 0; axis < D; ++axis) point.at[axis] = column(axis);
    return point;
  }
};

template <int D, Lanes V>
struct SphereLanes {
  static constexpr int columns = D + 1;
  V center[D];
  V radius;

  static SphereLanes load(const ColumnSource<V> auto& column) {
    SphereLanes sphere;
    for (int axis = 0; axis < D; ++axis) sphere.center[axis] = column(axis);
    sphere.radius = column(D);
    return sphere;
  }
};

template <int D, Lanes V>
struct AabbLanes {
  static constexpr int columns = 2 * D;
  V min[D];
  V max[D];

  static AabbLanes load(const ColumnSource<V> auto& column) {
    AabbLanes box;
    for (int axis = 0; axis < D; ++axis) {
      box.min[axis] = column(axis);
      box.max[axis] = column(D + axis);
    }
    return box;
  }
};

template <int D, Lanes V>
struct CapsuleLanes {
  static constexpr int columns = 2 * D + 1;
  V a[D];
  V b[D];
  V radius;

  static CapsuleLanes load(const ColumnSource<V> auto& column) {
    CapsuleLanes capsule;
    for (int axis = 0; axis < D; ++axis) {
      capsule.a[axis] = column(axis);
      capsule.b[axis] = column(D + axis);
    }
    capsule.radius = column(2 * D);
    return capsule;
  }
};

/// The capsule that a sphere sweeps, read from the columns of its centre, its
/// motion and its radius.
template <int D, Lanes V>
struct PathLanes {
  static constexpr int columns = 2 * D + 1;

  static CapsuleLanes<D, V> load(const ColumnSource<V> auto& column) {
    CapsuleLanes<D, V> path = CapsuleLanes<D, V>::load(column);
    for (int axis = 0; axis < D; ++axis) path.b[axis] = path.a[axis] + path.b[axis];
    return path;
  }
};

// [sphere-overlap]
template <int D, Lanes V>
inline MaskOf<V> overlap(const SphereLanes<D, V>& a, const SphereLanes<D, V>& b) {
  V offset[D];
  for (int axis = 0; axis < D; ++axis) offset[axis] = b.center[axis] - a.center[axis];
  const V reach = a.radius + b.radius;
  return at_most(dot(offset, offset), reach * reach);
}
// [sphere-overlap]

template <int D, Lanes V>
inline MaskOf<V> overlap(const AabbLanes<D, V>& a, const AabbLanes<D, V>& b) {
  MaskOf<V> meet = at_most(a.min[0], b.max[0]) & at_most(b.min[0], a.max[0]);
  for (int axis = 1; axis < D; ++axis) {
    meet = meet & at_most(a.min[axis], b.max[axis]) & at_most(b.min[axis], a.max[axis]);
  }
  return meet;
}

/// `larger` and `smaller` pass on a NaN only from their second argument, so the first shape is
/// checked apart. In a batch that is done once, which is why each order has its own overload.
template <int D, Lanes V>
inline MaskOf<V> overlap(const SphereLanes<D, V>& sphere, const AabbLanes<D, V>& box) {
  V outside[D];
  for (int i = 0; i < D; ++i)
    outside[i] =
        difference(larger(sphere.center[i], box.min[i]), smaller(sphere.center[i], box.max[i]));
  return are_numbers(sphere.center) & at_most(dot(outside, outside), sphere.radius * sphere.radius);
}

template <int D, Lanes V>
inline MaskOf<V> overlap(const AabbLanes<D, V>& box, const SphereLanes<D, V>& sphere) {
  V outside[D];
  for (int i = 0; i < D; ++i)
    outside[i] =
        difference(larger(box.min[i], sphere.center[i]), smaller(box.max[i], sphere.center[i]));
  return (are_numbers(box.min) & are_numbers(box.max)) &
         at_most(dot(outside, outside), sphere.radius * sphere.radius);
}

/// The span of time in which a moving point is within a box, narrowed one axis at a time.
template <Lanes V>
struct TimeInterval {
  V enter;
  V leave;

  /// A point that lies in a side and moves along it gives 0 * infinity. That NaN narrows nothing.
  void narrow(V enters_slab, V leaves_slab) {
    enter = larger(enters_slab, enter);
    leave = smaller(leaves_slab, leave);
  }

  /// Errs towards yes by more than the rounding of the times.
  [[nodiscard]] MaskOf<V> exists() const {
    return at_most(enter, leave * V(1 + 4 * lane_epsilon<V>));
  }
};

}  // namespace choque::simd
