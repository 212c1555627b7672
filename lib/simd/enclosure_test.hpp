#pragma once

#include "simd/plane_tests.hpp"

/// A batch against a shape that has no kernel, through its `Enclosure`.
namespace choque::simd {

/// Each of these moves `point` to the nearest point of a shape.
template <int D, Lanes V>
inline void move_into(const SphereLanes<D, V>& sphere, V (&point)[D]) {
  for (int i = 0; i < D; ++i) point[i] = point[i] - sphere.center[i];
  const V t = within_segment(
      quotient(sphere.radius, Lane<V>::sqrt(fused_dot(point, point, V(least_square<V>)))));
  for (int i = 0; i < D; ++i) point[i] = multiply_add(point[i], t, sphere.center[i]);
}

template <int D, Lanes V>
inline void move_into(const CapsuleLanes<D, V>& capsule, V (&point)[D]) {
  V axis[D];
  SphereLanes<D, V> ball;
  for (int i = 0; i < D; ++i) {
    axis[i] = capsule.b[i] - capsule.a[i];
    ball.center[i] = point[i] - capsule.a[i];
  }
  const V t = within_segment(quotient(fused_dot(ball.center, axis), fused_dot(axis, axis)));
  for (int i = 0; i < D; ++i) ball.center[i] = multiply_add(axis[i], t, capsule.a[i]);
  ball.radius = capsule.radius;
  move_into(ball, point);
}

template <int D, Lanes V>
inline void move_into(const AabbLanes<D, V>& box, V (&point)[D]) {
  for (int i = 0; i < D; ++i) point[i] = smaller(larger(point[i], box.min[i]), box.max[i]);
}

template <int D, Lanes V>
inline void move_into(const BoxLanes<D, V>& box, V (&point)[D]) {
  const BoxFrame<BoxLanes<D, V>> frame(box);
  V local[D];
  frame.to_local(point, local);
  for (int i = 0; i < D; ++i) local[i] = larger(-box.half[i], smaller(box.half[i], local[i]));
  for (int i = 0; i < D; ++i) point[i] = box.center[i] + frame.to_world(i, local);
}

/// An element misses the shape if it is outside its ball or one of its planes. It hits if its point
/// that is nearest to the centre is well inside. The single query takes the rest.
template <int D, Lanes V, class Shape>
struct EnclosureTest {
  using T = ScalarOf<V>;
  static constexpr bool has_bounds = true;

  EnclosureTest(const void* query, const T* const* columns)
      : enclosure(*static_cast<const Enclosure<D, T>*>(query)),
        few(enclosure.ball),
        many(columns) {}

  [[nodiscard]] MaskOf<V> bounds_meet(std::size_t first) const {
    return may_meet(few.at(first), ball_around(many.at(first)));
  }

  [[nodiscard]] Verdict<V> operator()(std::size_t first) const {
    const Shape shape = many.at(first);
    SphereLanes<D, V> probe = few.at(first);
    move_into(shape, probe.center);
    V height(-lane_infinity<V>);
    V probe_height(-lane_infinity<V>);
    for (std::size_t i = 0; i < enclosure.plane_count; ++i) {
      const PlaneLanes<D, V> plane(enclosure.planes[i]);
      height = larger(plane.height_of(shape), height);
      probe_height = larger(plane.height_of(probe.center), probe_height);
    }
    for (int i = 0; i < D; ++i) probe.center[i] = probe.center[i] - few.at(first).center[i];
    const V from_center = Lane<V>::sqrt(fused_dot(probe.center, probe.center, V(least_square<V>)));
    const V error = height_error(shape);
    const MaskOf<V> in_ball = below(from_center + error, V(enclosure.inner_radius));
    const MaskOf<V> in_planes =
        below(probe_height + error, V(-enclosure.inner_depth)) & below(from_center, probe.radius);
    const MaskOf<V> possible = not_above(height, error) & bounds_meet(first);
    return {(in_ball | in_planes) & possible, possible};
  }

  const Enclosure<D, T>& enclosure;
  RepeatReader<V, SphereLanes<D, V>> few;
  ColumnReader<V, Shape> many;
};

}  // namespace choque::simd
