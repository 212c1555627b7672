#pragma once

#include "simd/tree_kernels.hpp"

/// A convex piece through a mesh: SAT with a span of time, on a whole leaf at once. Every shadow is
/// a real projection, widened by more than its rounding, so no triangle that matters is dropped.
namespace choque::simd {

template <Lanes V, bool Moves, std::floating_point T = ScalarOf<V>>
class VolumeAxes {
 public:
  VolumeAxes(const BoundingVolume<T>& volume, const TriangleLeaf<T>& leaf, std::size_t first)
      : volume_(volume) {
    V size = zero<V>();
    for (int axis = 0; axis < 3; ++axis) {
      direction_[axis] = V(volume.direction[axis]);
      for (int i = 0; i < 3; ++i) {
        corners_[i][axis] = Lane<V>::load(leaf.corners[i][axis] + first) - V(volume.center[axis]);
        size = larger(size, magnitude(corners_[i][axis]));
        halves_[i][axis] = V(volume.half_axes[i][axis]);
      }
      for (int i = 0; i < 3; ++i) edges_[i][axis] = corners_[(i + 1) % 3][axis] - corners_[i][axis];
    }
    radius_ = V(volume.radius) + size * V(32 * lane_epsilon<V>);
  }

  /// Tries each axis in turn, and returns as soon as every lane has been ruled out.
  void narrow(TimeInterval<V>& interval) const {
    V normal[3];
    cross(edges_[0], edges_[1], normal);
    if (!narrow(normal, interval)) return;
    if (volume_.axis_count == 3) {
      for (const auto& half : halves_) narrow(half, interval);
    } else {
      towards_edges(normal, interval);
    }
    for (int i = 0; i < volume_.axis_count && Lane<V>::bits(interval.exists()) != 0; ++i)
      across_edges(halves_[i], interval);
  }

 private:
  static void cross(const V (&a)[3], const V (&b)[3], V (&out)[3]) {
    for (int i = 0; i < 3; ++i)
      out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
  }

  /// More axes, for a sphere or a capsule: from its end that is nearer to the triangle's plane to
  /// the nearest point of each edge, at the start of the span. For a moving piece, each axis
  /// advances that start like a step of Newton's method.
  void towards_edges(const V (&normal)[3], TimeInterval<V>& interval) const {
    V start[3];
    for (int k = 0; k < 3; ++k) start[k] = corners_[0][k] - direction_[k] * interval.enter;
    const V end = select(below(dot(start, normal), zero<V>()), V(T(-1)), V(T(1))) *
                  select(below(dot(halves_[0], normal), zero<V>()), V(T(-1)), V(T(1)));
    const V time = interval.enter;
    for (int i = 0; i < 3; ++i) {
      V axis[3];
      for (int k = 0; k < 3; ++k)
        axis[k] = corners_[i][k] - direction_[k] * time - halves_[0][k] * end;
      const V share = quotient(zero<V>() - dot(axis, edges_[i]), dot(edges_[i], edges_[i]));
      for (int k = 0; k < 3; ++k)
        axis[k] = axis[k] + edges_[i][k] * smaller(larger(share, zero<V>()), V(T(1)));
      narrow(axis, interval);
    }
  }

  void across_edges(const V (&other)[3], TimeInterval<V>& interval) const {
    for (const auto& edge : edges_) {
      V axis[3];
      cross(edge, other, axis);
      narrow(axis, interval);
    }
  }

  /// An axis whose squared length overflows or underflows separates nothing.
  bool narrow(const V (&axis)[3], TimeInterval<V>& interval) const {
    constexpr T least_square = std::numeric_limits<T>::min() / lane_epsilon<V>;
    const V square = dot(axis, axis);
    V reach = select(below(V(least_square), square), radius_ * Lane<V>::sqrt(square),
                     V(lane_infinity<V>));
    for (int i = 0; i < volume_.axis_count; ++i) reach = reach + magnitude(dot(axis, halves_[i]));
    const V a = dot(axis, corners_[0]);
    const V b = dot(axis, corners_[1]);
    const V c = dot(axis, corners_[2]);
    const V low = smaller(smaller(a, b), c) - reach;
    const V high = larger(larger(a, b), c) + reach;
    if constexpr (Moves) {
      const V pace = quotient(V(T(1)), dot(axis, direction_));
      const MaskOf<V> backwards = below(pace, zero<V>());
      interval.narrow(select(backwards, high, low) * pace, select(backwards, low, high) * pace);
    } else {
      // At rest the span starts as the instant 0, which every shadow must hold.
      interval.narrow(low, high);
    }
    return Lane<V>::bits(interval.exists()) != 0;
  }

