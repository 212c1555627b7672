#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "choque/broad/pairs.hpp"
#include "world/scene/headroom.hpp"

namespace choque::detail {

/// A pair of indices as one number, which orders pairs as their ids do.
inline std::uint64_t key_of(const Pair& pair) { return std::uint64_t{pair.a} << 32U | pair.b; }
inline Pair pair_of(std::uint64_t key) {
  return {static_cast<std::uint32_t>(key >> 32U), static_cast<std::uint32_t>(key)};
}

inline constexpr std::uint32_t no_index = ~0U;

/// A contact or a manifold, with only the indices of its bodies.
template <std::copyable Payload>
struct Found {
  Pair pair;
  Payload payload;
};

/// The order of some records about pairs of bodies, and the plan by which an update replaces the
/// stale ones in place. The records themselves are in lists that follow that plan.
///
/// `plan` and `reserve` allocate, and change nothing that shows; the rest cannot fail.
template <std::copyable Payload>
class PairList {
 public:
  using Lists = std::span<const std::span<const Found<Payload>>>;

  struct Fresh {
    std::uint64_t key;
    const Payload* payload;
    std::uint32_t place;     ///< Where it will be.
    std::uint32_t previous;  ///< The stale record that it follows on from, if the caller finds one.
  };

  /// A run of records that the update keeps, and so moves as one block.
  struct Run {
    std::uint32_t from;
    std::uint32_t to;
    std::uint32_t count;
  };

  [[nodiscard]] std::span<const std::uint64_t> keys() const { return keys_; }

  /// The fresh records are in these lists, which must stay as they are until `commit`. Those of one
  /// pair are together in one list. Every index of a body is below `slots`.
  void plan(const std::predicate<std::uint32_t, Pair> auto& is_stale, Lists lists,
            std::uint32_t slots) {
    sort_fresh(lists, slots);
    runs_.clear();
    stale_.clear();
    make_room(stale_, keys_.size());
    std::uint32_t old = 0;
    planned_size_ = 0;
    const auto pass_those_before = [&](std::uint64_t end) {
      for (;; stale_.push_back(old++)) {
        const std::uint32_t start = old;
        while (old < keys_.size() && keys_[old] < end && !is_stale(old, pair_of(keys_[old]))) ++old;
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
    make_room(stale_, planned_size_);
    reserve(keys_);
  }

  /// After `plan`: the records that will go, stay and come, each in order.
  [[nodiscard]] std::span<const std::uint32_t> stale() const { return stale_; }
  [[nodiscard]] std::span<const Run> kept() const { return runs_; }
  [[nodiscard]] std::span<const Fresh> fresh() const { return fresh_; }
  [[nodiscard]] std::span<Fresh> fresh() { return fresh_; }
  [[nodiscard]] std::size_t planned_size() const { return planned_size_; }

  template <std::copyable Record>
  void reserve(std::vector<Record>& records) const {
    make_room(records, planned_size_);
  }

  /// Moves the records that stay, and has `write(record, i)` fill in for fresh one `i`.
  template <std::copyable Record>
  void apply(std::vector<Record>& records,
             const std::invocable<Record&, std::size_t> auto& write) const noexcept {
    records.resize(std::max<std::size_t>(records.size(), planned_size_));
    // A run that moves down lands where earlier ones have left, and one that moves up where later
    // ones have.
    Record* const all = records.data();
    for (const auto& [from, to, count] : runs_) {
      if (to < from) std::copy(all + from, all + from + count, all + to);
    }
    for (auto run = runs_.rbegin(); run != runs_.rend(); ++run) {
      if (run->to > run->from)
        std::copy_backward(all + run->from, all + run->from + run->count,
                           all + run->to + run->count);
    }
    records.resize(planned_size_);
    for (std::size_t i = 0; i < fresh_.size(); ++i) write(all[fresh_[i].place], i);
  }

  /// The same for its own keys.
  void commit() noexcept {
    apply(keys_, [&](std::uint64_t& key, std::size_t i) { key = fresh_[i].key; });
  }

 private:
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
        fresh_[ends_[pair.a >> shift]++] = {key_of(pair), &payload, 0, no_index};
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

  std::vector<std::uint64_t> keys_;
  std::vector<Fresh> fresh_;
  std::vector<std::uint32_t> ends_;
  std::vector<std::uint32_t> stale_;
  std::vector<Run> runs_;
  std::uint32_t planned_size_ = 0;
};

}  // namespace choque::detail
