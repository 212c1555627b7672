#include "broad/tree.hpp"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include "math/inlining.hpp"
#include "math/instantiate.hpp"

namespace choque::detail {
namespace {

using simd::node_width;

/// Below this depth groups are split by cost, and from it on in halves, which bounds the depth.
constexpr int costed_depth = 12;

/// Items that will become one child of a node.
template <int D, class T>
struct Group {
  std::span<Entry<D, T>> items;
  Aabb<D, T> box;
};

template <int D, class T>
using Halves = std::pair<Group<D, T>, Group<D, T>>;

template <int D, class T>
Group<D, T> group_of(std::span<Entry<D, T>> items) {
  Aabb<D, T> box = empty_box<D, T>();
  for (const Entry<D, T>& item : items) box = merged(box, item.box);
  return {items, box};
}

template <int D, class T>
Aabb<D, T> spread_of_centres(std::span<Entry<D, T>> items) {
  Aabb<D, T> spread = empty_box<D, T>();
  for (const Entry<D, T>& item : items) {
    const Vec<D, T> centre = item.box.min / T(2) + item.box.max / T(2);
    spread = merged(spread, {centre, centre});
  }
  return spread;
}

template <int D, class T>
Halves<D, T> split_in_half(std::span<Entry<D, T>> items, int axis) {
  // A full sort, by a total order, gives the same tree with any standard library.
  std::ranges::sort(items, {}, [&](const Entry<D, T>& item) {
    return std::pair(middle(item.box, axis), item.id);
  });
  return {group_of(items.first(items.size() / 2)), group_of(items.subspan(items.size() / 2))};
}

/// Splits where the children's surface cost times their item count is least, among 15 even cuts.
template <int D, class T>
std::optional<Halves<D, T>> split_by_cost(std::span<Entry<D, T>> items, int axis, T from, T to) {
  constexpr std::size_t bins = 16;
  const T scale = T(bins) * T(0.999) / (to - from);
  if (!(scale > 0 && std::isfinite(scale))) return std::nullopt;
  const auto bin_of = [&](const Entry<D, T>& item) {
    return static_cast<std::size_t>(static_cast<int>((middle(item.box, axis) - from) * scale));
  };

  std::array<Aabb<D, T>, bins> boxes;
  std::array<std::size_t, bins> counts{};
  boxes.fill(empty_box<D, T>());
  for (const Entry<D, T>& item : items) {
    const std::size_t bin = bin_of(item);
    boxes[bin] = merged(boxes[bin], item.box);
    ++counts[bin];
  }
  std::array<Aabb<D, T>, bins> from_bin = boxes;
  for (std::size_t bin = bins - 1; bin-- > 0;)
    from_bin[bin] = merged(boxes[bin], from_bin[bin + 1]);

  std::optional<Halves<D, T>> best;
  std::size_t best_cut = 0;
  double least = infinity;
  Aabb<D, T> lower = empty_box<D, T>();
  std::size_t count = 0;
  for (std::size_t cut = 1; cut < bins; ++cut) {
    if (counts[cut - 1] == 0) continue;
    lower = merged(lower, boxes[cut - 1]);
    count += counts[cut - 1];
    const double cost = surface_cost(lower) * static_cast<double>(count) +
                        surface_cost(from_bin[cut]) * static_cast<double>(items.size() - count);
    if (cost < least) {
      least = cost;
      best_cut = cut;
      best = {{items.first(count), lower}, {items.subspan(count), from_bin[cut]}};
    }
  }
  // Swapping every item costs less than the mispredicted branch that would avoid it.
  std::size_t placed = 0;
  for (Entry<D, T>& item : items) {
    const bool lower_side = bin_of(item) < best_cut;
    std::swap(item, items[placed]);
    placed += lower_side ? 1 : 0;
  }
  return best;
}

template <int D, class T>
CHOQUE_FLATTEN Halves<D, T> split(std::span<Entry<D, T>> items, bool by_cost) {
  const Aabb<D, T> centres = spread_of_centres(items);
  const int axis = largest_axis(centres.max - centres.min);
  if (by_cost) {
    if (auto halves = split_by_cost(items, axis, centres.min[axis], centres.max[axis]))
      return *halves;
  }
  return split_in_half(items, axis);
}

/// Parts `items` into runs that each fit a leaf. The last cuts fall at whole leaves,
/// so most are full.
template <int D, class T>
void for_each_leaf(std::span<Entry<D, T>> items, int depth,
                   const std::invocable<std::span<Entry<D, T>>> auto& take) {
  if (items.size() <= node_width) return take(items);
  std::size_t cut = 0;
  if (items.size() > 6 * node_width) {
    cut = split(items, depth < 3 * costed_depth).first.items.size();
  } else {
    const Aabb<D, T> centres = spread_of_centres(items);
    split_in_half(items, largest_axis(centres.max - centres.min));
    cut = (items.size() + node_width - 1) / node_width / 2 * node_width;
  }
  for_each_leaf(items.first(cut), depth + 1, take);
  for_each_leaf(items.subspan(cut), depth + 1, take);
}

/// The children of one node.
template <int D, class T>
class Division {
 public:
  Division(std::span<Entry<D, T>> items, bool by_cost) : by_cost_(by_cost) {
    groups_[0] = {items, {}};
    while (Group<D, T>* group = worth_dividing()) divide(*group);
  }