  const BoundingVolume<T>& volume_;
  V corners_[3][3];
  V edges_[3][3];
  V halves_[3][3];
  V direction_[3];
  V radius_;
};

template <Lanes V, std::floating_point T = ScalarOf<V>>
CHOQUE_FLATTEN void piece_triangles(TreeView<3, T> tree, const MovingBox<3, T>& box,
                                    const BoundingVolume<T>& volume, T limit,
                                    Hook<T, std::uint32_t, T> visit) {
  cast_box<3, V>(
      tree, box, limit, visit,
      [&](std::uint32_t child, std::size_t first, TimeInterval<V>& interval) {
        if ((child & item_flag) != 0 && Lane<V>::bits(interval.exists()) != 0)
          VolumeAxes<V, true>(volume, tree.leaves[child & item_bits], first).narrow(interval);
      });
}

template <Lanes V, std::floating_point T = ScalarOf<V>>
CHOQUE_FLATTEN unsigned leaf_touched(const TriangleLeaf<T>& leaf, const BoundingVolume<T>& volume) {
  unsigned bits = 0;
  for (std::size_t first = 0; first < node_width; first += Lane<V>::width) {
    TimeInterval<V> interval{zero<V>(), zero<V>()};
    VolumeAxes<V, false>(volume, leaf, first).narrow(interval);
    bits |= Lane<V>::bits(interval.exists()) << first;
  }
  return bits;
}

template <Lanes V, std::floating_point T = ScalarOf<V>>
CHOQUE_FLATTEN unsigned leaf_swept(const TriangleLeaf<T>& leaf, const BoundingVolume<T>& volume,
                                   T limit, T* times) {
  unsigned bits = 0;
  for (std::size_t first = 0; first < node_width; first += Lane<V>::width) {
    TimeInterval<V> interval{zero<V>(), V(limit)};
    VolumeAxes<V, true>(volume, leaf, first).narrow(interval);
    Lane<V>::store(times + first, interval.enter);
    bits |= Lane<V>::bits(interval.exists()) << first;
  }
  return bits;
}

/// One bit for each triangle of a leaf that a piece at rest may touch.
template <Lanes V, std::floating_point T = ScalarOf<V>>
inline unsigned lanes_touched(const TriangleLeaf<T>& leaf, const AabbLanes<3, V>& box,
                              const BoundingVolume<T>& volume) {
  unsigned bits = 0;
  for (std::size_t first = 0; first < node_width; first += Lane<V>::width) {
    TimeInterval<V> interval{zero<V>(), zero<V>()};
    for (int axis = 0; axis < 3; ++axis) {
      const auto corner = [&](int i) { return Lane<V>::load(leaf.corners[i][axis] + first); };
      interval.narrow(smaller(smaller(corner(0), corner(1)), corner(2)) - box.max[axis],
                      larger(larger(corner(0), corner(1)), corner(2)) - box.min[axis]);
    }
    if (Lane<V>::bits(interval.exists()) != 0)
      VolumeAxes<V, false>(volume, leaf, first).narrow(interval);
    bits |= Lane<V>::bits(interval.exists()) << first;
  }
  return bits & ((1U << count_of<V>(leaf)) - 1);
}

/// Lists leaves before it reads any, so that the waits for their memory overlap.
template <Lanes V, std::floating_point T = ScalarOf<V>>
CHOQUE_FLATTEN void touching_triangles(TreeView<3, T> tree, const T* values,
                                       const BoundingVolume<T>& volume, SlotData extras,
                                       Hook<bool, std::uint32_t> visit) {
  constexpr std::size_t batch = 4 * node_width;
  const auto box = AabbLanes<3, V>::load([&](int column) { return V(values[column]); });
  std::uint32_t stack[tree_stack_size];
  std::size_t depth = 0;
  stack[depth++] = 0;
  while (depth > 0) {
    std::uint32_t leaves[batch];
    std::size_t count = 0;
    while (depth > 0 && count + node_width <= batch) {
      const TreeNode<3, T>& node = tree.nodes[stack[--depth]];
      unsigned bits = 0;
      for (std::size_t first = 0; first < node_width; first += Lane<V>::width)
        bits |= Lane<V>::bits(overlap(box, children_of<3, V>(node, first))) << first;
      for (bits &= (1U << node.count) - 1; bits != 0; bits &= bits - 1) {
        const std::uint32_t child = node.child[lowest_bit<V>(bits)];
        prefetch_child<3, V>(tree, child);
        ((child & item_flag) != 0 ? leaves[count++] : stack[depth++]) = child & item_bits;
      }
    }
    unsigned touched[batch];
    for (std::size_t i = 0; i < count; ++i) {
      touched[i] = lanes_touched<V>(tree.leaves[leaves[i]], box, volume);
      prefetch_bytes<V>(
          static_cast<const char*>(extras.start) + leaves[i] * node_width * extras.size,
          touched[i] != 0 ? node_width * extras.size : 0);
    }
    for (std::size_t i = 0; i < count; ++i) {
      for (unsigned bits = touched[i]; bits != 0; bits &= bits - 1) {
        if (!visit.call(visit.context, leaves[i] * std::uint32_t{node_width} + lowest_bit<V>(bits)))
          return;
      }
    }
  }
}

}  // namespace choque::simd
