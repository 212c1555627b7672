#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "broad/huge_pages.hpp"
#include "broad/node.hpp"
#include "choque/math/arguments.hpp"
#include "math/checks.hpp"
#include "math/geometry.hpp"
#include "simd/dispatch.hpp"

namespace choque::detail {

/// Checks a list of boxes given by a user. `subject` is what the message calls one of them.
template <int D, class T>
Result<void> check_boxes(std::span<const Aabb<D, T>> boxes, std::string_view subject) {
  if (auto ok = check_count("boxes", boxes.size(), limits::max_elements, "max_elements"); !ok)
    return ok;
  for (std::size_t index = 0; index < boxes.size(); ++index) {
    if (!is_valid(boxes[index])) return about(subject, index, box_error(boxes[index]));
  }
  return {};
}

/// A bounding volume hierarchy with eight children to a node.
template <int D, class T>
  requires Space<D, T>
class Tree {
 public:
  using Node = simd::TreeNode<D, T>;

  /// Replaces the contents. Reorders `items`.
  void build(std::span<Entry<D, T>> items);

  /// The same for triangles, which are packed into leaves. `corners_of` gives the corners of one.
  void build(std::span<Entry<D, T>> items,
             Callback<bool, std::uint32_t, std::array<Vec<D, T>, 3>&> corners_of)
    requires(D == 3);

  [[nodiscard]] std::span<const simd::TriangleLeaf<T>> leaves() const { return leaves_; }
  [[nodiscard]] const simd::TreeKernels<D, T>& kernels() const { return *kernels_; }
  void use(Isa isa) { kernels_ = &simd::kernels_of<simd::TreeKernels<D, T>>(isa); }
  [[nodiscard]] simd::TreeView<D, T> view() const {
    return {nodes_.data(), leaves_.empty() ? nullptr : leaves_.data()};
  }

  /// Whether a child of a node is an item or a triangle, and so has no children of its own.
  [[nodiscard]] bool is_last(std::uint32_t child) const {
    return (child & (leaves_.empty() ? simd::item_flag : simd::triangle_flag)) != 0;
  }

  /// Opens a node or a leaf; the root is 0. A leaf's triangles are written into `room`, as a node.
  [[nodiscard]] const Node& open(std::uint32_t child, Node& room) const {
    if ((child & simd::item_flag) == 0) return nodes_[child];
    kernels_->open_leaf(leaves_.data(), child & simd::item_bits, room);
    return room;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t depth(std::uint32_t node = 0) const;

  /// The tree must not be empty.
  [[nodiscard]] Aabb<D, T> bounds() const { return bounds_of(nodes_[0]); }

  /// `visit(item)` returns false to stop.
  void overlapping(const Aabb<D, T>& box, std::invocable<std::uint32_t> auto&& visit) const {
    if (size_ == 0) return;
    kernels_->tree_overlap(view(), columns_of(box).data(), simd::hook<bool, std::uint32_t>(visit));
  }

  /// `visit(item, time)` returns the new limit on time. Among triangles, a `volume` of what is
  /// in the box rules out more.
  void along(const Aabb<D, T>& box, const Vec<D, T>& motion, T limit,
             std::invocable<std::uint32_t, T> auto&& visit,
             const simd::BoundingVolume<T>* volume = nullptr) const {
    if (size_ == 0 || !is_valid(box) || !is_finite(motion)) return;
    const simd::MovingBox<D, T> moving = moving_box(box, motion);
    const auto hook = simd::hook<T, std::uint32_t, T>(visit);
    if (volume != nullptr) return kernels_->piece_triangles(view(), moving, *volume, limit, hook);
    kernels_->tree_cast(view(), moving, limit, hook);
  }

  /// `visit(item, squared_distance)` returns the new limit on squared distance.
  void nearest(const Aabb<D, T>& box, T limit,
               std::invocable<std::uint32_t, T> auto&& visit) const {
    if (size_ == 0) return;
    kernels_->tree_nearest(view(), columns_of(box).data(), limit,
                           simd::hook<T, std::uint32_t, T>(visit));
  }

 private:
  std::uint32_t build_node(std::span<Entry<D, T>> items, std::uint32_t parent, int depth);

  HugeVector<Node> nodes_;
  std::size_t size_ = 0;
  HugeVector<simd::TriangleLeaf<T>> leaves_;
  const simd::TreeKernels<D, T>* kernels_ = &simd::best_kernels<simd::TreeKernels<D, T>>();
};

}  // namespace choque::detail
