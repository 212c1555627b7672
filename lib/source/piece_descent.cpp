#include <algorithm>
#include <tuple>
#include <utility>

#include "math/instantiate.hpp"
#include "source/source.hpp"

/// The searches that descend one source's tree of boxes.
namespace choque::detail {

template <int D, class T>
  requires Space<D, T>
const simd::TreeNode<D, T>& Source<D, T>::open(std::uint32_t branch,
                                               simd::TreeNode<D, T>& room) const {
  const auto& node = with_tree<const simd::TreeNode<D, T>&>(
      [&](const auto& store) -> const auto& { return store.open(branch, room); });
  if (!frame_.scaled) return node;
  room = node;
  for (std::size_t slot = 0; slot < room.count; ++slot)
    put<D, T>(room, slot, {frame_.at_scale(entry_at(room, slot).box), room.child[slot]});
  return room;
}

template <int D, class T>
  requires Space<D, T>
void Source<D, T>::nearest(const Core<D>& core, double limit, PieceNarrower visit) const {
  if (!has_tree()) return near(core, limit, [&](PieceId id) { return visit(id) >= 0; });
  const auto squared = [](double distance) { return at_least<T>(distance * std::abs(distance)); };
  T reach = squared(limit);
  const auto take = [&](std::uint32_t piece, T = 0) {
    return reach = shows(piece) ? squared(visit(piece)) : reach;
  };
  const bool has_own_kernel = with_tree<bool>([&]<class Store>(const Store& store) {
    if constexpr (!std::same_as<Store, FieldStore<T>>) {
      if (!frame_.scaled) store.data->tree.nearest(frame_.local_box(core, 0), reach, take);
      return !frame_.scaled;
    }
    return false;
  });
  if (has_own_kernel) return;

  const Aabb<D, T> box = frame_.at_scale(frame_.local_box(core, 0));
  const T pad = transform_error<T> * (magnitude(box) + magnitude(root().box));
  simd::OrientedBox<D, T> lanes{};
  for (int axis = 0; axis < D; ++axis) {
    lanes.center[axis] = middle(box, axis);
    lanes.half[axis] = (box.max[axis] - box.min[axis]) / 2 + pad;
    lanes.axes[axis][axis] = 1;
  }
  const auto search = [&](const auto& again, std::uint32_t branch) -> void {
    if (is_piece(branch)) return void(take(branch & simd::item_bits));
    simd::TreeNode<D, T> room;
    const simd::TreeNode<D, T>& node = open(branch, room);
    std::array<T, simd::node_width> keys;
    nearest_first(kernels().children_near(node, lanes, reach, keys.data()), keys, reach,
                  [&](std::uint32_t slot) { again(again, node.child[slot]); });
  };
  search(search, 0);
}

template <int D, class T>
  requires Space<D, T>
PieceId Source<D, T>::extreme(const Point<D>& direction) const {
  if (!is_composite()) return 0;
  const Point<D> local = direction * frame_.axes;
  const double base =
      glm::dot(frame_.enclosure.position, direction) - glm::dot(frame_.scaled_center(), local);
  // Scaling rounds the boxes once more, in T.
  const double rounding =
      transform_error<double> * std::abs(base) +
      (frame_.scaled ? epsilon<T> : transform_error<double>)*magnitude(root().box);
  std::uint32_t best = 0;
  double most = -infinity;
  const auto search = [&](const auto& again, std::uint32_t parent) -> void {
    simd::TreeNode<D, T> room;
    const simd::TreeNode<D, T>& node = open(parent, room);
    std::array<double, simd::node_width> heights;
    heights.fill(-infinity);
    for (std::size_t slot = 0; slot < node.count; ++slot) {
      const Aabb<D, T> box = entry_at(node, slot).box;
      heights[slot] = base;
      for (int axis = 0; axis < D; ++axis)
        heights[slot] += greater(box.min[axis] * local[axis], box.max[axis] * local[axis]);
    }
    for (auto top = std::ranges::max_element(heights); *top > most;
         top = std::ranges::max_element(heights)) {
      const std::uint32_t child = node.child[top - heights.begin()];
      const double ceiling = std::exchange(*top, -infinity);
      if (!is_piece(child)) {
        again(again, child);
        continue;
      }
      const Core<D> core = (*this)[child & simd::item_bits];
      // A piece that fills its box to within rounding counts as doing so, or every other piece of a
      // flat floor would still seem able to beat it.
      double height = core.support_height(direction) + core.radius;
      if (ceiling - height <= rounding) height = ceiling;
      if (height > most) std::tie(most, best) = std::pair(height, child & simd::item_bits);
    }
  };
  search(search, 0);
  return best;
}

#define CHOQUE_DESCENT(D, T)                                                                    \
  template const simd::TreeNode<D, T>& Source<D, T>::open(std::uint32_t, simd::TreeNode<D, T>&) \
      const;                                                                                    \
  template void Source<D, T>::nearest(const Core<D>&, double, PieceNarrower) const;             \
  template PieceId Source<D, T>::extreme(const Point<D>&) const;
CHOQUE_FOR_EACH_SPACE(CHOQUE_DESCENT)

}  // namespace choque::detail
