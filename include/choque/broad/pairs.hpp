#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <ranges>
#include <span>
#include <vector>

#include "choque/math/aabb.hpp"
#include "choque/math/arguments.hpp"
#include "choque/math/limits.hpp"
#include "choque/math/result.hpp"
#include "choque/simd/isa.hpp"

namespace choque {

/// Two boxes that overlap, by index.
struct Pair {
  std::uint32_t a = 0;  ///< Within one set, the lower index; between two, one in the first set.
  std::uint32_t b = 0;  ///< Within one set, the higher index; between two, one in the second set.

  /// Orders by `a`, then by `b`.
  auto operator<=>(const Pair&) const = default;
};

/// How pairs are found. Neither option changes which pairs are found, or their order.
struct PairOptions {
  std::size_t max_pairs = limits::default_max_pairs;  ///< More than this is an error.
  Isa isa = Isa::best();                              ///< The instruction set to run on.
};

/// Finds all overlapping pairs among boxes, each once. Touching counts.
///
/// It keeps its buffers, so frames after the first allocate only if the scene grows. A box that is
/// inverted or not finite is an error. A failed call leaves the previous result readable.
template <int D, class T = float>
  requires Space<D, T>
class PairFinder {
  static_assert(detail::IsBuilt<D, T>::value);

 public:
  /// Any contiguous range of boxes.
  using Boxes = std::span<const Aabb<D, T>>;

  /// Takes a pair. Returning `false` ends the search. It must not use the same finder.
  using Visitor = Callback<bool, Pair>;

  /// A finder with the default options.
  PairFinder();

  /// A finder with the given options.
  explicit PairFinder(const PairOptions& options);

  /// Takes over the buffers; `other` stays usable.
  PairFinder(PairFinder&& other) noexcept;

  /// Takes over the buffers; `other` stays usable.
  PairFinder& operator=(PairFinder&& other) noexcept;

  ~PairFinder();

  /// The pairs within one set. The span is valid until the next call.
  [[nodiscard]] Result<std::span<const Pair>> find_pairs(Boxes boxes) &;

  /// The pairs with one box from each set. The span is valid until the next call.
  [[nodiscard]] Result<std::span<const Pair>> find_pairs(Boxes first, Boxes second) &;

  /// Visits the pairs within one set without storing them, so `max_pairs` does not apply.
  Result<void> for_each_pair(Boxes boxes, Visitor visit);

  /// Visits the pairs between two sets without storing them, so `max_pairs` does not apply.
  Result<void> for_each_pair(Boxes first, Boxes second, Visitor visit);

 private:
  struct Buffers;
  Buffers& buffers();

  PairOptions options_;
  std::unique_ptr<Buffers> buffers_;
};

namespace detail {

template <int D, class T>
PairFinder<D, T> finder_for(const Aabb<D, T>& box);

}  // namespace detail

/// A contiguous range of `Aabb`s.
template <class R>
concept BoxRange = std::ranges::contiguous_range<R> &&
                   requires(const R& boxes) { detail::finder_for(*std::ranges::data(boxes)); };

namespace detail {

template <BoxRange R, BoxRange... More>
Result<std::vector<Pair>> find_pairs_once(const PairOptions& options, const R& boxes,
                                          const More&... more) {
  decltype(finder_for(*std::ranges::data(boxes))) finder(options);
  const Result<std::span<const Pair>> pairs = finder.find_pairs(boxes, more...);
  if (!pairs) return pairs.error();
  return std::vector<Pair>(pairs->begin(), pairs->end());
}

}  // namespace detail

/// The overlapping pairs within one set, for a single use. See `PairFinder`.
template <BoxRange R>
[[nodiscard]] Result<std::vector<Pair>> find_pairs(const R& boxes,
                                                   const PairOptions& options = {}) {
  return detail::find_pairs_once(options, boxes);
}

/// The overlapping pairs with one box from each set, for a single use. See `PairFinder`.
template <BoxRange R, BoxRange S>
[[nodiscard]] Result<std::vector<Pair>> find_pairs(const R& first, const S& second,
                                                   const PairOptions& options = {}) {
  return detail::find_pairs_once(options, first, second);
}

}  // namespace choque
