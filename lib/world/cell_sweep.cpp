#include "world/cell_sweep.hpp"

#include <algorithm>

#include "math/instantiate.hpp"
#include "world/scene/headroom.hpp"

namespace choque::detail {

template <int D, class T>
  requires Space<D, T>
void CellSweep<D, T>::run(const Scene<D, T>& scene, std::span<const std::uint16_t> cells_of,
                          std::size_t cell, const Vec<D, T>& floor, Quota& quota,
                          std::vector<Pair>& pairs) {
  scene_ = &scene;
  quota_ = &quota;
  pairs_ = &pairs;
  floor_ = floor;
  std::size_t count = 0;
  for (const std::uint16_t cells : cells_of) count += cells >> cell & 1U;
  const Tags room = tags_.take(count + 1);
  for (std::uint32_t index = 0, next = 0; index < scene.slots; ++index) {
    room[next].index = index;
    next += cells_of[index] >> cell & 1U;
  }
  const Tags tags = room.first(count);
  const std::span<Aabb<D, T>> boxes = boxes_.take(count);
  for (std::size_t i = 0; i < count; ++i) {
    if (i + 16 < count) prefetch(scene.bodies[tags[i + 16].index]);
    const Body<D, T>& body = scene.bodies[tags[i].index];
    boxes[i] = body.box;
    tags[i] = {{body.options.layer, body.options.mask, body.options.group,
                scene.changed.contains(body.id.index), body.is(BodyKind::Static)},
               body.id.index};
  }

  pairs.clear();
  if (!try_sweep(tags, {}, true)) {
    std::ranges::sort(tags, {}, [](const Class& each) { return each; });
    search_classes(tags, {});
  }
  if (!quota.exceeded()) make_room(pairs, pairs.size());
}

template <int D, class T>
  requires Space<D, T>
bool CellSweep<D, T>::meet(const Class& a, const Class& b) const {
  const int looking =
      static_cast<int>((a.mask & b.layer) != 0) + static_cast<int>((b.mask & a.layer) != 0);
  return looking >= (scene_->options.mask_rule == MaskRule::Both ? 2 : 1) &&
         (a.changed || b.changed) && !(a.is_static && b.is_static) &&
         (a.group == 0 || a.group != b.group);
}

template <int D, class T>
  requires Space<D, T>
auto CellSweep<D, T>::widest(Tags tags) -> Class {
  Class all = tags[0];
  for (const Class& each : tags)
    all = {all.layer | each.layer, all.mask | each.mask, all.group == each.group ? all.group : 0,
           all.changed || each.changed, all.is_static && each.is_static};
  return all;
}

/// Their boxes are in `boxes_`.
template <int D, class T>
  requires Space<D, T>
bool CellSweep<D, T>::try_sweep(Tags first, Tags second, bool may_give_up) {
  std::vector<Pair>& pairs = *pairs_;
  const std::size_t start = pairs.size();
  const std::size_t count = first.size() + second.size();
  const auto tag = [&](std::size_t i) -> const Tag& {
    return i < first.size() ? first[i] : second[i - first.size()];
  };
  const auto take = [&](std::span<const Pair> run) {
    const std::size_t before = pairs.size();
    for (const Pair& pair : run) {
      const Tag& a = tag(pair.a);
      const Tag& b = tag(pair.b);
      if (meet(a, b)) pairs.push_back({std::min(a.index, b.index), std::max(a.index, b.index)});
    }
    const std::size_t kept = pairs.size() - start;
    return quota_->take(pairs.size() - before) &&
           !(may_give_up && is_wasteful(search_.overlaps_met(), count, kept));
  };
  if (search_.run_cell(boxes_.take(count), second.empty() ? 0 : first.size(), floor_, take) ||
      quota_->exceeded())
    return true;
  quota_->give_back(pairs.size() - start);
  pairs.resize(start);
  return false;
}

template <int D, class T>
  requires Space<D, T>
void CellSweep<D, T>::search_classes(Tags first, Tags second) {
  if (quota_->exceeded() || !meet(widest(first), widest(second.empty() ? first : second))) return;
  const auto class_of = [](const Class& each) { return each; };
  const auto is_mixed = [&](Tags tags) {
    return !tags.empty() && class_of(tags.front()) != class_of(tags.back());
  };
  if (is_mixed(second) && (!is_mixed(first) || second.size() > first.size()))
    std::swap(first, second);
  auto box = boxes_.take(first.size() + second.size()).begin();
  for (const Tags tags : {first, second}) {
    for (const Tag& tag : tags) *box++ = scene_->bodies[tag.index].box;
  }
  if (try_sweep(first, second, is_mixed(first))) return;

  const auto middle =
      std::ranges::equal_range(first, class_of(first[first.size() / 2]), {}, class_of);
  const auto cut = middle.begin() == first.begin() ? middle.end() : middle.begin();
  const Tags low(first.begin(), cut);
  const Tags high(cut, first.end());
  search_classes(low, second);
  search_classes(high, second);
  if (second.empty()) search_classes(low, high);
}

CHOQUE_INSTANTIATE(class CellSweep);

}  // namespace choque::detail