  [[nodiscard]] std::span<const Group<D, T>> groups() const { return {groups_.data(), count_}; }

 private:
  /// A group that fills at most one node is divided only if each of its items can get a slot.
  Group<D, T>* worth_dividing() {
    Group<D, T>* chosen = nullptr;
    double most = 0;
    for (Group<D, T>& group : std::span(groups_.data(), count_)) {
      const std::size_t size = group.items.size();
      const std::size_t new_slots = size > node_width ? 1 : size - 1;
      if (new_slots == 0 || count_ + new_slots > node_width) continue;
      const double gain = static_cast<double>(size) * (by_cost_ ? surface_cost(group.box) : 1);
      if (chosen == nullptr || gain > most || (gain == most && size > chosen->items.size())) {
        chosen = &group;
        most = gain;
      }
    }
    return chosen;
  }

  void divide(Group<D, T>& group) {
    const std::span<Entry<D, T>> items = group.items;
    if (items.size() > node_width) {
      std::tie(group, groups_[count_++]) = split(items, by_cost_);
      return;
    }
    group = group_of(items.first(1));
    for (std::size_t i = 1; i < items.size(); ++i)
      groups_[count_++] = group_of(items.subspan(i, 1));
  }

  std::array<Group<D, T>, node_width> groups_;
  std::size_t count_ = 1;
  bool by_cost_;
};

}  // namespace

template <int D, class T>
  requires Space<D, T>
void Tree<D, T>::build(std::span<Entry<D, T>> items) {
  nodes_.clear();
  nodes_.reserve(items.size() / 4 + 1);
  size_ = items.size();
  if (items.empty()) {
    nodes_.push_back(empty_node<D, T>(0));
  } else {
    build_node(items, 0, 0);
  }
}

template <int D, class T>
  requires Space<D, T>
void Tree<D, T>::build(std::span<Entry<D, T>> items,
                       Callback<bool, std::uint32_t, std::array<Vec<D, T>, 3>&> corners_of)
  requires(D == 3)
{
  std::vector<std::span<Entry<D, T>>> runs;
  for_each_leaf(items, 0, [&](std::span<Entry<D, T>> run) { runs.push_back(run); });
  leaves_.resize(runs.size());
  std::vector<Entry<D, T>> boxes(runs.size());
  for (std::uint32_t leaf = 0; leaf < runs.size(); ++leaf) {
    boxes[leaf] = {group_of(runs[leaf]).box, leaf};
    for (std::size_t lane = 0; lane < node_width; ++lane) {
      std::array<Vec<D, T>, 3> corners;
      leaves_[leaf].index[lane] = runs[leaf][lane < runs[leaf].size() ? lane : 0].id;
      corners_of(leaves_[leaf].index[lane], corners);
      for (std::size_t i = 0; i < 9; ++i)
        leaves_[leaf].corners[i / 3][i % 3][lane] = corners[i / 3][static_cast<int>(i % 3)];
    }
  }
  build(boxes);
  nodes_.shrink_to_fit();
  size_ = items.size();
}

template <int D, class T>
  requires Space<D, T>
std::uint32_t Tree<D, T>::build_node(std::span<Entry<D, T>> items, std::uint32_t parent,
                                     int depth) {
  const auto index = static_cast<std::uint32_t>(nodes_.size());
  nodes_.push_back(empty_node<D, T>(parent));
  const Division<D, T> division(items, depth < costed_depth);
  for (const Group<D, T>& group : division.groups()) {
    const Entry<D, T> child =
        group.items.size() == 1
            ? Entry<D, T>{group.items[0].box, group.items[0].id | simd::item_flag}
            : Entry<D, T>{group.box, build_node(group.items, index, depth + 1)};
    put(nodes_[index], nodes_[index].count++, child);
  }
  return index;
}

template <int D, class T>
  requires Space<D, T>
std::size_t Tree<D, T>::depth(std::uint32_t node) const {
  if (size_ == 0) return 0;
  std::size_t deepest = 0;
  for (const std::uint32_t child : std::span(nodes_[node].child, nodes_[node].count)) {
    if ((child & simd::item_flag) == 0) deepest = std::max(deepest, depth(child));
  }
  return deepest + 1;
}

CHOQUE_INSTANTIATE(class Tree);

}  // namespace choque::detail
