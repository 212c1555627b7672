#pragma once

#include "simd/tree_kernels.hpp"

/// A ray through a mesh: one call walks the tree and tests whole leaves. Both tests err towards a
/// hit by more than their rounding, so the caller's exact test sees every triangle that matters.
namespace choque::simd {

/// Triangles of a leaf, one in each lane.
template <Lanes V, std::floating_point T = ScalarOf<V>>
class TriangleLanes {
 public:
  TriangleLanes(const TriangleLeaf<T>& leaf, std::size_t first) {
    for (int axis = 0; axis < 3; ++axis) {
      corner_[axis] = Lane<V>::load(leaf.corners[0][axis] + first);
      u_[axis] = Lane<V>::load(leaf.corners[1][axis] + first) - corner_[axis];
      v_[axis] = Lane<V>::load(leaf.corners[2][axis] + first) - corner_[axis];
    }
    cross(u_, v_, normal_);
    size_ = sum_abs(u_) + sum_abs(v_);
  }

  /// One bit for each that a line may pierce: it passes all three edges on one side.
  [[nodiscard]] unsigned pierced_by(const V (&origin)[3], const V (&direction)[3], T pad) const {
    V a[3];
    V turned[3];
    for (int axis = 0; axis < 3; ++axis) a[axis] = corner_[axis] - origin[axis];
    cross(direction, a, turned);
    const V past_u = dot(turned, u_);
    const V past_v = zero<V>() - dot(turned, v_);
    const V past_third = dot(direction, normal_) - past_u - past_v;
    const V doubt = size_ * ((sum_abs(a) + size_) * V(32 * lane_epsilon<V>) + V(8 * pad));
    const V least = smaller(smaller(past_u, past_v), past_third);
    const V most = larger(larger(past_u, past_v), past_third);
    return Lane<V>::bits(at_most(-doubt, least) | at_most(most, doubt));
  }

 private:
  static void cross(const V (&a)[3], const V (&b)[3], V (&out)[3]) {
    for (int i = 0; i < 3; ++i)
      out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
  }

  V corner_[3];
  V u_[3];
  V v_[3];
  V normal_[3];
  V size_;
};

template <Lanes V, std::floating_point T = ScalarOf<V>>
class MeshRayLanes {
 public:
  using Node = TreeNode<3, T>;

  MeshRayLanes() = default;
  explicit MeshRayLanes(const PaddedRay<T>& ray) : pad_(ray.pad) {
    for (int axis = 0; axis < 3; ++axis) {
      const T inverse = 1 / ray.direction[axis];
      const T sides[2] = {ray.origin[axis] + ray.pad, ray.origin[axis] - ray.pad};
      const Sides members[2] = {&Node::min, &Node::max};
      const std::size_t backwards = inverse < 0 ? 1 : 0;
      origin_[axis] = V(ray.origin[axis]);
      direction_[axis] = V(ray.direction[axis]);
      inverse_[axis] = V(inverse);
      leading_[axis] = V(sides[backwards]);
      trailing_[axis] = V(sides[1 - backwards]);
      near_[axis] = members[backwards];
      far_[axis] = members[1 - backwards];
    }
  }

  /// One bit for each child on the ray. `times` get when it enters them.
  unsigned children_on(const Node& node, T limit, T* times) const {
    unsigned bits = 0;
    for (std::size_t first = 0; first < node_width; first += Lane<V>::width) {
      TimeInterval<V> interval{zero<V>(), V(limit)};
      for (int axis = 0; axis < 3; ++axis) {
        interval.narrow(
            (Lane<V>::load((node.*near_[axis])[axis] + first) - leading_[axis]) * inverse_[axis],
            (Lane<V>::load((node.*far_[axis])[axis] + first) - trailing_[axis]) * inverse_[axis]);
      }
      Lane<V>::store(times + first, interval.enter);
      bits |= Lane<V>::bits(at_most(interval.enter, interval.leave * V(late))) << first;
    }
    return bits;
  }

