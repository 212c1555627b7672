#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "math/geometry.hpp"
#include "simd/kernels.hpp"

/// What both kinds of tree do with boxes and nodes.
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

template <int D, class T>
inline std::array<T, std::size_t{2} * D> columns_of(const Aabb<D, T>& box) {
  return std::bit_cast<std::array<T, std::size_t{2} * D>>(box);
}

template <int D, class T>
inline simd::MovingBox<D, T> moving_box(const Aabb<D, T>& box, const Vec<D, T>& motion) {
  simd::MovingBox<D, T> moving{};
  for (int axis = 0; axis < D; ++axis) {
    moving.min[axis] = box.min[axis];
    moving.max[axis] = box.max[axis];
    moving.inverse_motion[axis] = 1 / motion[axis];
  }
  return moving;
}

template <int D, class T>
inline Entry<D, T> entry_at(const simd::TreeNode<D, T>& node, std::size_t slot) {
  Entry<D, T> entry{{}, node.child[slot]};
  for (int axis = 0; axis < D; ++axis) {
    entry.box.min[axis] = node.min[axis][slot];
    entry.box.max[axis] = node.max[axis][slot];
  }
  return entry;
}

template <int D, class T>
inline void put(simd::TreeNode<D, T>& node, std::size_t slot, const Entry<D, T>& entry) {
  node.child[slot] = entry.id;
  for (int axis = 0; axis < D; ++axis) {
    node.min[axis][slot] = entry.box.min[axis];
    node.max[axis][slot] = entry.box.max[axis];
  }
}

template <int D, class T>
inline simd::TreeNode<D, T> empty_node(std::uint32_t parent) {
  simd::TreeNode<D, T> node{};
  for (std::size_t slot = 0; slot < simd::node_width; ++slot)
    put(node, slot, Entry<D, T>{empty_box<D, T>(), 0});
  node.parent = parent;
  return node;
}

template <int D, class T>
inline Aabb<D, T> bounds_of(const simd::TreeNode<D, T>& node) {
  Aabb<D, T> box = empty_box<D, T>();
  for (std::size_t slot = 0; slot < simd::node_width; ++slot)
    box = merged(box, entry_at(node, slot).box);
  return box;
}

/// Takes the slots whose bits are set, by rising key, while that is within `limit`. `take` may
/// lower the limit.
template <std::floating_point T>
inline void nearest_first(unsigned left, const std::array<T, simd::node_width>& keys,
                          const T& limit, const std::invocable<std::uint32_t> auto& take) {
  // Keys are not negative, so their bits sort as they do. Integers are compared without a branch.
  using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
  constexpr Bits slot_bits = simd::node_width - 1;
  while (left != 0) {
    Bits least = ~Bits{0};
    for (unsigned rest = left; rest != 0; rest &= rest - 1) {
      const auto slot = static_cast<std::uint32_t>(std::countr_zero(rest));
      least = std::min(least, (std::bit_cast<Bits>(keys[slot]) & ~slot_bits) | slot);
    }
    const auto nearest = static_cast<std::uint32_t>(least & slot_bits);
    if (std::bit_cast<T>(least & ~slot_bits) > limit) return;
    left &= ~(1U << nearest);
    take(nearest);
  }
}

}  // namespace choque::detail
