#pragma once

#include "simd/batch_kernels.hpp"

/// The contacts of pairs that are known to overlap. Their numbers reach the user, so nothing here
/// is fused. A lane that barely touches, or whose normal is uncertain, is left to the single query.
namespace choque::simd {

template <int D, Lanes V>
struct ContactLanes {
  V normal[D];
  V depth;
  MaskOf<V> sure;
};

/// For two shapes that are a radius around what is `between` apart. That vector is a difference of
/// terms as large as `size`, so it gives a direction only if it is not much shorter.
template <int D, Lanes V>
inline ContactLanes<D, V> round_contact(const V (&between)[D], V distance, V reach, V size) {
  constexpr ScalarOf<V> shortest_share = ScalarOf<V>(1) / 32;
  ContactLanes<D, V> contact;
  const V inverse = quotient(V(ScalarOf<V>(1)), distance);
  for (int i = 0; i < D; ++i) contact.normal[i] = between[i] * inverse;
  contact.depth = reach - distance;
  contact.sure = below((size + reach) * V(estimate_error<V>), contact.depth) &
                 below(size * V(shortest_share), distance) &
                 below(V(least_square<V> / lane_epsilon<V>), distance * distance) &
                 below(contact.depth, V(lane_infinity<V>));
  return contact;
}

template <int D, Lanes V>
inline ContactLanes<D, V> contact(const SphereLanes<D, V>& a, const SphereLanes<D, V>& b) {
  V between[D];
  for (int i = 0; i < D; ++i) between[i] = b.center[i] - a.center[i];
  return round_contact(between, Lane<V>::sqrt(dot(between, between)), a.radius + b.radius,
                       zero<V>());
}

template <int D, Lanes V>
inline ContactLanes<D, V> contact(const SphereLanes<D, V>& sphere,
                                  const CapsuleLanes<D, V>& capsule) {
  V axis[D];
  V between[D];
  for (int i = 0; i < D; ++i) {
    axis[i] = capsule.b[i] - capsule.a[i];
    between[i] = capsule.a[i] - sphere.center[i];
  }
  const V t = within_segment(quotient(-dot(between, axis), dot(axis, axis)));
  for (int i = 0; i < D; ++i) between[i] = between[i] + axis[i] * t;
  return round_contact(between, Lane<V>::sqrt(dot(between, between)),
                       sphere.radius + capsule.radius, sum_abs(axis));
}

template <int D, Lanes V>
inline ContactLanes<D, V> contact(const CapsuleLanes<D, V>& a, const CapsuleLanes<D, V>& b) {
  const SegmentPair<D, V, false> pair(a, b);
  ContactLanes<D, V> found = round_contact(pair.between, pair.distance, a.radius + b.radius,
                                           pair.size * V(ScalarOf<V>(0.5)));
  // Nearly parallel segments can hide their closest points. The gap on the normal then falls short.
  const V shortfall = (pair.size + pair.distance) * V(estimate_error<V> / 4);
  found.sure = found.sure & below((pair.distance - shortfall) * pair.distance, pair.scaled_gap);
  return found;
}

template <int D, Lanes V, AnyBox<D, V> Box>
inline ContactLanes<D, V> contact(const SphereLanes<D, V>& sphere, const Box& shape) {
  const BoxFrame<Box, false> box(shape);
  V inwards[D];
  V between[D];
  box.to_local(sphere.center, inwards);
  for (int i = 0; i < D; ++i)
    inwards[i] = larger(-box.half[i], smaller(box.half[i], inwards[i])) - inwards[i];
  for (int i = 0; i < D; ++i) between[i] = box.to_world(i, inwards);
  return round_contact(between, Lane<V>::sqrt(dot(between, between)), sphere.radius,
                       sum_abs(box.half));
}

/// The axes, their order and their formulas are the single query's, so ties go the same way.
template <int D, Lanes V>
inline ContactLanes<D, V> contact(const BoxLanes<D, V>& a, const BoxLanes<D, V>& b) {
  const BoxPair<D, V> pair(a, b);
  V least(lane_infinity<V>);
  V axis[D];
  for (V& part : axis) part = zero<V>();
  const auto offer = [&](V depth, const auto& part_of_axis) {
    const MaskOf<V> better = below(depth, least);
    least = smaller(depth, least);
    for (int c = 0; c < D; ++c) axis[c] = select(better, part_of_axis(c), axis[c]);
  };
  for (int i = 0; i < D; ++i) {
    offer(pair.on_face_of_a(i).overlap(), [&](int c) { return V(ScalarOf<V>(c == i)); });
  }
  for (int j = 0; j < D; ++j) {
    offer(pair.on_face_of_b(j).overlap(), [&](int c) { return pair.turn[j][c]; });
  }
  if constexpr (D == 3) {
    const auto offer_edges = [&](int i, int j) {
      offer(pair.depth_on_edges(i, j, pair.on_edges(i, j)), [&](int c) {
        return c == i             ? zero<V>()
               : c == (i + 1) % 3 ? -pair.turn[j][(i + 2) % 3]
                                  : pair.turn[j][(i + 1) % 3];
      });
    };
    const auto offer_row = [&](int j) {
      offer_edges(0, j);
      offer_edges(1, j);
      offer_edges(2, j);
    };
    offer_row(0);
    offer_row(1);
    offer_row(2);
  }
  ContactLanes<D, V> found;
  const BoxFrame<BoxLanes<D, V>, false> frame(a);
  for (int c = 0; c < D; ++c) found.normal[c] = frame.to_world(c, axis);
  const V offset = dot(axis, pair.offset);
  const V one(ScalarOf<V>(1));
  const V scale = quotient(select(below(offset, zero<V>()), -one, one),
                           Lane<V>::sqrt(dot(found.normal, found.normal)));
  for (V& part : found.normal) part = part * scale;
  found.depth = least;
  found.sure = below(sum_abs(pair.offset) * V(estimate_error<V>), magnitude(offset)) &
               below(least, V(lane_infinity<V>));
  return found;
}

template <int D, Lanes V, class A, class B, std::floating_point T = ScalarOf<V>>
CHOQUE_FLATTEN unsigned group_contacts(const T* const* a, std::size_t first_a, const T* const* b,
                                       std::size_t first_b, GroupContacts<D, T>& out) {
  return bits_of_group<V>(0, [&](std::size_t lane) {
    const ContactLanes<D, V> found =
        contact(A::load([&](int i) { return Lane<V>::load(a[i] + first_a + lane); }),
                B::load([&](int i) { return Lane<V>::load(b[i] + first_b + lane); }));
    for (int i = 0; i < D; ++i) Lane<V>::store(out.normal[i] + lane, found.normal[i]);
    Lane<V>::store(out.depth + lane, found.depth);
    return found.sure;
  });
}

}  // namespace choque::simd
