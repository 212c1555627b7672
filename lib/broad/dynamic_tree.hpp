#pragma once

#include <cstdint>
#include <vector>

#include "broad/tree.hpp"

namespace choque::detail {

/// A tree whose items come and go.
///
/// Like a B-tree, it grows by splitting full nodes upwards, so insertions cannot make one branch
/// deep. It rebuilds itself after twice as many insertions as it had items, which keeps queries as
/// quick as on a fresh tree, at a constant cost for each insertion on average.
template <int D, class T>
  requires Space<D, T>
class DynamicTree : private Tree<D, T> {
 public:
  DynamicTree() { rebuild(); }

  /// `item` is a small number that is not in the tree.
  void insert(std::uint32_t item, const Aabb<D, T>& box);
  void remove(std::uint32_t item);

  using Tree<D, T>::along;
  using Tree<D, T>::overlapping;

 private:
  using Node = typename Tree<D, T>::Node;
  using Tree<D, T>::bounds_of;
  using Tree<D, T>::empty_node;
  using Tree<D, T>::entry_at;
  using Tree<D, T>::nodes_;
  using Tree<D, T>::put;
  using Tree<D, T>::size_;

  [[nodiscard]] std::uint32_t best_leaf(const Aabb<D, T>& box) const;
  [[nodiscard]] std::size_t slot_of(std::uint32_t node, std::uint32_t child) const;
  std::uint32_t new_node(std::uint32_t parent);
  void adopt(std::uint32_t node, const Entry<D, T>& child);
  void add_child(std::uint32_t node, const Entry<D, T>& child);
  void remove_child(std::uint32_t node, std::uint32_t child);
  void refit_above(std::uint32_t node);
  void rebuild();

  std::vector<std::uint32_t> node_of_item_;
  std::vector<std::uint32_t> free_nodes_;
  std::vector<Entry<D, T>> rebuild_buffer_;
  std::size_t insertions_left_ = 0;
};

}  // namespace choque::detail
