#pragma once

#include <bit>
#include <string>

#include "batch/elements.hpp"
#include "choque/batch/hit_mask.hpp"
#include "choque/query/contact.hpp"
#include "shapes/half_space.hpp"
#include "simd/dispatch.hpp"

/// Runs a kernel over a batch, and asks the single query about the elements that
/// it leaves in doubt.
namespace choque::detail {

/// A kernel, and what it tests the batch against: `query`, or else the elements of `partner`.
template <int D, class T>
struct Marking {
  simd::Marker<T> kernel;
  const void* query;
  const BatchRef<D, T>* partner = nullptr;
};

/// Writes a byte for each group, and returns how many bits it set.
template <int D, class T>
inline std::size_t mark(const Marking<D, T>& marking, const BatchRef<D, T>& batch,
                        std::uint8_t* marks, Callback<bool, std::size_t> is_hit) {
  const auto run_over = [&](const void* query, const T* const* columns, std::size_t first_group,
                            std::size_t groups) {
    simd::Run run{0, groups, marks + first_group, 0};
    while (unsigned doubts = marking.kernel(query, columns, run)) {
      const std::size_t group = first_group + run.group - 1;
      for (; doubts != 0; doubts &= doubts - 1) {
        const auto lane = static_cast<unsigned>(std::countr_zero(doubts));
        if (!is_hit(group * simd::group_size + lane)) continue;
        marks[group] = static_cast<std::uint8_t>(marks[group] | 1U << lane);
        ++run.hits;
      }
    }
    return run.hits;
  };
  const auto as_query = [](const T* const* columns) { return static_cast<const void*>(columns); };
  const BatchRef<D, T>* partner = marking.partner;
  const std::size_t whole = batch.size / simd::group_size;
  const std::size_t hits =
      run_over(partner != nullptr ? as_query(partner->columns.data()) : marking.query,
               batch.columns.data(), 0, whole);
  if (batch.size % simd::group_size == 0) return hits;
  const Group<D, T> last(batch);
  if (partner == nullptr) return hits + run_over(marking.query, last.columns(), whole, 1);
  return hits + run_over(as_query(Group<D, T>(*partner).columns()), last.columns(), whole, 1);
}

struct MaskWriter {
  static_assert(std::endian::native == std::endian::little,
                "kernels write a mask's words by the byte");

  /// `fill` writes the bytes for `size` bits and returns how many it set.
  static std::size_t write(HitMask& hits, std::size_t size,
                           const std::invocable<std::uint8_t*> auto& fill) {
    if (const std::size_t words = (size + 63) / 64; words != hits.words_.size())
      resize(hits, words);
    if (size % 64 != 0) hits.words_.back() = 0;
    hits.size_ = size;
    return hits.count_ = fill(reinterpret_cast<std::uint8_t*>(hits.words_.data()));
  }

  CHOQUE_NOINLINE static void resize(HitMask& hits, std::size_t words) {
    hits.words_.resize(words);
  }
};

/// The verdicts of the public queries, as bytes.
template <int D, class T>
  requires Space<D, T>
struct Verdicts {
  static std::size_t of_one(ShapeRef<D, T> query, const BatchRef<D, T>& batch, std::uint8_t* marks,
                            Isa isa);
  static std::size_t of_each(const BatchRef<D, T>& a, const BatchRef<D, T>& b, std::uint8_t* marks,
                             Isa isa);
};

/// One that names no plane in the range of `T` becomes NaN, which leaves every element in doubt.
template <int D, class T>
inline simd::UnitPlane<D, T> rounded_plane(const Plane<D>& plane) {
  const bool usable = std::abs(plane.offset) <= std::numeric_limits<T>::max();
  simd::UnitPlane<D, T> rounded{
      {}, usable ? static_cast<T>(plane.offset) : std::numeric_limits<T>::quiet_NaN()};
  for (int axis = 0; axis < D; ++axis) rounded.normal[axis] = static_cast<T>(plane.normal[axis]);
  return rounded;
}

inline Error size_mismatch(std::string_view first, std::size_t first_size, std::string_view second,
                           std::size_t second_size) {
  return {ErrorCode::SizeMismatch, "the sizes differ: " + std::string(first) + " has " +
                                       std::to_string(first_size) + " elements and " +
                                       std::string(second) + " has " + std::to_string(second_size)};
}

}  // namespace choque::detail
