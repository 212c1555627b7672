#pragma once

#include "simd/box_lanes.hpp"
#include "simd/kernels.hpp"

/// One pair of boxes. In 3D its 15 axes are tried three at a time, one in each lane, by the
/// formulas that batches of contacts run with one pair in each lane.
namespace choque::simd {

template <class V>
concept HoldsTriples = Lanes<V> && (Lane<V>::width >= 3);

/// The same pair in three lanes, with a's axes rotated so that lane `k` has a's axis `k` first. A
/// test of axis 0 then tests all three. It serves for every axis but the faces of b.
template <HoldsTriples V, std::floating_point T = ScalarOf<V>>
inline BoxPair<3, V> across_axes_of_a(const T* a, const T* b) {
  V axes_a[3];
  V between[3];
  for (int c = 0; c < 3; ++c) {
    axes_a[c] = Lane<V>::triple(a[6 + c], a[9 + c], a[12 + c]);
    between[c] = V(b[c]) - V(a[c]);
  }
  BoxPair<3, V> pair;
  const auto fill = [](V(&rotations)[3], V first) {
    rotations[0] = first;
    for (int i = 1; i < 3; ++i) rotations[i] = Lane<V>::rotated(rotations[i - 1]);
  };
  fill(pair.half_a, Lane<V>::triple(a[3], a[4], a[5]));
  fill(pair.offset, dot(axes_a, between));
  for (int j = 0; j < 3; ++j) {
    const V axis_b[3] = {V(b[6 + 3 * j]), V(b[7 + 3 * j]), V(b[8 + 3 * j])};
    pair.half_b[j] = V(b[3 + j]);
    fill(pair.turn[j], dot(axes_a, axis_b));
  }
  return pair;
}

/// Every axis of a pair, in rows of `D`: the faces of a, the faces of b, and in 3D each edge of b
/// against the edges of a.
template <int D, Lanes V, std::floating_point T = ScalarOf<V>>
class BoxAxes {
 public:
  BoxAxes(const T* a, const T* b) {
    if constexpr (D == 3 && HoldsTriples<V>) {
      const Shadows<V> seen_from_b = across_axes_of_a<V>(b, a).on_face_of_a(0);
      record(across_axes_of_a<V>(a, b), 0, {-seen_from_b.offset, seen_from_b.reach});
    } else {
      const BoxPair<D, T> pair(BoxLanes<D, T>::load([&](int column) { return a[column]; }),
                               BoxLanes<D, T>::load([&](int column) { return b[column]; }));
      for (int i = 0; i < D; ++i) record(pair, i, pair.on_face_of_b(i));
    }
  }

  [[nodiscard]] bool meet() const { return (meeting_ & lanes) == lanes; }

  /// The first of the axes with the least overlap.
  [[nodiscard]] BoxPush<D, T> least() const {
    int best = 0;
    T depth = depths_[0];
    for (int axis = 1; axis < rows * D; ++axis) {
      const int place = axis / D * stride + axis % D;
      best = depths_[place] < depth ? place : best;
      depth = smaller(depths_[place], depth);
    }
    const int row = best / stride;
    const int i = best % stride;
    // Each kind of axis is written down and one is read, since a branch would be mispredicted.
    T directions[3][D] = {};
    directions[0][i] = 1;
    for (int c = 0; c < D; ++c) directions[1][c] = turn_[i * stride + c];
    if constexpr (D == 3) {
      const T* const edge = turn_ + (row + 1) % 3 * stride;
      directions[2][(i + 1) % 3] = -edge[(i + 2) % 3];
      directions[2][(i + 2) % 3] = edge[(i + 1) % 3];
    }
    BoxPush<D, T> push{depth, offsets_[best], {}, row, i};
    for (int c = 0; c < D; ++c) push.axis[c] = directions[row < 2 ? row : 2][c];
    return push;
  }

 private:
  static constexpr int rows = D == 2 ? 2 : 5;
  static constexpr int stride = max_width;
  static constexpr unsigned lanes = D == 3 && HoldsTriples<V> ? 7 : 1;

  template <Lanes W>
  void record(const BoxPair<D, W>& pair, int i, const Shadows<W>& on_face_of_b) {
    const auto put = [&](int row, const Shadows<W>& shadows, W depth) {
      meeting_ &= Lane<W>::bits(shadows.meet());
      Lane<W>::store(depths_ + row * stride + i, depth);
      Lane<W>::store(offsets_ + row * stride + i, shadows.offset);
    };
    put(0, pair.on_face_of_a(i), pair.on_face_of_a(i).overlap());
    put(1, on_face_of_b, on_face_of_b.overlap());
    for (int j = 0; j < D; ++j) {
      Lane<W>::store(turn_ + j * stride + i, pair.turn[j][i]);
      if constexpr (D == 3) {
        const Shadows<W> shadows = pair.on_edges(i, j);
        put(2 + j, shadows, pair.depth_on_edges(i, j, shadows));
      }
    }
  }

  unsigned meeting_ = lanes;
  T depths_[rows * stride];
  T offsets_[rows * stride];
  T turn_[D * stride];
};

/// The compiler drops the depths, which this does not read.
template <int D, Lanes V, std::floating_point T = ScalarOf<V>>
CHOQUE_FLATTEN bool boxes_meet(const T* a, const T* b) {
  return BoxAxes<D, V>(a, b).meet();
}

template <int D, Lanes V, std::floating_point T = ScalarOf<V>>
CHOQUE_FLATTEN bool box_push(const T* a, const T* b, BoxPush<D, T>& push) {
  const BoxAxes<D, V> axes(a, b);
  if (!axes.meet()) return false;
  push = axes.least();
  return true;
}

}  // namespace choque::simd
