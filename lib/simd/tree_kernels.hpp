#pragma once

#include "simd/kernels.hpp"
#include "simd/shape_lanes.hpp"

/// Traversals of a bounding volume hierarchy whose root is node 0.
namespace choque::simd {

inline constexpr std::size_t tree_stack_size = (node_width - 1) * (max_tree_depth + 1) + node_width;

template <int D, Lanes V>
inline AabbLanes<D, V> children_of(const TreeNode<D, ScalarOf<V>>& node, std::size_t first) {
  return AabbLanes<D, V>::load([&](int column) {
    return Lane<V>::load((column < D ? node.min[column] : node.max[column - D]) + first);
  });
}

/// The lanes of a leaf that hold a triangle of their own.
template <Lanes V>
inline std::uint32_t count_of(const TriangleLeaf<ScalarOf<V>>& leaf) {
  std::uint32_t count = 1;
  for (std::size_t lane = 1; lane < node_width; ++lane)
    count += leaf.index[lane] != leaf.index[0] ? 1 : 0;
  return count;
}

template <int D, Lanes V, std::floating_point T = ScalarOf<V>>
CHOQUE_FLATTEN void open_leaf(const TriangleLeaf<T>* leaves, std::uint32_t index,
                              TreeNode<D, T>& out) {
  const TriangleLeaf<T>& leaf = leaves[index];
  for (int axis = 0; axis < D; ++axis) {
    for (std::size_t first = 0; first < node_width; first += Lane<V>::width) {
      const auto corner = [&](int i) { return Lane<V>::load(leaf.corners[i][axis] + first); };
      Lane<V>::store(out.min[axis] + first, smaller(smaller(corner(0), corner(1)), corner(2)));
      Lane<V>::store(out.max[axis] + first, larger(larger(corner(0), corner(1)), corner(2)));
    }
  }
  for (std::uint32_t lane = 0; lane < node_width; ++lane)
    out.child[lane] = (index * std::uint32_t{node_width} + lane) | item_flag | triangle_flag;
  out.count = count_of<V>(leaf);
}

/// The node that a child stands for, or null if it is an item to visit. A leaf
/// is opened into `room`.
template <int D, Lanes V, std::floating_point T = ScalarOf<V>>
inline const TreeNode<D, T>* node_of(TreeView<D, T> tree, std::uint32_t child,
                                     TreeNode<D, T>& room) {
  if ((child & item_flag) == 0) return tree.nodes + child;
  if (D == 2 || tree.leaves == nullptr || (child & triangle_flag) != 0) return nullptr;
  open_leaf<D, V>(tree.leaves, child & ~item_flag, room);
  return &room;
}

template <int D, Lanes V, std::floating_point T = ScalarOf<V>>
inline const LayeredNode<D, T>* node_of(PagedView<D, T> tree, std::uint32_t child,
                                        TreeNode<D, T>& /*room*/) {
  if ((child & item_flag) != 0) return nullptr;
  return tree.pages[child / nodes_per_page] + child % nodes_per_page;
}

template <int D, Lanes V, std::floating_point T = ScalarOf<V>>
inline void prefetch_child(PagedView<D, T> tree, std::uint32_t child) {
  if ((child & item_flag) == 0)
    prefetch_bytes<V>(tree.pages[child / nodes_per_page] + child % nodes_per_page,
                      sizeof(TreeNode<D, T>));
}

template <class View, int D, class T>
concept AnyTreeView = std::same_as<View, TreeView<D, T>> || std::same_as<View, PagedView<D, T>>;

/// A large mesh is not in the cache. Asking for all the children at once overlaps the waits.
template <int D, Lanes V, std::floating_point T = ScalarOf<V>>
inline void prefetch_child(TreeView<D, T> tree, std::uint32_t child) {
  if ((child & item_flag) == 0) {
    prefetch_bytes<V>(tree.nodes + child, sizeof(TreeNode<D, T>));
  } else if (D == 3 && tree.leaves != nullptr && (child & triangle_flag) == 0) {
    prefetch_bytes<V>(tree.leaves + (child & item_bits), sizeof(TriangleLeaf<T>));
  }
}

template <int D, Lanes V, std::floating_point T = ScalarOf<V>>
CHOQUE_FLATTEN void tree_overlap(TreeView<D, T> tree, const T* values,
                                 Hook<bool, std::uint32_t> visit) {
  const auto box = AabbLanes<D, V>::load([&](int column) { return V(values[column]); });
  std::uint32_t stack[tree_stack_size];
  std::size_t depth = 0;
  stack[depth++] = 0;
  while (depth > 0) {
    const std::uint32_t next = stack[--depth];
    TreeNode<D, T> room;
    const TreeNode<D, T>* const opened = node_of<D, V>(tree, next, room);
    if (opened == nullptr) {
      if (!visit.call(visit.context, next & item_bits)) return;
      continue;
    }
    const TreeNode<D, T>& node = *opened;
    unsigned bits = 0;
    for (std::size_t first = 0; first < node_width; first += Lane<V>::width) {
      bits |= Lane<V>::bits(overlap(box, children_of<D, V>(node, first))) << first;
    }
    for (bits &= (1U << node.count) - 1; bits != 0; bits &= bits - 1) {
      stack[depth++] = node.child[lowest_bit<V>(bits)];
    }
  }
}

/// Visits items, nearest child first. `measure(child, node, first, limit, keys)` gives the mask of
/// the children within the limit and stores their keys.
template <int D, Lanes V, std::floating_point T = ScalarOf<V>>
inline void nearest_first(
    AnyTreeView<D, T> auto tree, T limit, Hook<T, std::uint32_t, T> visit,
    const std::invocable<std::uint32_t, const TreeNode<D, T>&, std::size_t, V, T*> auto& measure) {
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
    TreeNode<D, T> room;
    const TreeNode<D, T>* const opened = node_of<D, V>(tree, next.child, room);
    if (opened == nullptr) {
      limit = visit.call(visit.context, next.child & item_bits, next.key);
      continue;
    }
    const TreeNode<D, T>& node = *opened;
    T keys[node_width];
    unsigned bits = 0;
    for (std::size_t first = 0; first < node_width; first += Lane<V>::width) {
      bits |= Lane<V>::bits(measure(next.child, node, first, V(limit), keys + first)) << first;
    }
    const std::size_t base = depth;
    for (bits &= (1U << node.count) - 1; bits != 0; bits &= bits - 1) {
      const std::uint32_t slot = lowest_bit<V>(bits);
      prefetch_child<D, V>(tree, node.child[slot]);
      std::size_t place = depth++;
      for (; place > base && stack[place - 1].key < keys[slot]; --place) {
        stack[place] = stack[place - 1];
      }
      stack[place] = {keys[slot], node.child[slot]};
    }
  }
}

