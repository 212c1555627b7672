#pragma once

#include "simd/estimate.hpp"

/// `verdict` for each pair of forms: a point or a segment with a radius, and a box.
///
/// Segments use a certificate: a hit is sure if two points that were found are near enough, and a
/// miss is sure if the line between them is a separating axis. So it does not matter how well those
/// points were found.
namespace choque::simd {

template <int D, Lanes V>
inline Verdict<V> verdict(const SphereLanes<D, V>& sphere, const CapsuleLanes<D, V>& capsule) {
  V axis[D];
  V offset[D];
  for (int i = 0; i < D; ++i) {
    axis[i] = capsule.b[i] - capsule.a[i];
    offset[i] = sphere.center[i] - capsule.a[i];
  }
  const V span = fused_dot(axis, axis, V(least_square<V>));
  const V t = within_segment(fused_dot(offset, axis) * quotient(V(ScalarOf<V>(1)), span));
  for (int i = 0; i < D; ++i) offset[i] = subtract_product(offset[i], axis[i], t);
  const V reach = larger(zero<V>(), sphere.radius + capsule.radius);
  const V excess = subtract_product(fused_dot(offset, offset), reach, reach);
  // The square of the distance is off by twice the distance times its own error, which is less.
  const V error = multiply_add(reach, reach, span) * V(estimate_error<V>);
  return {below(excess + error, zero<V>()), not_above(excess, error)};
}

/// The closest points of two segments, as in Ericson's "Real-Time Collision Detection", 5.1.9, with
/// selections for its branches. Without `Fused`, it gives the same bits on every CPU.
template <int D, Lanes V, bool Fused>
struct SegmentPair {
  SegmentPair(const CapsuleLanes<D, V>& a, const CapsuleLanes<D, V>& b) {
    const auto product = [](const V(&x)[D], const V(&y)[D]) {
      return Fused ? fused_dot(x, y) : dot(x, y);
    };
    const auto plus = [](V sum, V x, V y) { return Fused ? multiply_add(x, y, sum) : sum + x * y; };
    const auto minus = [](V sum, V x, V y) {
      return Fused ? subtract_product(sum, x, y) : sum - x * y;
    };
    V u[D];
    V v[D];
    V start[D];
    for (int i = 0; i < D; ++i) {
      u[i] = a.b[i] - a.a[i];
      v[i] = b.b[i] - b.a[i];
      start[i] = b.a[i] - a.a[i];
    }
    const V one(ScalarOf<V>(1));
    const V per_u = quotient(one, product(u, u) + V(least_square<V>));
    const V per_v = quotient(one, product(v, v) + V(least_square<V>));
    const V v_on_u = product(u, v) * per_u;
    const V u_on_v = product(u, v) * per_v;
    const V start_on_u = product(start, u) * per_u;
    const V start_on_v = product(start, v) * per_v;
    // For parallel segments any guess will do: the two projections after it settle the rest.
    const V guess = quotient(minus(start_on_u, v_on_u, start_on_v), minus(one, v_on_u, u_on_v));
    const V t = within_segment(plus(-start_on_v, within_segment(guess), u_on_v));
    const V s = within_segment(plus(start_on_u, t, v_on_u));
    for (int i = 0; i < D; ++i) between[i] = minus(plus(start[i], v[i], t), u[i], s);
    distance = Lane<V>::sqrt(product(between, between) + V(least_square<V>));
    scaled_gap = product(between, start) + smaller(zero<V>(), product(between, v)) -
                 larger(zero<V>(), product(between, u));
    size = sum_abs(u) + sum_abs(v);
  }

