#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "choque/math/aabb.hpp"
#include "choque/math/arguments.hpp"
#include "math/checks.hpp"
#include "math/geometry.hpp"
#include "simd/dispatch.hpp"

namespace choque::detail {

/// A box, and the item or node that it stands for.
template <int D, class T>
  requires Space<D, T>
struct Entry {
  Aabb<D, T> box;
  std::uint32_t id;
};

/// The surface area heuristic: grows with the chance that a query meets the box. The second term
/// tells flat boxes apart.
template <int D, class T>
inline double surface_cost(const Aabb<D, T>& box) {
  const Point<D> size = Point<D>(box.max) - Point<D>(box.min);
  if constexpr (D == 2) {
    return size.x + size.y;
  } else {
    return size.x * size.y + size.y * size.z + size.z * size.x + 0x1p-10 * length_squared(size);
  }
}

template <int D, class T>
inline T middle(const Aabb<D, T>& box, int axis) {
  return box.min[axis] / 2 + box.max[axis] / 2;
}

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
  [[nodiscard]] const simd::Kernels<D, T>& kernels() const { return *kernels_; }
  void use(Isa isa) { kernels_ = &simd::kernels_of<D, T>(isa); }
  [[nodiscard]] simd::TreeView<D, T> view() const {
    return {nodes_.data(), leaves_.empty() ? nullptr : leaves_.data()};
  }

  /// Whether a child of a node is an item or a triangle, and so has no children of its own.
  [[nodiscard]] bool is_last(std::uint32_t child) const {
    return (child & (leaves_.empty() ? simd::item_flag : simd::triangle_flag)) != 0;
  }

  /// The children of any other child; the root is 0. Those of a leaf are written into `room`.
  [[nodiscard]] const Node& open(std::uint32_t child, Node& room) const {
    if ((child & simd::item_flag) == 0) return nodes_[child];
    kernels_->open_leaf(leaves_.data(), child & simd::item_bits, room);
    return room;
  }

  [[nodiscard]] static Entry<D, T> entry_at(const Node& node, std::size_t slot);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t depth(std::uint32_t node = 0) const;

  /// Of a tree that is not empty.
  [[nodiscard]] Aabb<D, T> bounds() const { return bounds_of(0); }

  /// `visit(item)` returns false to stop.
  void overlapping(const Aabb<D, T>& box, std::invocable<std::uint32_t> auto&& visit) const {
    if (size_ == 0) return;
    kernels_->tree_overlap(view(), columns_of(box).data(), simd::hook<bool, std::uint32_t>(visit));
  }

  /// `visit(item, time)` returns the new limit on time. Among triangles, an `envelope` of what is
  /// in the box rules out more.
  void along(const Aabb<D, T>& box, const Vec<D, T>& motion, T limit,
             std::invocable<std::uint32_t, T> auto&& visit,
             const simd::Envelope<T>* envelope = nullptr) const {
    if (size_ == 0 || !is_valid(box) || !is_finite(motion)) return;
    simd::MovingBox<D, T> moving{};
    for (int axis = 0; axis < D; ++axis) {
      moving.min[axis] = box.min[axis];
      moving.max[axis] = box.max[axis];
      moving.inverse_motion[axis] = 1 / motion[axis];
    }
    const auto hook = simd::hook<T, std::uint32_t, T>(visit);
    if (envelope != nullptr)
      return kernels_->piece_triangles(view(), moving, *envelope, limit, hook);
    kernels_->tree_cast(view(), moving, limit, hook);
  }

  /// `visit(item, squared_distance)` returns the new limit on squared distance.
  void nearest(const Aabb<D, T>& box, T limit,
               std::invocable<std::uint32_t, T> auto&& visit) const {
    if (size_ == 0) return;
    kernels_->tree_nearest(view(), columns_of(box).data(), limit,
                           simd::hook<T, std::uint32_t, T>(visit));
  }

 protected:
  [[nodiscard]] static Node empty_node(std::uint32_t parent);
  static void put(Node& node, std::size_t slot, const Entry<D, T>& entry);
  [[nodiscard]] Aabb<D, T> bounds_of(std::uint32_t node) const;

  std::vector<Node> nodes_;
  std::size_t size_ = 0;

 private:
  std::uint32_t build_node(std::span<Entry<D, T>> items, std::uint32_t parent, int depth);

  static std::array<T, std::size_t{2} * D> columns_of(const Aabb<D, T>& box) {
    return std::bit_cast<std::array<T, std::size_t{2} * D>>(box);
  }

  std::vector<simd::TriangleLeaf<T>> leaves_;
  const simd::Kernels<D, T>* kernels_ = &simd::kernels_of<D, T>(Isa::best());
};

template <int D, class T>
  requires Space<D, T>
inline Entry<D, T> Tree<D, T>::entry_at(const Node& node, std::size_t slot) {
  Entry<D, T> entry{{}, node.child[slot]};
  for (int axis = 0; axis < D; ++axis) {
    entry.box.min[axis] = node.min[axis][slot];
    entry.box.max[axis] = node.max[axis][slot];
  }
  return entry;
}

template <int D, class T>
  requires Space<D, T>
inline void Tree<D, T>::put(Node& node, std::size_t slot, const Entry<D, T>& entry) {
  node.child[slot] = entry.id;
  for (int axis = 0; axis < D; ++axis) {
    node.min[axis][slot] = entry.box.min[axis];
    node.max[axis][slot] = entry.box.max[axis];
  }
}

}  // namespace choque::detail
