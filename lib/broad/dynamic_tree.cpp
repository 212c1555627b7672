#include "broad/dynamic_tree.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "choque/math/interval.hpp"
#include "math/inlining.hpp"
#include "math/instantiate.hpp"

namespace choque::detail {
namespace {

using simd::item_flag;
using simd::LayeredNode;
using simd::node_width;

template <int D, class T>
LayeredEntry<D, T> child_at(const LayeredNode<D, T>& node, std::size_t slot) {
  return {entry_at(node, slot), node.layers[slot], node.masks[slot]};
}

template <int D, class T>
void set_child(LayeredNode<D, T>& node, std::size_t slot, const LayeredEntry<D, T>& child) {
  put(node, slot, child);
  node.layers[slot] = child.layers;
  node.masks[slot] = child.masks;
}

template <int D, class T>
LayeredEntry<D, T> joined(const LayeredEntry<D, T>& a, const LayeredEntry<D, T>& b) {
  return {{merged(a.box, b.box), a.id}, a.layers | b.layers, a.masks | b.masks};
}

template <int D, class T>
bool covers(const LayeredEntry<D, T>& outer, const LayeredEntry<D, T>& inner) {
  return encloses(outer.box, inner.box) &&
         ((inner.layers & ~outer.layers) | (inner.masks & ~outer.masks)) == 0;
}

/// What the parent of a node should hold for it.
template <int D, class T>
LayeredEntry<D, T> summary(const LayeredNode<D, T>& node, std::uint32_t index) {
  LayeredEntry<D, T> all{{empty_box<D, T>(), index}, 0, 0};
  for (std::size_t slot = 0; slot < node_width; ++slot) all = joined(all, child_at(node, slot));
  return all;
}

template <int D, class T>
std::size_t slot_of(const LayeredNode<D, T>& node, std::uint32_t child) {
  std::size_t found = 0;
  for (std::size_t slot = 1; slot < node_width; ++slot)
    found += node.child[slot] == child ? slot : 0;
  return found;
}

template <int D, class T>
using Overflow = std::array<Aabb<D, T>, node_width + 1>;

template <int D, class T>
Aabb<D, T> all_of_space() {
  return {empty_box<D, T>().max, empty_box<D, T>().min};
}

using Order = std::array<std::uint8_t, node_width + 1>;

/// Sorts by counting, which has no branch to mispredict.
template <int D, class T>
Order order_along(const Overflow<D, T>& entries, int axis) {
  std::array<T, node_width + 1> keys;
  for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = middle(entries[i], axis);
  std::array<std::size_t, node_width + 1> ranks{};
  for (std::size_t i = 1; i < keys.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const auto before = static_cast<std::size_t>(keys[i] < keys[j]);
      ranks[j] += before;
      ranks[i] += 1 - before;
    }
  }
  Order order{};
  for (std::size_t i = 0; i < keys.size(); ++i) order[ranks[i]] = static_cast<std::uint8_t>(i);
  return order;
}

/// The first `cut` in `order` along `axis` make one half.
struct Division {
  Order order;
  std::size_t cut;
  int axis;
};

/// Parts one entry too many into two compact halves, across the axis on which they spread most.
template <int D, class T>
Division divide(const Overflow<D, T>& boxes, std::size_t fewest) {
  Aabb<D, T> spread = empty_box<D, T>();
  for (const Aabb<D, T>& box : boxes)
    spread = merged(spread, {box.min + box.max, box.min + box.max});
  const int axis = largest_axis(spread.max - spread.min);
  const Order order = order_along(boxes, axis);
  std::array<double, node_width + 1> costs{};
  Aabb<D, T> low = empty_box<D, T>();
  Aabb<D, T> high = low;
  for (std::size_t count = 1; count + fewest <= order.size(); ++count) {
    low = merged(low, boxes[order[count - 1]]);
    high = merged(high, boxes[order[order.size() - count]]);
    if (count < fewest) continue;
    costs[count] += surface_cost(low) * static_cast<double>(count);
    costs[order.size() - count] += surface_cost(high) * static_cast<double>(count);
  }
  const std::span cuts = std::span(costs).subspan(fewest, order.size() + 1 - 2 * fewest);
  return {order, fewest + static_cast<std::size_t>(std::ranges::min_element(cuts) - cuts.begin()),
          axis};
}

/// The most even division by a plane that goes through no cell, if there is one.
template <int D, class T>
std::optional<Division> between_cells(const Overflow<D, T>& boxes, const Overflow<D, T>& cells,
                                      std::size_t fewest) {
  std::optional<Division> best;
  for (int axis = 0; axis < D; ++axis) {
    const Order order = order_along(boxes, axis);
    for (std::size_t cut = 1; cut < order.size(); ++cut) {
      const std::size_t smaller = std::min(cut, order.size() - cut);
      if (smaller < fewest) continue;
      Interval<T> gap{cells[order[0]].max[axis], cells[order[cut]].min[axis]};
      for (std::size_t i = 0; i < cut; ++i) gap.min = std::max(gap.min, cells[order[i]].max[axis]);
      for (std::size_t i = cut; i < order.size(); ++i)
        gap.max = std::min(gap.max, cells[order[i]].min[axis]);
      if (gap.min > gap.max) continue;
      best = {order, cut, axis};
      fewest = smaller + 1;
    }
  }
  return best;
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
void DynamicTree<D, T>::insert(const Item& item) noexcept {
  if (node_count_ == 0) new_node();
  insert_at(0, {{{item.box, item.id | item_flag}, item.layers, item.masks}, {}});
  ++size_;
}

template <int D, class T>
  requires Space<D, T>
void DynamicTree<D, T>::remove(std::uint32_t item) noexcept {
  remove_child(leaf_of_[item], 0, item | item_flag);
  shorten();
  --size_;
}

template <int D, class T>
  requires Space<D, T>
void DynamicTree<D, T>::move(const Item& item) noexcept {
  const std::uint32_t leaf = leaf_of_[item.id];
  prefetch(nodes_[leaf]);
  const Node& parent = nodes_[nodes_[leaf].parent];
  prefetch(parent);
  const Vec<D, T> centre = item.box.min / T(2) + item.box.max / T(2);
  if (leaf != 0 && !encloses(child_of(parent, slot_of(parent, leaf)).cell, {centre, centre}) &&
      nodes_for_a_change() <= nodes_.capacity()) {
    remove(item.id);
    return insert(item);
  }
  put(nodes_[leaf], slot_of(nodes_[leaf], item.id | item_flag),
      Entry<D, T>{item.box, item.id | item_flag});
  refit_above(leaf);
}

template <int D, class T>
  requires Space<D, T>
CHOQUE_NOINLINE void DynamicTree<D, T>::insert_at(std::size_t level, const Child& child) {
  const auto box = columns_of(child.box);
  std::uint32_t index = 0;
  for (std::size_t above = height_; above > level; --above) {
    Node& node = nodes_[index];
    const std::size_t slot = kernels_->choose_child(node, nodes_[node.cells], box.data());
    index = node.child[slot];
    prefetch(nodes_[index]);
    prefetch<simd::TreeNode<D, T>>(nodes_[nodes_[node.cells].child[slot]]);
    if (!covers<D, T>(child_at(node, slot), child))
      set_child(node, slot, joined<D, T>(child_at(node, slot), child));
  }
  add_child(index, child);
}

/// The nodes above already cover the child.
template <int D, class T>
  requires Space<D, T>
CHOQUE_FLATTEN void DynamicTree<D, T>::add_child(std::uint32_t node, const Child& child) {
  if (nodes_[node].count < node_width) return adopt(node, child);
  const bool is_leaf = (child.id & item_flag) != 0;
  std::array<Child, node_width + 1> all;
  Overflow<D, T> boxes;
  Overflow<D, T> own_cells;
  for (std::size_t slot = 0; slot < all.size(); ++slot) {
    all[slot] = slot < node_width ? child_of(nodes_[node], slot) : child;
    boxes[slot] = all[slot].box;
    own_cells[slot] = all[slot].cell;
  }
  const std::optional<Division> clean =
      is_leaf ? std::nullopt : between_cells(boxes, own_cells, fewest_nodes);
  const auto [order, cut, axis] = clean ? *clean : divide(boxes, fewest_items);

  const std::uint32_t parent = nodes_[node].parent;
  const std::size_t slot = node == 0 ? 0 : slot_of(nodes_[parent], node);
  std::array cells{empty_box<D, T>(), empty_box<D, T>()};
  if (is_leaf) {
    cells.fill(node == 0 ? all_of_space<D, T>() : child_of(nodes_[parent], slot).cell);
    const T plane = middle(boxes[order[cut - 1]], axis) / 2 + middle(boxes[order[cut]], axis) / 2;
    cells[0].max[axis] = std::min(cells[0].max[axis], plane);
    cells[1].min[axis] = std::max(cells[1].min[axis], plane);
  }

  // The root stays at index 0, so when it splits, both halves move down.
  clear(node);
  const std::array halves{node == 0 ? new_node() : node, new_node()};
  for (std::size_t i = 0; i < order.size(); ++i) {
    const std::size_t half = i < cut ? 0 : 1;
    adopt(halves[half], all[order[i]]);
    if (!is_leaf) cells[half] = merged(cells[half], all[order[i]].cell);
  }
  const Child first{summary(nodes_[halves[0]], halves[0]), cells[0]};
  if (node == 0) {
    adopt(0, first);
    ++height_;
  } else {
    put_child(parent, slot, first);
  }
  add_child(parent, {summary(nodes_[halves[1]], halves[1]), cells[1]});
}

template <int D, class T>
  requires Space<D, T>
CHOQUE_FLATTEN void DynamicTree<D, T>::remove_child(std::uint32_t node, std::size_t level,
                                                    std::uint32_t child) {
  Node& holder = nodes_[node];
  const std::size_t last = --holder.count;
  put_child(node, slot_of(holder, child), child_of(holder, last));
  put_child(node, last, {{{empty_box<D, T>(), 0}, 0, 0}, empty_box<D, T>()});
  if (node == 0 || last >= (level == 0 ? fewest_items : fewest_nodes)) return refit_above(node);

  std::array<Child, fewest_items> orphans;
  for (std::size_t slot = 0; slot < last; ++slot) orphans[slot] = child_of(holder, slot);
  const std::uint32_t parent = holder.parent;
  free_node(node);
  remove_child(parent, level + 1, node);
  for (std::size_t slot = 0; slot < last; ++slot) insert_at(level, orphans[slot]);
}

template <int D, class T>
  requires Space<D, T>
auto DynamicTree<D, T>::child_of(const Node& node, std::size_t slot) const -> Child {
  return {child_at(node, slot),
          node.cells == 0 ? Aabb<D, T>() : entry_at(nodes_[node.cells], slot).box};
}

template <int D, class T>
  requires Space<D, T>
void DynamicTree<D, T>::put_child(std::uint32_t node, std::size_t slot, const Child& child) {
  set_child<D, T>(nodes_[node], slot, child);
  if (nodes_[node].cells == 0) return;
  // The child's own cells are noted too, so that a descent can fetch both nodes at once.
  put(nodes_[nodes_[node].cells], slot, Entry<D, T>{child.cell, nodes_[child.id].cells});
}

template <int D, class T>
  requires Space<D, T>
void DynamicTree<D, T>::adopt(std::uint32_t node, const Child& child) {
  if ((child.id & item_flag) != 0) {
    leaf_of_[child.id & ~item_flag] = node;
  } else {
    nodes_[child.id].parent = node;
    if (nodes_[node].cells == 0) nodes_[node].cells = new_node();
  }
  put_child(node, nodes_[node].count++, child);
}

template <int D, class T>
  requires Space<D, T>
void DynamicTree<D, T>::clear(std::uint32_t node) {
  if (nodes_[node].cells != 0) free_node(nodes_[node].cells);
  nodes_[node] = {empty_node<D, T>(nodes_[node].parent), {}, {}};
}

template <int D, class T>
  requires Space<D, T>
void DynamicTree<D, T>::refit_above(std::uint32_t node) {
  for (; node != 0; node = nodes_[node].parent) {
    Node& parent = nodes_[nodes_[node].parent];
    const std::size_t slot = slot_of(parent, node);
    const Item fitted = summary(nodes_[node], node);
    const Item held = child_at(parent, slot);
    if (covers(fitted, held) && covers(held, fitted)) return;
    set_child(parent, slot, fitted);
  }
}

/// A root that is left with one node takes over that node's children.
template <int D, class T>
  requires Space<D, T>
void DynamicTree<D, T>::shorten() {
  if (height_ == 0 || nodes_[0].count > 1) return;
  const std::uint32_t only = nodes_[0].child[0];
  clear(0);
  for (std::size_t slot = 0; slot < nodes_[only].count; ++slot)
    adopt(0, child_of(nodes_[only], slot));
  free_node(only);
  --height_;
}

template <int D, class T>
  requires Space<D, T>
std::uint32_t DynamicTree<D, T>::new_node() {
  const std::uint32_t node = free_count_ > 0 ? first_free_ : node_count_++;
  assert(node < nodes_.capacity());
  if (free_count_ > 0) {
    first_free_ = nodes_[node].parent;
    --free_count_;
  }
  nodes_[node] = {empty_node<D, T>(0), {}, {}};
  return node;
}

template <int D, class T>
  requires Space<D, T>
void DynamicTree<D, T>::free_node(std::uint32_t node) {
  clear(node);
  nodes_[node].parent = std::exchange(first_free_, node);
  ++free_count_;
}

CHOQUE_INSTANTIATE(class DynamicTree);

}  // namespace choque::detail
