#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <span>

#include "broad/cut_planner.hpp"
#include "choque/broad/pairs.hpp"

namespace choque::detail {

/// The broadphase. It cuts space into cells until few boxes in a cell overlap on its best axis,
/// then sorts each cell along that axis and sweeps it with the SIMD kernel.
///
/// A box that spans a cut goes to both cells. A pair is reported by the one cell that holds the
/// lowest corner of its overlap.
///
/// Among beams along every axis, any cut goes through a third of them. Such a cell is sorted into
/// classes by each box's longest axis. Any two classes are thin along some axis, and can be cut.
///
/// Two sets that no cut can part may still not meet, as a crowd and a ring around it do not. They
/// are halved instead, and each half keeps only what reaches the bounds of the other set.
template <int D, class T>
  requires Space<D, T>
class PairSearch {
 public:
  using Boxes = std::span<const Aabb<D, T>>;

  /// Takes pairs a run at a time. Returning `false` ends the search.
  using Sink = Callback<bool, std::span<const Pair>>;

  /// Searches within `first`, or between it and `second` if there is one.
  Result<void> run(Boxes first, const Boxes* second, Isa isa, Sink sink);

  /// Searches one cell of a space that the caller has cut up. The boxes are valid. A pair is left
  /// out if the lowest corner of its overlap is below `floor`. Unless `second_set_start` is 0, the
  /// boxes from there on are a second set. Pairs are places in `boxes`. False if the sink ended it.
  bool run_cell(Boxes boxes, std::size_t second_set_start, const Vec<D, T>& floor, Sink sink);

  /// How many overlaps the latest `run_cell` has met, with those that belong to another cell.
  [[nodiscard]] std::size_t overlaps_met() const { return met_; }

 private:
  /// With two sets, boxes of the second come last and have `second_set` in their ids.
  struct Cell {
    Boxes boxes;
    std::span<const std::uint32_t> ids;
    Vec<D, T> floor;
    std::size_t depth;
    bool two_sets;
    bool classified;

    [[nodiscard]] std::size_t end_of_first_set() const;
  };

  /// Where the cells of one depth are kept.
  struct Level {
    Scratch<Aabb<D, T>> boxes;
    Scratch<std::uint32_t> ids;
  };

  /// One set's share of a cell, ready for the kernel.
  struct SortedList {
    Scratch<T> columns;
    Scratch<std::uint32_t> tag_room;
    std::span<std::uint32_t> tags;  ///< The index, then one bit for each cut that it spans.
    simd::SortedBoxes<D, T> view;
  };

  bool search(const Cell& cell);
  bool search_by_class(const Cell& cell);
  bool search_by_halves(const Cell& cell);
  Level& level_below(const Cell& cell);
  bool cut(const Cell& cell, const CutPlan<T>& plan);
  void sort(const Cell& cell, std::size_t begin, std::size_t end, int axis, SortedList& list);
  bool sweep(const SortedList& boxes, const SortedList& others, simd::SweepFrom from);
  bool report(std::span<const simd::SweepHits> hits, const SortedList& boxes,
              const SortedList& others);

  const simd::SweepKernels<D, T>* kernels_ = nullptr;
  const Sink* sink_ = nullptr;
  std::uint32_t second_base_ = 0;  ///< The id of the first box in the user's second set.

  std::size_t met_ = 0;

  CutPlanner<D, T> planner_;
  std::deque<Level> levels_ = std::deque<Level>(1);
  Scratch<std::array<std::uint8_t, 2>> slab_spans_;
  Scratch<SortKey<T>> keys_;
  std::array<SortedList, 2> lists_{};
  Scratch<simd::SweepHits> hits_;
};

}  // namespace choque::detail