  [[nodiscard]] unsigned triangles_on(const TriangleLeaf<T>& leaf) const {
    unsigned bits = 0;
    for (std::size_t first = 0; first < node_width; first += Lane<V>::width)
      bits |= TriangleLanes<V>(leaf, first).pierced_by(origin_, direction_, pad_) << first;
    return bits;
  }

  /// Covers the rounding of the direction, its inverse and the times.
  static constexpr T late = 1 + 16 * lane_epsilon<V>;

 private:
  using Sides = T (Node::*)[3][node_width];

  V origin_[3];
  V direction_[3];
  V inverse_[3];
  V leading_[3];
  V trailing_[3];
  Sides near_[3];
  Sides far_[3];
  T pad_;
};

/// Calls `confirm(lane)` for each of those lanes of a leaf that holds a triangle of its own.
template <Lanes V>
inline void confirm_lanes(const TriangleLeaf<ScalarOf<V>>& leaf, unsigned bits,
                          const std::invocable<std::uint32_t> auto& confirm) {
  for (; bits != 0; bits &= bits - 1) {
    const std::uint32_t lane = lowest_bit<V>(bits);
    if (lane > 0 && leaf.index[lane] == leaf.index[0]) return;
    confirm(lane);
  }
}

template <std::floating_point T>
struct PendingChild {
  T time;
  std::uint32_t child;
};

/// Where a ray is in the tree. Its stack has room for `tree_stack_size`.
template <Lanes V, std::floating_point T = ScalarOf<V>>
struct RayWalk {
  T limit;
  PendingChild<T>* stack;
  std::size_t depth = 0;
  std::uint32_t next = 0;

  /// Visits one node or leaf, and returns whether any is left. `confirm(leaf, lane)`
  /// gives the new limit.
  bool step(TreeView<3, T> tree, const MeshRayLanes<V>& ray,
            const std::invocable<std::uint32_t, std::uint32_t> auto& confirm) {
    if ((next & item_flag) != 0) {
      const TriangleLeaf<T>& leaf = tree.leaves[next & item_bits];
      confirm_lanes<V>(leaf, ray.triangles_on(leaf),
                       [&](std::uint32_t lane) { limit = confirm(next & item_bits, lane); });
    } else if (descend(tree.nodes[next], ray)) {
      return true;
    }
    do {
      if (depth == 0) return false;
    } while (!(stack[--depth].time <= limit * ray.late));
    next = stack[depth].child;
    return true;
  }

 private:
  bool descend(const TreeNode<3, T>& node, const MeshRayLanes<V>& ray) {
    T times[node_width];
    unsigned bits = ray.children_on(node, limit, times) & ((1U << node.count) - 1);
    if (bits == 0) return false;
    // The nearest is kept out of the stack, which most nodes then need not touch.
    PendingChild<T> nearest{times[lowest_bit<V>(bits)], node.child[lowest_bit<V>(bits)]};
    const std::size_t base = depth;
    for (bits &= bits - 1; bits != 0; bits &= bits - 1) {
      const PendingChild<T> two[2] = {
          nearest, {times[lowest_bit<V>(bits)], node.child[lowest_bit<V>(bits)]}};
      const std::size_t nearer = two[1].time < two[0].time ? 1 : 0;
      nearest = two[nearer];
      std::size_t place = depth++;
      for (; place > base && stack[place - 1].time < two[1 - nearer].time; --place)
        stack[place] = stack[place - 1];
      stack[place] = two[1 - nearer];
    }
    next = nearest.child;
    return true;
  }
};

template <Lanes V, std::floating_point T = ScalarOf<V>>
CHOQUE_FLATTEN void ray_triangles(TreeView<3, T> tree, const PaddedRay<T>& values, T limit,
                                  Hook<T, std::uint32_t, std::uint32_t> confirm) {
  const MeshRayLanes<V> ray(values);
  PendingChild<T> stack[tree_stack_size];
  RayWalk<V> walk{limit, stack};
  while (walk.step(tree, ray, [&](std::uint32_t leaf, std::uint32_t lane) {
    return confirm.call(confirm.context, leaf, lane);
  })) {
  }
}

}  // namespace choque::simd
