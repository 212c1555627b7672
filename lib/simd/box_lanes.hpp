#pragma once

#include "simd/shape_lanes.hpp"

/// The separating axis test for two oriented boxes: 4 axes in 2D, 15 in 3D.
namespace choque::simd {

template <int D, Lanes V>
struct BoxLanes {
  static constexpr int columns = 2 * D + D * D;
  V center[D];
  V half[D];
  V axes[D][D];

  static BoxLanes load(const ColumnSource<V> auto& column) {
    BoxLanes box;
    for (int i = 0; i < D; ++i) {
      box.center[i] = column(i);
      box.half[i] = column(D + i);
      for (int j = 0; j < D; ++j) box.axes[i][j] = column(2 * D + i * D + j);
    }
    return box;
  }
};

/// Two shadows on one axis: how far apart their centres are, and how far apart they could be and
/// still touch. Both are in units of the axis' length.
template <Lanes V>
struct Shadows {
  V offset;
  V reach;

  [[nodiscard]] MaskOf<V> meet() const { return at_most(magnitude(offset), reach); }
  [[nodiscard]] V overlap() const { return reach - magnitude(offset); }
};

/// Box b as seen from box a, in whose frame a's axes are x, y and z.
template <int D, Lanes V>
struct BoxPair {
  V half_a[D];
  V half_b[D];
  V offset[D];
  V offset_along_b[D];
  V turn[D][D];  ///< `turn[j]` is b's axis j.

  BoxPair() = default;

  BoxPair(const BoxLanes<D, V>& a, const BoxLanes<D, V>& b) {
    V between[D];
    for (int i = 0; i < D; ++i) between[i] = b.center[i] - a.center[i];
    for (int i = 0; i < D; ++i) {
      half_a[i] = a.half[i];
      half_b[i] = b.half[i];
      offset[i] = dot(a.axes[i], between);
      offset_along_b[i] = dot(b.axes[i], between);
      for (int j = 0; j < D; ++j) turn[j][i] = dot(a.axes[i], b.axes[j]);
    }
  }

  // [box-face-axes]
  [[nodiscard]] Shadows<V> on_face_of_a(int i) const {
    V reach = half_a[i];
    for (int j = 0; j < D; ++j) reach = reach + half_b[j] * magnitude(turn[j][i]);
    return {offset[i], reach};
  }

  [[nodiscard]] Shadows<V> on_face_of_b(int j) const {
    V reach = half_b[j];
    for (int i = 0; i < D; ++i) reach = reach + half_a[i] * magnitude(turn[j][i]);
    return {offset_along_b[j], reach};
  }
  // [box-face-axes]

  /// On the cross product of a's axis `i` and b's axis `j`.
  ///
  /// Textbooks read b's reach from `turn`, which is right for an exact rotation. For nearly
  /// parallel edges the axis is shorter than the rounding in `turn`, so here b's other two axes are
  /// really projected: the error then shrinks with the axis.
  [[nodiscard]] Shadows<V> on_edges(int i, int j) const
    requires(D == 3)
  {
    const int i1 = (i + 1) % 3;
    const int i2 = (i + 2) % 3;
    const int j1 = (j + 1) % 3;
    const int j2 = (j + 2) % 3;
    // On a very short axis the products underflow. This floor keeps it from separating the boxes.
    const V floor(lane_epsilon<V> * lane_epsilon<V>);
    const auto spread = [&](int p, int q) {
      return magnitude(turn[p][i1] * turn[q][i2] - turn[p][i2] * turn[q][i1]) + floor;
    };
    const V reach_a = half_a[i1] * magnitude(turn[j][i2]) + half_a[i2] * magnitude(turn[j][i1]);
    const V reach_b = half_b[j1] * spread(j, j1) + half_b[j2] * spread(j2, j);
    return {turn[j][i1] * offset[i2] - turn[j][i2] * offset[i1], reach_a + reach_b};
  }

  /// The overlap of those shadows as a length. Edges that are parallel give no
  /// axis, and so infinity.
  [[nodiscard]] V depth_on_edges(int i, int j, const Shadows<V>& shadows) const
    requires(D == 3)
  {
    const V u = turn[j][(i + 1) % 3];
    const V v = turn[j][(i + 2) % 3];
    return select(below(V(lane_epsilon<V> * lane_epsilon<V>), u * u + v * v),
                  quotient(shadows.overlap(), Lane<V>::sqrt(u * u + v * v)), V(lane_infinity<V>));
  }
};

template <int D, Lanes V>
inline MaskOf<V> overlap(const PointLanes<D, V>& point, const BoxLanes<D, V>& box) {
  V offset[D];
  for (int i = 0; i < D; ++i) offset[i] = point.at[i] - box.center[i];
  MaskOf<V> inside = at_most(magnitude(dot(box.axes[0], offset)), box.half[0]);
  for (int i = 1; i < D; ++i) {
    inside = inside & at_most(magnitude(dot(box.axes[i], offset)), box.half[i]);
  }
  return inside;
}

template <int D, Lanes V>
inline MaskOf<V> overlap(const SphereLanes<D, V>& sphere, const BoxLanes<D, V>& box) {
  V offset[D];
  V outside[D];
  for (int i = 0; i < D; ++i) offset[i] = sphere.center[i] - box.center[i];
  for (int i = 0; i < D; ++i)
    outside[i] = larger(zero<V>(), difference(magnitude(dot(box.axes[i], offset)), box.half[i]));
  return at_most(dot(outside, outside), sphere.radius * sphere.radius);
}

template <int D, Lanes V>
inline MaskOf<V> overlap(const BoxLanes<D, V>& box, const SphereLanes<D, V>& sphere) {
  return overlap(sphere, box);
}

}  // namespace choque::simd
