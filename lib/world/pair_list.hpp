#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "choque/broad/pairs.hpp"
#include "world/headroom.hpp"
#include "world/scene/scene.hpp"

namespace choque::detail {

inline std::uint64_t key_of(const BodyPair& pair) {
  return std::uint64_t{pair.a.index} << 32U | pair.b.index;
}

/// A contact or a manifold, with only the indices of its bodies.
template <std::copyable Payload>
struct Found {
  Pair pair;
  Payload payload;
};

/// Records about pairs of bodies, in order of their ids.
///
/// An update replaces those of the changed bodies, in place. `plan` allocates and changes nothing
/// that shows; `commit` cannot fail.
template <std::derived_from<BodyPair> Record, std::copyable Payload>
class PairList {
 public:
  using Lists = std::span<const std::span<const Found<Payload>>>;

  [[nodiscard]] std::span<const Record> records() const { return records_; }

  /// The fresh records are in these lists, which must stay as they are until `commit`. Those of one
  /// pair are together in one list. Every index is below `slots`.
  void plan(const IndexSet& changed, Lists lists, std::uint32_t slots) {
    sort_fresh(lists, slots);
    runs_.clear();
    stale_.clear();
    make_room(stale_, keys_.size());
    const auto is_stale = [&](std::uint64_t key) {
      return changed.contains(static_cast<std::uint32_t>(key >> 32U)) ||
             changed.contains(static_cast<std::uint32_t>(key));
    };
    std::uint32_t old = 0;
    planned_size_ = 0;
    const auto pass_those_before = [&](std::uint64_t end) {
      for (;; stale_.push_back(old++)) {
        const std::uint32_t start = old;
        while (old < keys_.size() && keys_[old] < end && !is_stale(keys_[old])) ++old;
        if (old > start) runs_.push_back({start, planned_size_, old - start});
        planned_size_ += old - start;
        if (old == keys_.size() || keys_[old] >= end) return;
      }
    };
    for (Fresh& fresh : fresh_) {
      pass_those_before(fresh.key);
      fresh.place = planned_size_++;
    }
    pass_those_before(~std::uint64_t{0});
    make_room(runs_, runs_.size());
    make_room(keys_, planned_size_);
    make_room(stale_, planned_size_);
    make_room(records_, planned_size_);
  }

  /// After `plan`: the records that will go, and those that will come, each in order.
  [[nodiscard]] std::size_t stale_count() const { return stale_.size(); }
  [[nodiscard]] const Record& stale(std::size_t i) const { return records_[stale_[i]]; }
  [[nodiscard]] std::size_t fresh_count() const { return fresh_.size(); }

  template <int D, class T>
  [[nodiscard]] BodyPair fresh(std::size_t i, const Scene<D, T>& scene) const {
    // They are read in order, but their second bodies are all over the scene.
    prefetch(scene.bodies[fresh_[std::min(i + 16, fresh_.size() - 1)].key & ~0U].id);
    const Body<D, T>& a = scene.bodies[static_cast<std::size_t>(fresh_[i].key >> 32U)];
    const Body<D, T>& b = scene.bodies[fresh_[i].key & ~0U];
    return {a.id, b.id, a.options.user_data, b.options.user_data,
            a.is(BodyKind::Trigger) || b.is(BodyKind::Trigger)};
  }

  template <int D, class T>
  void commit(const Scene<D, T>& scene) noexcept {
    move_runs(keys_);
    move_runs(records_);
    for (std::size_t i = 0; i < fresh_.size(); ++i) {
      keys_[fresh_[i].place] = fresh_[i].key;
      prefetch(*fresh_[std::min(i + 16, fresh_.size() - 1)].payload);
      records_[fresh_[i].place] = {fresh(i, scene), *fresh_[i].payload};
    }
  }

 private:
  struct Fresh {
    std::uint64_t key;
    const Payload* payload;
    std::uint32_t place;
  };

  /// A run of records that the update keeps, and so moves as one block.
  struct Run {
    std::uint32_t from;
    std::uint32_t to;
    std::uint32_t count;
  };

  /// Deals them into about as many buckets as there are records, by their first body.
  void sort_fresh(Lists lists, std::uint32_t slots) {
    std::size_t count = 0;
    for (const auto& list : lists) count += list.size();
    unsigned shift = 0;
    while ((slots >> shift) > count) ++shift;
    make_room(fresh_, count);
    make_room(ends_, std::min<std::size_t>(count, slots) + 2);
    fresh_.resize(count);
    ends_.assign((slots >> shift) + 2, 0);
    for (const auto& list : lists) {
      for (const auto& [pair, payload] : list) ++ends_[(pair.a >> shift) + 1];
    }
    for (std::size_t bucket = 1; bucket < ends_.size(); ++bucket)
      ends_[bucket] += ends_[bucket - 1];
    for (const auto& list : lists) {
      for (const auto& [pair, payload] : list)
        fresh_[ends_[pair.a >> shift]++] = {std::uint64_t{pair.a} << 32U | pair.b, &payload, 0};
    }
    std::size_t start = 0;
    for (const std::size_t end : ends_) {
      if (end > start + 1)
        std::sort(fresh_.data() + start, fresh_.data() + end, [](const Fresh& x, const Fresh& y) {
          return x.key != y.key ? x.key < y.key : x.payload < y.payload;
        });
      start = end;
    }
  }

  /// A run that moves down lands where earlier ones have left, and one that moves up where later
  /// ones have.
  template <class E>
  void move_runs(std::vector<E>& list) const {
    list.resize(std::max<std::size_t>(list.size(), planned_size_));
    E* const all = list.data();
    for (const auto& [from, to, count] : runs_) {
      if (to < from) std::copy(all + from, all + from + count, all + to);
    }
    for (auto run = runs_.rbegin(); run != runs_.rend(); ++run) {
      if (run->to > run->from)
        std::copy_backward(all + run->from, all + run->from + run->count,
                           all + run->to + run->count);
    }
    list.resize(planned_size_);
  }

  std::vector<Record> records_;
  std::vector<std::uint64_t> keys_;  ///< An eighth of the size, for finding the stale ones quickly.

  std::vector<Fresh> fresh_;
  std::vector<std::uint32_t> ends_;
  std::vector<std::uint32_t> stale_;
  std::vector<Run> runs_;
  std::uint32_t planned_size_ = 0;
};

}  // namespace choque::detail
