#pragma once

#include "simd/box_lanes.hpp"

/// What the batch tests that have no exact formula share. Each estimates a gap, and knows how far
/// rounding can have moved it. A lane that is nearer to touching than that goes to the single
/// query, so the two agree without sharing their arithmetic.
namespace choque::simd {

/// The lanes that overlap for sure, and those that may.
template <Lanes V>
struct Verdict {
  MaskOf<V> sure;
  MaskOf<V> possible;
};

/// As a share of the sum of a pair's sizes: more than an estimate and the single query together can
/// be off. The first term is for the estimate's own roundings and those in a valid rotation. The
/// second is for the single query, which takes a gap within its `noise` for a touch.
template <Lanes V>
inline constexpr auto estimate_error = static_cast<ScalarOf<V>>(
    32 * double{lane_epsilon<V>} + 256 * std::numeric_limits<double>::epsilon());

/// Added to a square, so that one which has underflowed decides nothing.
template <Lanes V>
inline constexpr ScalarOf<V> least_square = std::numeric_limits<ScalarOf<V>>::min();

/// `dot(a, b) + start`, as an estimate.
template <int D, Lanes V>
inline V fused_dot(const V (&a)[D], const V (&b)[D], V start) {
  for (int axis = 0; axis < D; ++axis) start = multiply_add(a[axis], b[axis], start);
  return start;
}

template <int D, Lanes V>
inline V fused_dot(const V (&a)[D], const V (&b)[D]) {
  V sum = a[0] * b[0];
  for (int axis = 1; axis < D; ++axis) sum = multiply_add(a[axis], b[axis], sum);
  return sum;
}

/// Clamps to the span of a segment. NaN, from one of no length, becomes 0.
template <Lanes V>
inline V within_segment(V t) {
  return smaller(larger(t, zero<V>()), V(ScalarOf<V>(1)));
}

/// An `Aabb` or a `Box` as one form: half extents about the origin of a frame. Without `Fused`, it
/// gives the same bits on every CPU.
template <class Box, bool Fused = true>
struct BoxFrame;

template <int D, Lanes V, bool Fused>
struct BoxFrame<BoxLanes<D, V>, Fused> {
  explicit BoxFrame(const BoxLanes<D, V>& shape) : box(shape) {
    for (int i = 0; i < D; ++i) half[i] = box.half[i];
  }

  [[nodiscard]] V along(int axis, const V (&vector)[D]) const {
    return Fused ? fused_dot(box.axes[axis], vector) : dot(box.axes[axis], vector);
  }

  void to_local(const V (&point)[D], V (&out)[D]) const {
    V offset[D];
    for (int i = 0; i < D; ++i) offset[i] = point[i] - box.center[i];
    for (int i = 0; i < D; ++i) out[i] = along(i, offset);
  }

  [[nodiscard]] V to_world(int axis, const V (&vector)[D]) const {
    V sum = box.axes[0][axis] * vector[0];
    for (int i = 1; i < D; ++i) sum = sum + box.axes[i][axis] * vector[i];
    return sum;
  }

  const BoxLanes<D, V>& box;
  V half[D];
};

template <int D, Lanes V, bool Fused>
struct BoxFrame<AabbLanes<D, V>, Fused> {
  explicit BoxFrame(const AabbLanes<D, V>& shape) : box(shape) {
    for (int i = 0; i < D; ++i) half[i] = (box.max[i] - box.min[i]) * V(ScalarOf<V>(0.5));
  }

  [[nodiscard]] V along(int axis, const V (&vector)[D]) const { return vector[axis]; }

  /// From a corner, since the centre would be rounded as coarsely as the coordinates are.
  void to_local(const V (&point)[D], V (&out)[D]) const {
    for (int i = 0; i < D; ++i) out[i] = point[i] - box.min[i] - half[i];
  }

  [[nodiscard]] V to_world(int axis, const V (&vector)[D]) const { return vector[axis]; }

  const AabbLanes<D, V>& box;
  V half[D];
};

template <class Box, int D, class V>
concept AnyBox = std::same_as<Box, AabbLanes<D, V>> || std::same_as<Box, BoxLanes<D, V>>;

/// A ball around each shape.
template <int D, Lanes V>
inline SphereLanes<D, V> ball_around(SphereLanes<D, V> sphere) {
  sphere.radius = magnitude(sphere.radius);
  return sphere;
}

template <int D, Lanes V>
inline SphereLanes<D, V> ball_around(const BoxLanes<D, V>& box) {
  SphereLanes<D, V> ball;
  for (int i = 0; i < D; ++i) ball.center[i] = box.center[i];
  ball.radius = Lane<V>::sqrt(fused_dot(box.half, box.half));
  return ball;
}

/// Its radius covers the rounding of its centre.
template <int D, Lanes V>
inline SphereLanes<D, V> ball_between(const V (&from)[D], const V (&to)[D], V extra) {
  SphereLanes<D, V> ball;
  V half[D];
  for (int i = 0; i < D; ++i) {
    half[i] = (to[i] - from[i]) * V(ScalarOf<V>(0.5));
    ball.center[i] = from[i] + half[i];
  }
  ball.radius = multiply_add(sum_abs(ball.center), V(2 * lane_epsilon<V>),
                             Lane<V>::sqrt(fused_dot(half, half)) + extra);
  return ball;
}

template <int D, Lanes V>
inline SphereLanes<D, V> ball_around(const AabbLanes<D, V>& box) {
  return ball_between(box.min, box.max, zero<V>());
}

template <int D, Lanes V>
inline SphereLanes<D, V> ball_around(const CapsuleLanes<D, V>& capsule) {
  return ball_between(capsule.a, capsule.b, magnitude(capsule.radius));
}

/// False only where the two balls are clearly apart.
template <int D, Lanes V>
inline MaskOf<V> may_meet(const SphereLanes<D, V>& a, const SphereLanes<D, V>& b) {
  V offset[D];
  for (int i = 0; i < D; ++i) offset[i] = b.center[i] - a.center[i];
  const V reach = (a.radius + b.radius) * V(1 + 4 * estimate_error<V>);
  return not_above(fused_dot(offset, offset), multiply_add(reach, reach, V(least_square<V>)));
}

}  // namespace choque::simd
