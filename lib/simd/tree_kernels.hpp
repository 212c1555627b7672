#pragma once

#include "simd/kernels.hpp"
#include "simd/shape_lanes.hpp"

/// Traversals of a bounding volume hierarchy whose root is node 0.
namespace choque::simd {

inline constexpr std::size_t tree_stack_size = (node_width - 1) * max_tree_depth + node_width;

template <int D, Lanes V>
inline AabbLanes<D, V> children_of(const TreeNode<D, ScalarOf<V>>& node, std::size_t first) {
  return AabbLanes<D, V>::load([&](int column) {
    return Lane<V>::load((column < D ? node.min[column] : node.max[column - D]) + first);
  });
}

template <int D, Lanes V, std::floating_point T = ScalarOf<V>>
CHOQUE_FLATTEN void tree_overlap(const TreeNode<D, T>* nodes, const T* values,
                                 Hook<bool, std::uint32_t> visit) {
  const auto box = AabbLanes<D, V>::load([&](int column) { return V(values[column]); });
  std::uint32_t stack[tree_stack_size];
  std::size_t depth = 0;
  stack[depth++] = 0;
  while (depth > 0) {
    const std::uint32_t next = stack[--depth];
    if ((next & item_flag) != 0) {
      if (!visit.call(visit.context, next & ~item_flag)) return;
      continue;
    }
    const TreeNode<D, T>& node = nodes[next];
    unsigned bits = 0;
    for (std::size_t first = 0; first < node_width; first += Lane<V>::width) {
      bits |= Lane<V>::bits(overlap(box, children_of<D, V>(node, first))) << first;
    }
    for (bits &= (1U << node.count) - 1; bits != 0; bits &= bits - 1) {
      stack[depth++] = node.child[lowest_bit<V>(bits)];
    }
  }
}

/// Visits items, nearest child first. `measure(node, first, limit, keys)` gives the mask of the
/// children within the limit and stores their keys.
template <int D, Lanes V, std::floating_point T = ScalarOf<V>>
inline void nearest_first(
    const TreeNode<D, T>* nodes, T limit, Hook<T, std::uint32_t, T> visit,
    const std::invocable<const TreeNode<D, T>&, std::size_t, V, T*> auto& measure) {
  struct Pending {
    T key;
    std::uint32_t child;
  };
  Pending stack[tree_stack_size];
  std::size_t depth = 0;
  stack[depth++] = {0, 0};
  while (depth > 0) {
    const Pending next = stack[--depth];
    if (!(next.key <= limit * (1 + 4 * lane_epsilon<V>))) continue;
    if ((next.child & item_flag) != 0) {
      limit = visit.call(visit.context, next.child & ~item_flag, next.key);
      continue;
    }
    const TreeNode<D, T>& node = nodes[next.child];
    T keys[node_width];
    unsigned bits = 0;
    for (std::size_t first = 0; first < node_width; first += Lane<V>::width) {
      bits |= Lane<V>::bits(measure(node, first, V(limit), keys + first)) << first;
    }
    const std::size_t base = depth;
    for (bits &= (1U << node.count) - 1; bits != 0; bits &= bits - 1) {
      const std::uint32_t slot = lowest_bit<V>(bits);
      std::size_t place = depth++;
      for (; place > base && stack[place - 1].key < keys[slot]; --place) {
        stack[place] = stack[place - 1];
      }
      stack[place] = {keys[slot], node.child[slot]};
    }
  }
}

template <int D, Lanes V, std::floating_point T = ScalarOf<V>>
CHOQUE_FLATTEN void tree_cast(const TreeNode<D, T>* nodes, const MovingBox<D, T>& box, T limit,
                              Hook<T, std::uint32_t, T> visit) {
  V leading[D];
  V trailing[D];
  V inverse[D];
  bool backwards[D];
  for (int axis = 0; axis < D; ++axis) {
    backwards[axis] = box.inverse_motion[axis] < 0;
    leading[axis] = V(backwards[axis] ? box.min[axis] : box.max[axis]);
    trailing[axis] = V(backwards[axis] ? box.max[axis] : box.min[axis]);
    inverse[axis] = V(box.inverse_motion[axis]);
  }
  const auto entry_times = [&](const TreeNode<D, T>& node, std::size_t first, V until, T* keys) {
    Passage<V> passage{zero<V>(), until};
    for (int axis = 0; axis < D; ++axis) {
      const V near = Lane<V>::load((backwards[axis] ? node.max[axis] : node.min[axis]) + first);
      const V far = Lane<V>::load((backwards[axis] ? node.min[axis] : node.max[axis]) + first);
      passage.narrow((near - leading[axis]) * inverse[axis],
                     (far - trailing[axis]) * inverse[axis]);
    }
    Lane<V>::store(keys, passage.enter);
    return passage.exists() & below(passage.enter, V(lane_infinity<V>));
  };
  nearest_first<D, V>(nodes, limit, visit, entry_times);
}

template <int D, Lanes V, std::floating_point T = ScalarOf<V>>
CHOQUE_FLATTEN void tree_nearest(const TreeNode<D, T>* nodes, const T* values, T limit,
                                 Hook<T, std::uint32_t, T> visit) {
  const auto box = AabbLanes<D, V>::load([&](int column) { return V(values[column]); });
  const auto distances = [&](const TreeNode<D, T>& node, std::size_t first, V within, T* keys) {
    const AabbLanes<D, V> child = children_of<D, V>(node, first);
    V gap[D];
    for (int axis = 0; axis < D; ++axis) {
      gap[axis] = larger(larger(child.min[axis] - box.max[axis], box.min[axis] - child.max[axis]),
                         zero<V>());
    }
    Lane<V>::store(keys, dot(gap, gap));
    return at_most(dot(gap, gap), within);
  };
  nearest_first<D, V>(nodes, limit, visit, distances);
}

}  // namespace choque::simd
