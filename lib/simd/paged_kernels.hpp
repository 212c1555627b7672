#pragma once

#include "simd/tree_kernels.hpp"

/// What only a tree that changes needs.
namespace choque::simd {

/// Searches breadth first while its queue has room, so that several nodes load from memory at once.
template <int D, Lanes V, std::floating_point T = ScalarOf<V>>
inline bool overlap_below(PagedView<D, T> tree, std::uint32_t top, const AabbLanes<D, V>& box,
                          const LayerFilter& filter, Hook<bool, std::uint32_t> visit,
                          std::size_t& opened) {
  constexpr std::size_t capacity = 128;
  std::uint32_t queue[capacity];
  queue[0] = top;
  for (std::size_t head = 0, tail = 1; head != tail; ++opened) {
    const std::uint32_t next = queue[head++ % capacity];
    const LayeredNode<D, T>& node = tree.pages[next / nodes_per_page][next % nodes_per_page];
    unsigned bits = 0;
    for (std::size_t first = 0; first < node_width; first += Lane<V>::width)
      bits |= Lane<V>::bits(overlap(box, children_of<D, V>(node, first))) << first;
    for (bits &= (1U << node.count) - 1; bits != 0; bits &= bits - 1) {
      const std::uint32_t slot = lowest_bit<V>(bits);
      const int passed = static_cast<int>((node.layers[slot] & filter.mask) != 0) +
                         static_cast<int>((node.masks[slot] & filter.layer) != 0);
      if (passed <= static_cast<int>(filter.both)) continue;
      const std::uint32_t child = node.child[slot];
      if ((child & item_flag) != 0) {
        if (!visit.call(visit.context, child & item_bits)) return false;
      } else if (tail - head < capacity) {
        prefetch_bytes<V>(tree.pages[child / nodes_per_page] + child % nodes_per_page, sizeof node);
        queue[tail++ % capacity] = child;
      } else if (!overlap_below<D, V>(tree, child, box, filter, visit, opened)) {
        return false;
      }
    }
  }
  return true;
}

template <int D, Lanes V, std::floating_point T = ScalarOf<V>>
CHOQUE_FLATTEN std::size_t paged_overlap(PagedView<D, T> tree, const T* values, LayerFilter filter,
                                         Hook<bool, std::uint32_t> visit) {
  std::size_t opened = 0;
  overlap_below<D, V>(tree, 0, AabbLanes<D, V>::load([&](int column) { return V(values[column]); }),
                      filter, visit, opened);
  return opened;
}

/// `surface_cost`, in lanes.
template <int D, Lanes V>
inline V cost_of(const V (&size)[D]) {
  if constexpr (D == 2) {
    return size[0] + size[1];
  } else {
    return size[0] * size[1] + (size[0] + size[1]) * size[2] +
           dot(size, size) * V(ScalarOf<V>(0x1p-10));
  }
}

template <int D, Lanes V, std::floating_point T = ScalarOf<V>>
CHOQUE_FLATTEN std::uint32_t choose_child(const TreeNode<D, T>& node, const TreeNode<D, T>& cells,
                                          const T* box) {
  constexpr std::size_t width = Lane<V>::width;
  const auto centre = AabbLanes<D, V>::load(
      [&](int column) { return V(box[column % D] / 2 + box[D + column % D] / 2); });
  unsigned open = 0;
  for (std::size_t first = 0; first < node_width; first += width)
    open |= Lane<V>::bits(overlap(centre, children_of<D, V>(cells, first))) << first;
  if (open == 0) open = (1U << node.count) - 1;
  if ((open & (open - 1)) == 0) return lowest_bit<V>(open);

  // Among children that need not grow, the smallest wins.
  T costs[node_width];
  for (std::size_t first = 0; first < node_width; first += width) {
    const AabbLanes<D, V> child = children_of<D, V>(node, first);
    V before[D];
    V after[D];
    for (int axis = 0; axis < D; ++axis) {
      before[axis] = child.max[axis] - child.min[axis];
      after[axis] =
          larger(child.max[axis], V(box[D + axis])) - smaller(child.min[axis], V(box[axis]));
    }
    Lane<V>::store(costs + first, cost_of(after) - cost_of(before) * V(T(1 - 0x1p-6)));
  }
  std::uint32_t best = lowest_bit<V>(open);
  for (; open != 0; open &= open - 1) {
    const std::uint32_t slot = lowest_bit<V>(open);
    best = costs[slot] < costs[best] ? slot : best;
  }
  return best;
}

}  // namespace choque::simd
