#include "broad/dynamic_tree.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "math/instantiate.hpp"

namespace choque::detail {
namespace {

using simd::item_flag;
using simd::node_width;

template <int D, class T>
using Overflow = std::array<Entry<D, T>, node_width + 1>;

template <int D, class T>
double surface_cost_of(std::span<const Entry<D, T>> entries) {
  Aabb<D, T> box = empty_box<D, T>();
  for (const Entry<D, T>& entry : entries) box = merged(box, entry.box);
  return surface_cost(box);
}

/// Reorders one entry too many into two compact runs, and returns the length of the first.
template <int D, class T>
std::size_t divide(Overflow<D, T>& entries) {
  constexpr std::size_t fewest = 3;
  std::size_t best_cut = fewest;
  double least = infinity;
  Overflow<D, T> sorted = entries;
  for (int axis = 0; axis < D; ++axis) {
    std::ranges::sort(sorted, {}, [&](const Entry<D, T>& entry) {
      return std::pair(middle(entry.box, axis), entry.id);
    });
    const std::span<const Entry<D, T>> all(sorted);
    for (std::size_t cut = fewest; cut + fewest <= all.size(); ++cut) {
      const double cost = surface_cost_of(all.first(cut)) + surface_cost_of(all.subspan(cut));
      if (cost < least) {
        least = cost;
        best_cut = cut;
        entries = sorted;
      }
    }
  }
  return best_cut;
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
void DynamicTree<D, T>::insert(std::uint32_t item, const Aabb<D, T>& box) {
  if (item >= node_of_item_.size()) node_of_item_.resize(item + 1);
  add_child(best_leaf(box), {box, item | item_flag});
  ++size_;
  if (--insertions_left_ == 0) rebuild();
}

template <int D, class T>
  requires Space<D, T>
void DynamicTree<D, T>::remove(std::uint32_t item) {
  remove_child(node_of_item_[item], item | item_flag);
  --size_;
}

/// Follows the child that `box` would enlarge least, down to a node that holds only items.
template <int D, class T>
  requires Space<D, T>
std::uint32_t DynamicTree<D, T>::best_leaf(const Aabb<D, T>& box) const {
  for (std::uint32_t node = 0;;) {
    std::uint32_t next = node;
    double least = infinity;
    for (std::size_t slot = 0; slot < nodes_[node].count; ++slot) {
      const Entry<D, T> child = entry_at(nodes_[node], slot);
      if ((child.id & item_flag) != 0) continue;
      // Among children that need not grow, the smallest wins.
      const double cost =
          surface_cost(merged(child.box, box)) - surface_cost(child.box) * (1 - 0x1p-6);
      next = cost < least ? child.id : next;
      least = std::min(least, cost);
    }
    if (next == node) return node;
    node = next;
  }
}

template <int D, class T>
  requires Space<D, T>
std::size_t DynamicTree<D, T>::slot_of(std::uint32_t node, std::uint32_t child) const {
  const std::span children(nodes_[node].child);
  return static_cast<std::size_t>(std::ranges::find(children, child) - children.begin());
}

template <int D, class T>
  requires Space<D, T>
std::uint32_t DynamicTree<D, T>::new_node(std::uint32_t parent) {
  if (free_nodes_.empty()) {
    nodes_.push_back(empty_node(parent));
    return static_cast<std::uint32_t>(nodes_.size() - 1);
  }
  const std::uint32_t node = free_nodes_.back();
  free_nodes_.pop_back();
  nodes_[node] = empty_node(parent);
  return node;
}

template <int D, class T>
  requires Space<D, T>
void DynamicTree<D, T>::adopt(std::uint32_t node, const Entry<D, T>& child) {
  put(nodes_[node], nodes_[node].count++, child);
  if ((child.id & item_flag) != 0) {
    node_of_item_[child.id & ~item_flag] = node;
  } else {
    nodes_[child.id].parent = node;
  }
}

template <int D, class T>
  requires Space<D, T>
void DynamicTree<D, T>::add_child(std::uint32_t node, const Entry<D, T>& child) {
  if (nodes_[node].count < node_width) {
    adopt(node, child);
    refit_above(node);
    return;
  }
  Overflow<D, T> entries;
  for (std::size_t slot = 0; slot < node_width; ++slot)
    entries[slot] = entry_at(nodes_[node], slot);
  entries.back() = child;
  const std::size_t cut = divide(entries);

  // The root stays at index 0, so when it splits, both halves move down.
  const std::uint32_t parent = nodes_[node].parent;
  nodes_[node] = empty_node(parent);
  const std::uint32_t first = node == 0 ? new_node(parent) : node;
  const std::uint32_t second = new_node(parent);
  for (std::size_t i = 0; i < entries.size(); ++i) adopt(i < cut ? first : second, entries[i]);
  if (node == 0) adopt(0, {bounds_of(first), first});
  refit_above(first);
  add_child(parent, {bounds_of(second), second});
}

template <int D, class T>
  requires Space<D, T>
void DynamicTree<D, T>::remove_child(std::uint32_t node, std::uint32_t child) {
  Node& holder = nodes_[node];
  const std::size_t last = --holder.count;
  put(holder, slot_of(node, child), entry_at(holder, last));
  put(holder, last, {empty_box<D, T>(), 0});
  if (holder.count == 0 && node != 0) {
    free_nodes_.push_back(node);
    remove_child(holder.parent, node);
  } else {
    refit_above(node);
  }
}

template <int D, class T>
  requires Space<D, T>
void DynamicTree<D, T>::refit_above(std::uint32_t node) {
  for (; node != 0; node = nodes_[node].parent) {
    Node& parent = nodes_[nodes_[node].parent];
    const std::size_t slot = slot_of(nodes_[node].parent, node);
    const Aabb<D, T> before = entry_at(parent, slot).box;
    const Aabb<D, T> after = bounds_of(node);
    if (before.min == after.min && before.max == after.max) return;
    put(parent, slot, {after, node});
  }
}

template <int D, class T>
  requires Space<D, T>
void DynamicTree<D, T>::rebuild() {
  const auto for_each_item = [&](const auto& visit) {
    for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
      for (std::size_t slot = 0; slot < nodes_[node].count; ++slot) {
        const Entry<D, T> entry = entry_at(nodes_[node], slot);
        if ((entry.id & item_flag) != 0) visit(node, Entry<D, T>{entry.box, entry.id & ~item_flag});
      }
    }
  };
  rebuild_buffer_.clear();
  for_each_item([&](std::uint32_t, const Entry<D, T>& item) { rebuild_buffer_.push_back(item); });
  this->build(rebuild_buffer_);
  for_each_item(
      [&](std::uint32_t node, const Entry<D, T>& item) { node_of_item_[item.id] = node; });
  free_nodes_.clear();
  insertions_left_ = 2 * size_ + 64;
}

CHOQUE_INSTANTIATE(class DynamicTree);

}  // namespace choque::detail
