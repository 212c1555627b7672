#pragma once

#include "simd/lanes.hpp"

/// Shapes with one shape in each lane, and the overlap tests on them. The batch kernels and the
/// single-pair queries both use these, so the two agree to the last bit.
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

/// How far `at` is above `max`, or, as a negative number, below `min`. NaN in any gives NaN.
template <Lanes V>
inline V excess(V at, V min, V max) {
  return larger(zero<V>(), at - max) + smaller(zero<V>(), at - min);
}

template <int D, Lanes V>
inline MaskOf<V> overlap(const SphereLanes<D, V>& sphere, const AabbLanes<D, V>& box) {
  V offset[D];
  for (int axis = 0; axis < D; ++axis) {
    offset[axis] = excess(sphere.center[axis], box.min[axis], box.max[axis]);
  }
  return at_most(dot(offset, offset), sphere.radius * sphere.radius);
}

template <int D, Lanes V>
inline MaskOf<V> overlap(const AabbLanes<D, V>& box, const SphereLanes<D, V>& sphere) {
  return overlap(sphere, box);
}

/// The span of time in which a moving point is within a box, narrowed one axis at a time.
template <Lanes V>
struct Passage {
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
