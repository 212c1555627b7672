#pragma once

#include <cstdint>

#include "broad/paged.hpp"
#include "broad/tree.hpp"

namespace choque::detail {

/// An item or a node, as its parent holds it.
template <int D, class T>
  requires Space<D, T>
struct LayeredEntry : Entry<D, T> {
  std::uint32_t layers;
  std::uint32_t masks;
};

/// A tree whose items come and go: an R-tree.
///
/// All its leaves are at one depth. A full node splits upwards. One that is nearly empty is
/// dissolved, and its children are inserted afresh, which keeps the tree compact as items move. So
/// no change costs more than a few descents.
///
/// Each node also has a cell of space, which a split cuts in two, and an item goes to the cell that
/// holds its centre. By their bounds alone, young nodes would grow into each other, and rays take
/// three times as long. Cells only guide insertion, so they may overlap or leave gaps.
template <int D, class T>
  requires Space<D, T>
class DynamicTree {
 public:
  using Item = LayeredEntry<D, T>;

  /// Allocates all that a removal and an insertion may need, so that they cannot fail.
  void make_room(std::uint32_t item) {
    // The spare nodes let a run of moves go on without another call.
    nodes_.reserve(nodes_for_a_change() + node_count_ / 32);
    leaf_of_.reserve(item + 1);
  }

  /// An item's id is a small number.
  void insert(const Item& item) noexcept;
  void remove(std::uint32_t item) noexcept;

  /// Drops every item, and keeps the memory.
  void clear() noexcept { size_ = height_ = node_count_ = free_count_ = 0; }

  /// Changes only the item's box. Without the room to move it to a better leaf, it stays in its
  /// own.
  void move(const Item& item) noexcept;

  [[nodiscard]] std::size_t size() const { return size_; }

  /// These searches work as those of `Tree` do, on the items that pass `filter`. The first gives
  /// the count of the nodes that it opened, as a measure of its work.
  std::size_t overlapping(const Aabb<D, T>& box, const simd::LayerFilter& filter,
                          std::invocable<std::uint32_t> auto&& visit) const {
    if (size_ == 0) return 0;
    return kernels_->paged_overlap({nodes_.pages()}, columns_of(box).data(), filter,
                                   simd::hook<bool, std::uint32_t>(visit));
  }

  void along(const Aabb<D, T>& box, const Vec<D, T>& motion, T limit,
             std::invocable<std::uint32_t, T> auto&& visit) const {
    if (size_ == 0 || !is_valid(box) || !is_finite(motion)) return;
    kernels_->paged_cast({nodes_.pages()}, moving_box(box, motion), limit,
                         simd::hook<T, std::uint32_t, T>(visit));
  }

  void nearest(const Aabb<D, T>& box, T limit,
               std::invocable<std::uint32_t, T> auto&& visit) const {
    if (size_ == 0 || !is_valid(box)) return;
    kernels_->paged_nearest({nodes_.pages()}, columns_of(box).data(), limit,
                            simd::hook<T, std::uint32_t, T>(visit));
  }

 private:
  using Node = simd::LayeredNode<D, T>;

  /// Nodes may part more unevenly than items, so that a cut between their cells can be found.
  static constexpr std::size_t fewest_items = 3;
  static constexpr std::size_t fewest_nodes = 2;

  /// `cell` is used only if the child is a node.
  struct Child : Item {
    Aabb<D, T> cell;
  };

  [[nodiscard]] std::size_t nodes_for_a_change() const {
    const std::size_t levels = height_ + 3;
    return node_count_ - free_count_ + 2 * fewest_items * levels * levels;
  }

  /// Leaves are at level 0.
  void insert_at(std::size_t level, const Child& child);
  void add_child(std::uint32_t node, const Child& child);
  void remove_child(std::uint32_t node, std::size_t level, std::uint32_t child);
  void adopt(std::uint32_t node, const Child& child);
  [[nodiscard]] Child child_of(const Node& node, std::size_t slot) const;
  void put_child(std::uint32_t node, std::size_t slot, const Child& child);
  void clear(std::uint32_t node);
  void refit_above(std::uint32_t node);
  void shorten();
  std::uint32_t new_node();
  void free_node(std::uint32_t node);

  Paged<Node, simd::nodes_per_page>
      nodes_;  ///< The root is 0. Some hold only the `cells` of another.
  Paged<std::uint32_t, 1024> leaf_of_;
  std::uint32_t node_count_ = 0;
  std::uint32_t free_count_ = 0;
  std::uint32_t first_free_ = 0;  ///< Free nodes are linked by `parent`.
  std::size_t height_ = 0;        ///< The level of the root.
  std::size_t size_ = 0;
  const simd::PagedKernels<D, T>* kernels_ = &simd::best_kernels<simd::PagedKernels<D, T>>();
};

}  // namespace choque::detail