  V between[D];  ///< From the first segment to the second.
  V distance;
  V scaled_gap;  ///< Between their shadows on `between`, times its length.
  V size;
};

template <int D, Lanes V>
inline Verdict<V> verdict(const CapsuleLanes<D, V>& a, const CapsuleLanes<D, V>& b) {
  const SegmentPair<D, V, true> pair(a, b);
  const V reach = a.radius + b.radius;
  const V error = (pair.size + magnitude(reach)) * V(estimate_error<V>);
  return {below(pair.distance, reach - error),
          not_above(pair.scaled_gap, (larger(zero<V>(), reach) + error) * pair.distance)};
}

/// Along a segment, the squared distance from a box is a chain of parabolas. This jumps to the
/// bottom of the present one, until every lane has its certificate.
template <int D, Lanes V, AnyBox<D, V> Box>
inline Verdict<V> verdict(const CapsuleLanes<D, V>& capsule, const Box& shape) {
  const BoxFrame<Box> box(shape);
  V start[D];
  V axis[D];
  V span[D];
  box.to_local(capsule.a, start);
  for (int i = 0; i < D; ++i) span[i] = capsule.b[i] - capsule.a[i];
  for (int i = 0; i < D; ++i) axis[i] = box.along(i, span);
  const V radius = larger(zero<V>(), capsule.radius);
  const V error = (sum_abs(axis) + sum_abs(box.half) + radius) * V(estimate_error<V>);

  // The search aims a little inside the box, so that a bare segment can be a sure hit too.
  V inner[D];
  V outside[D];
  V point[D];
  for (int i = 0; i < D; ++i) inner[i] = larger(zero<V>(), box.half[i] - (error + error));
  V t =
      within_segment(-fused_dot(start, axis) * quotient(V(ScalarOf<V>(1)), fused_dot(axis, axis)));
  for (int step = 0;; ++step) {
    V curvature(least_square<V>);
    for (int i = 0; i < D; ++i) {
      point[i] = multiply_add(axis[i], t, start[i]);
      outside[i] = point[i] - larger(-inner[i], smaller(inner[i], point[i]));
      curvature =
          curvature + select(below(inner[i], magnitude(point[i])), axis[i] * axis[i], zero<V>());
    }
    const V slope = fused_dot(outside, axis);
    if (step > 0) {
      V beyond[D];
      V gap = fused_dot(outside, start, smaller(zero<V>(), slope));
      for (int i = 0; i < D; ++i) {
        beyond[i] = larger(zero<V>(), magnitude(point[i]) - (box.half[i] - error));
        gap = subtract_product(gap, magnitude(outside[i]), box.half[i]);
      }
      const V distance = Lane<V>::sqrt(fused_dot(outside, outside, V(least_square<V>)));
      const V length = Lane<V>::sqrt(fused_dot(beyond, beyond));
      const Verdict<V> found{
          at_most(length - radius, zero<V>()) & below(V(least_square<V>), error * error),
          not_above(gap, (radius + error) * distance)};
      if (step == 2 * D || Lane<V>::bits(found.sure) == Lane<V>::bits(found.possible)) return found;
    }
    t = within_segment(t - quotient(slope, curvature));
  }
}

/// How far the single query may move an aligned box, when it rounds that box's corners.
template <int D, Lanes V>
inline V corner_rounding(const AabbLanes<D, V>& box) {
  return sum_abs(box.min) * V(2 * lane_epsilon<V>);
}

template <int D, Lanes V>
inline V corner_rounding(const BoxLanes<D, V>& /*box*/) {
  return zero<V>();
}

/// The separating axis test of Gottschalk, Lin and Manocha ("OBBTree"), in the frame of a. It takes
/// b's axes one at a time, so that few values are live at once.
template <int D, Lanes V, AnyBox<D, V> Box>
inline Verdict<V> verdict(const Box& shape, const BoxLanes<D, V>& b) {
  const BoxFrame<Box> a(shape);
  V size = a.half[0] + b.half[0];
  for (int i = 1; i < D; ++i) size = size + (a.half[i] + b.half[i]);
  const V error = multiply_add(magnitude(size), V(estimate_error<V>),
                               corner_rounding(shape) + V(least_square<V>));

  V offset[D];
  V lean[D][D];   // `lean[j][i]` is the size of b's axis j along a's axis i.
  V edges[D][D];  // The gap across those two axes if b had no width, times the sine between them.
  V widest(-lane_infinity<V>);
  a.to_local(b.center, offset);
  CHOQUE_UNROLL(3)
  for (int j = 0; j < D; ++j) {
    V turn[D];
    for (int i = 0; i < D; ++i) {
      turn[i] = a.along(i, b.axes[j]);
      lean[j][i] = magnitude(turn[i]);
    }
    widest =
        larger(magnitude(fused_dot(offset, turn)) - fused_dot(a.half, lean[j], b.half[j]), widest);
    if (Lane<V>::width == 1 && Lane<V>::bits(below(error, widest)) != 0)
      return {below(widest, error), below(widest, error)};
    for (int i = 0; D == 3 && i < D; ++i) {
      const int i1 = (i + 1) % D;
      const int i2 = (i + 2) % D;
      const V across = magnitude(subtract_product(turn[i1] * offset[i2], turn[i2], offset[i1]));
      const V reach = multiply_add(a.half[i1], lean[j][i2], a.half[i2] * lean[j][i1]);
      // Edges this near to parallel add less than the error to the faces' gaps.
      // `larger` drops a NaN.
      const MaskOf<V> parallel = below(lean[j][i1] + lean[j][i2], V(estimate_error<V> / 4));
      edges[j][i] = Lane<V>::nan_where(parallel, across - reach);
    }
  }

  V sum = zero<V>();  // The faces of a read every number, so this is finite only if they all are.
  CHOQUE_UNROLL(3)
  for (int i = 0; i < D; ++i) {
    V gap = magnitude(offset[i]) - a.half[i];
    for (int j = 0; j < D; ++j) gap = subtract_product(gap, b.half[j], lean[j][i]);
    sum = i == 0 ? gap : sum + gap;
    for (int j = 0; D == 3 && j < D; ++j) {
      const int j1 = (j + 1) % D;
      const int j2 = (j + 2) % D;
      const V rest = subtract_product(edges[j][i], b.half[j1], lean[j2][i]);
      gap = larger(subtract_product(rest, b.half[j2], lean[j1][i]), gap);
    }
    widest = larger(gap, widest);
  }
  widest = multiply_add(sum, zero<V>(), widest);
  return {below(widest + error, zero<V>()), not_above(widest, error)};
}

/// The exact mask if the pair has a formula for one, and otherwise its `Verdict`, in either order.
template <class A, class B>
inline auto exact_or_estimated(const A& a, const B& b) {
  if constexpr (requires { overlap(a, b); }) {
    return overlap(a, b);
  } else if constexpr (requires { verdict(a, b); }) {
    return verdict(a, b);
  } else {
    return verdict(b, a);
  }
}

}  // namespace choque::simd