/// `refine(child, first, interval)` may narrow the times at which the box is in that child's own.
template <int D, Lanes V, std::floating_point T = ScalarOf<V>>
inline void cast_box(
    AnyTreeView<D, T> auto tree, const MovingBox<D, T>& box, T limit,
    Hook<T, std::uint32_t, T> visit,
    const std::invocable<std::uint32_t, std::size_t, TimeInterval<V>&> auto& refine) {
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
  const auto entry_times = [&](std::uint32_t child, const TreeNode<D, T>& node, std::size_t first,
                               V until, T* keys) {
    TimeInterval<V> interval{zero<V>(), until};
    for (int axis = 0; axis < D; ++axis) {
      const V near = Lane<V>::load((backwards[axis] ? node.max[axis] : node.min[axis]) + first);
      const V far = Lane<V>::load((backwards[axis] ? node.min[axis] : node.max[axis]) + first);
      interval.narrow((near - leading[axis]) * inverse[axis],
                      (far - trailing[axis]) * inverse[axis]);
    }
    refine(child, first, interval);
    Lane<V>::store(keys, interval.enter);
    return interval.exists() & below(interval.enter, V(lane_infinity<V>));
  };
  nearest_first<D, V>(tree, limit, visit, entry_times);
}

template <int D, Lanes V, AnyTreeView<D, ScalarOf<V>> View, std::floating_point T = ScalarOf<V>>
CHOQUE_FLATTEN void tree_cast(View tree, const MovingBox<D, T>& box, T limit,
                              Hook<T, std::uint32_t, T> visit) {
  cast_box<D, V>(tree, box, limit, visit, [](std::uint32_t, std::size_t, TimeInterval<V>&) {});
}

