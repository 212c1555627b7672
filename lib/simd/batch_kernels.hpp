#pragma once

#include "simd/batch_tables.hpp"
#include "simd/pair_verdicts.hpp"

/// The loop that runs a test over a batch, and the test of a pair of forms.
namespace choque::simd {

/// Reads a `Shape` in each lane from columns.
template <Lanes V, class Shape>
class ColumnReader {
 public:
  using Source = const ScalarOf<V>* const*;

  /// The pointers are copied, since to the compiler each byte of the mask might overwrite them.
  /// One at a time, since wider loads would stall on the stores that just wrote them.
  explicit ColumnReader(Source columns) {
    CHOQUE_UNROLL(15)
    for (int i = 0; i < Shape::columns; ++i) columns_[i] = columns[i];
  }

  [[nodiscard]] auto at(std::size_t first) const {
    return Shape::load([&](int column) { return Lane<V>::load(columns_[column] + first); });
  }

  [[nodiscard]] MaskOf<V> has_numbers(std::size_t first) const {
    V values[Shape::columns];
    for (int i = 0; i < Shape::columns; ++i) values[i] = Lane<V>::load(columns_[i] + first);
    return are_numbers(values);
  }

  /// A CPU prefetches only a few columns by itself. Unrolled, this would take the
  /// registers of the test.
  static void prefetch_after(Source columns, std::size_t first) {
    if constexpr (Shape::columns > 8) {
      CHOQUE_UNROLL(1)
      for (int i = 0; i < Shape::columns; ++i) prefetch<V>(columns[i] + first);
    }
  }

 private:
  const ScalarOf<V>* columns_[Shape::columns];
};

/// Reads the same `Shape` in every lane.
template <Lanes V, class Shape>
class RepeatReader {
 public:
  using Source = const ScalarOf<V>*;

  explicit RepeatReader(Source values) : shape_(Shape::load([&](int i) { return V(values[i]); })) {}

  [[nodiscard]] const Shape& at(std::size_t /*first*/) const { return shape_; }
  static void prefetch_after(Source /*values*/, std::size_t /*first*/) {}

 private:
  Shape shape_;
};

/// One bit for each element of a group, from the mask that `test` gives for each step of lanes.
// [kernel-loop]
template <Lanes V>
inline unsigned bits_of_group(std::size_t first, const std::invocable<std::size_t> auto& test) {
  unsigned bits = 0;
  for (std::size_t lane = 0; lane < group_size; lane += Lane<V>::width) {
    const MaskOf<V> mask = test(first + lane);
    bits |= Lane<V>::bits(mask) << lane;
  }
  return bits;
}
// [kernel-loop]

/// More groups than this outgrow the cache.
inline constexpr std::size_t cached_groups = 512;

/// Marks one group, and returns its elements that are in doubt.
template <Lanes V, class Test>
inline unsigned mark_group(const Test& test, std::size_t first, std::uint8_t& sure) {
  if constexpr (std::same_as<decltype(test(first)), Verdict<V>>) {
    unsigned possible = 0;
    const unsigned hits = bits_of_group<V>(first, [&](std::size_t at) {
      const Verdict<V> found = test(at);
      possible |= Lane<V>::bits(found.possible) << (at - first);
      return found.sure;
    });
    sure = static_cast<std::uint8_t>(hits);
    if (possible == hits) [[likely]]
      return 0;
    return possible & ~hits &
           bits_of_group<V>(first, [&](std::size_t at) { return test.many.has_numbers(at); });
  } else {
    sure = static_cast<std::uint8_t>(bits_of_group<V>(first, test));
    return 0;
  }
}

/// A `Test` gives an exact mask or a `Verdict` for the lanes at an index. One that `has_bounds` can
/// also rule lanes out cheaply, which is tried wherever the group before had no hit: so a sparse
/// batch skips most of the work, and a dense one does not pay for trying.
template <Lanes V, class Test>
CHOQUE_FLATTEN unsigned mark(const void* query, const ScalarOf<V>* const* columns, Run& run) {
  const Test test(query, columns);
  const std::size_t end = run.end;
  std::uint8_t* const marks = run.marks;
  std::size_t group = run.group;
  unsigned doubts = 0;
  if constexpr (Test::has_bounds) {
    for (std::uint8_t sure = 0; group < end && doubts == 0; marks[group++] = sure) {
      const std::size_t first = group * group_size;
      if (sure == 0 &&
          bits_of_group<V>(first, [&](std::size_t at) { return test.bounds_meet(at); }) == 0)
        continue;
      if (end > cached_groups && first * sizeof(ScalarOf<V>) % 64 == 0) [[unlikely]] {
        test.few.prefetch_after(static_cast<typename decltype(test.few)::Source>(query), first);
        test.many.prefetch_after(columns, first);
      }
      doubts = mark_group<V>(test, first, sure);
    }
  } else if constexpr (Lane<V>::width == group_size && std::same_as<decltype(test(0)), MaskOf<V>>) {
    // The test is so short that the loop's own steps would show.
    CHOQUE_UNROLL(4)
    for (; group < end; ++group) mark_group<V>(test, group * group_size, marks[group]);
  } else {
    for (; group < end && doubts == 0; ++group)
      doubts = mark_group<V>(test, group * group_size, marks[group]);
  }
  run.hits += count_bits<V>(marks + run.group, group - run.group);
  run.group = group;
  return doubts;
}

/// `Bounded` is for the tests that take much longer than one of the balls around the shapes.
template <Lanes V, class Reader, class B, bool Bounded>
struct PairTest {
  PairTest(const void* query, const ScalarOf<V>* const* columns)
      : few(static_cast<typename Reader::Source>(query)), many(columns) {}

  static constexpr bool has_bounds = Bounded;

  [[nodiscard]] MaskOf<V> bounds_meet(std::size_t first) const {
    return may_meet(ball_around(few.at(first)), ball_around(many.at(first)));
  }

  [[nodiscard]] auto operator()(std::size_t first) const {
    return exact_or_estimated(few.at(first), many.at(first));
  }

  Reader few;
  ColumnReader<V, B> many;
};

}  // namespace choque::simd
