#pragma once

#include "simd/tree_kernels.hpp"

/// A ray through a mesh: one call walks the tree and tests whole leaves. Both tests err towards a
/// hit by more than their rounding, so the caller's exact test sees every triangle that matters.
namespace choque::simd {

template <Lanes V, std::floating_point T = ScalarOf<V>>
class MeshRayLanes {
 public:
  using Node = TreeNode<3, T>;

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
      Passage<V> passage{zero<V>(), V(limit)};
      for (int axis = 0; axis < 3; ++axis) {
        passage.narrow(
            (Lane<V>::load((node.*near_[axis])[axis] + first) - leading_[axis]) * inverse_[axis],
            (Lane<V>::load((node.*far_[axis])[axis] + first) - trailing_[axis]) * inverse_[axis]);
      }
      Lane<V>::store(times + first, passage.enter);
      bits |= Lane<V>::bits(at_most(passage.enter, passage.leave * V(late))) << first;
    }
    return bits;
  }

  /// One bit for each triangle that the ray's line may pierce: it passes all three edges on one
  /// side.
  [[nodiscard]] unsigned triangles_on(const TriangleLeaf<T>& leaf) const {
    unsigned bits = 0;
    for (std::size_t first = 0; first < node_width; first += Lane<V>::width) {
      V a[3];
      V u[3];
      V v[3];
      for (int axis = 0; axis < 3; ++axis) {
        const V corner = Lane<V>::load(leaf.corners[0][axis] + first);
        a[axis] = corner - origin_[axis];
        u[axis] = Lane<V>::load(leaf.corners[1][axis] + first) - corner;
        v[axis] = Lane<V>::load(leaf.corners[2][axis] + first) - corner;
      }
      V turned[3];
      V normal[3];
      for (int i = 0; i < 3; ++i) {
        turned[i] =
            direction_[(i + 1) % 3] * a[(i + 2) % 3] - direction_[(i + 2) % 3] * a[(i + 1) % 3];
        normal[i] = u[(i + 1) % 3] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[(i + 1) % 3];
      }
      const V past_u = dot(turned, u);
      const V past_v = zero<V>() - dot(turned, v);
      const V past_third = dot(direction_, normal) - past_u - past_v;
      const V size = sum_abs(u) + sum_abs(v);
      const V doubt = size * ((sum_abs(a) + size) * V(32 * lane_epsilon<V>) + V(8 * pad_));
      const V least = smaller(smaller(past_u, past_v), past_third);
      const V most = larger(larger(past_u, past_v), past_third);
      bits |= Lane<V>::bits(at_most(-doubt, least) | at_most(most, doubt)) << first;
    }
    return bits;
  }

  /// Covers the rounding of the direction, its inverse and the times.
  static constexpr T late = 1 + 16 * lane_epsilon<V>;

 private:
  using Sides = T (Node::*)[3][node_width];

  static V sum_abs(const V (&v)[3]) { return magnitude(v[0]) + magnitude(v[1]) + magnitude(v[2]); }

  V origin_[3];
  V direction_[3];
  V inverse_[3];
  V leading_[3];
  V trailing_[3];
  Sides near_[3];
  Sides far_[3];
  T pad_;
};

template <Lanes V, std::floating_point T = ScalarOf<V>>
CHOQUE_FLATTEN void ray_triangles(TreeView<3, T> tree, const PaddedRay<T>& values, T limit,
                                  Hook<T, std::uint32_t, std::uint32_t> confirm) {
  struct Pending {
    T time;
    std::uint32_t child;
  };
  const MeshRayLanes<V> ray(values);
  Pending stack[tree_stack_size];
  std::size_t depth = 0;
  std::uint32_t next = 0;
  while (true) {
    if ((next & item_flag) != 0) {
      const TriangleLeaf<T>& leaf = tree.leaves[next & item_bits];
      for (unsigned bits = ray.triangles_on(leaf); bits != 0; bits &= bits - 1) {
        const std::uint32_t lane = lowest_bit<V>(bits);
        if (lane > 0 && leaf.index[lane] == leaf.index[0]) break;
        limit = confirm.call(confirm.context, next & item_bits, lane);
      }
    } else {
      const TreeNode<3, T>& node = tree.nodes[next];
      T times[node_width];
      if (unsigned bits = ray.children_on(node, limit, times) & ((1U << node.count) - 1);
          bits != 0) {
        // The nearest is kept out of the stack, which most nodes then need not touch.
        Pending nearest{times[lowest_bit<V>(bits)], node.child[lowest_bit<V>(bits)]};
        const std::size_t base = depth;
        for (bits &= bits - 1; bits != 0; bits &= bits - 1) {
          const Pending two[2] = {nearest,
                                  {times[lowest_bit<V>(bits)], node.child[lowest_bit<V>(bits)]}};
          const std::size_t nearer = two[1].time < two[0].time ? 1 : 0;
          nearest = two[nearer];
          std::size_t place = depth++;
          for (; place > base && stack[place - 1].time < two[1 - nearer].time; --place)
            stack[place] = stack[place - 1];
          stack[place] = two[1 - nearer];
        }
        next = nearest.child;
        continue;
      }
    }
    do {
      if (depth == 0) return;
    } while (!(stack[--depth].time <= limit * ray.late));
    next = stack[depth].child;
  }
}

}  // namespace choque::simd