template <int D, Lanes V, AnyTreeView<D, ScalarOf<V>> View, std::floating_point T = ScalarOf<V>>
CHOQUE_FLATTEN void tree_nearest(View tree, const T* values, T limit,
                                 Hook<T, std::uint32_t, T> visit) {
  const auto box = AabbLanes<D, V>::load([&](int column) { return V(values[column]); });
  const auto distances = [&](std::uint32_t, const TreeNode<D, T>& node, std::size_t first, V within,
                             T* keys) {
    const AabbLanes<D, V> child = children_of<D, V>(node, first);
    V gap[D];
    for (int axis = 0; axis < D; ++axis) {
      gap[axis] = larger(larger(child.min[axis] - box.max[axis], box.min[axis] - child.max[axis]),
                         zero<V>());
    }
    Lane<V>::store(keys, dot(gap, gap));
    return at_most(dot(gap, gap), within);
  };
  nearest_first<D, V>(tree, limit, visit, distances);
}

/// The gaps along one box's axes are at right angles, so the sum of their squares is a lower bound
/// on the squared distance. This tries the axes of both boxes.
template <int D, Lanes V, std::floating_point T = ScalarOf<V>>
CHOQUE_FLATTEN unsigned children_near(const TreeNode<D, T>& node, const OrientedBox<D, T>& box,
                                      T limit, T* keys) {
  unsigned bits = 0;
  for (std::size_t first = 0; first < node_width; first += Lane<V>::width) {
    const AabbLanes<D, V> child = children_of<D, V>(node, first);
    V offset[D];
    V half[D];
    V on_own[D];
    V on_other[D];
    for (int i = 0; i < D; ++i) {
      half[i] = (child.max[i] - child.min[i]) * V(T(0.5));
      offset[i] = V(box.center[i]) - (child.min[i] + half[i]);
      V reach = half[i];
      for (int j = 0; j < D; ++j) reach = reach + V(box.half[j]) * magnitude(V(box.axes[j][i]));
      on_own[i] = larger(magnitude(offset[i]) - reach, zero<V>());
    }
    for (int j = 0; j < D; ++j) {
      V axis[D];
      V leaning[D];
      for (int i = 0; i < D; ++i) {
        axis[i] = V(box.axes[j][i]);
        leaning[i] = magnitude(axis[i]);
      }
      on_other[j] =
          larger(magnitude(dot(offset, axis)) - dot(half, leaning) - V(box.half[j]), zero<V>());
    }
    const V key = larger(dot(on_own, on_own), dot(on_other, on_other));
    Lane<V>::store(keys + first, key);
    bits |= Lane<V>::bits(at_most(key, V(limit))) << first;
  }
  return bits & ((1U << node.count) - 1);
}

template <Lanes V, std::floating_point T = ScalarOf<V>>
CHOQUE_FLATTEN unsigned triangles_near(const TriangleLeaf<T>& leaf, const T* corners, T pad,
                                       T limit, T* keys) {
  unsigned bits = 0;
  for (std::size_t first = 0; first < node_width; first += Lane<V>::width) {
    V own[3][3];
    V other[2][3];
    V axis[3];
    for (int k = 0; k < 3; ++k) {
      for (int i = 0; i < 3; ++i)
        own[i][k] = Lane<V>::load(leaf.corners[i][k] + first) - V(corners[k]);
      for (int i = 0; i < 2; ++i) other[i][k] = V(corners[3 * i + 3 + k] - corners[k]);
      axis[k] = own[0][k] + own[1][k] + own[2][k] - other[0][k] - other[1][k];
    }
    // The second term keeps a length that underflows from being too short.
    const V length =
        Lane<V>::sqrt(dot(axis, axis) + V(std::numeric_limits<T>::min() / lane_epsilon<V>));
    const V start = smaller(smaller(dot(axis, own[0]), dot(axis, own[1])), dot(axis, own[2]));
    const V end = larger(larger(dot(axis, other[0]), dot(axis, other[1])), zero<V>());
    const V gap = larger(quotient(start - end, length) - V(2 * pad), zero<V>());
    const V key = gap * gap;
    Lane<V>::store(keys + first, key);
    bits |= Lane<V>::bits(at_most(key, V(limit))) << first;
  }
  return bits & ((1U << count_of<V>(leaf)) - 1);
}

}  // namespace choque::simd
