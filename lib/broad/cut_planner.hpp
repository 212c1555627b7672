#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "broad/radix_sort.hpp"
#include "broad/scratch.hpp"
#include "broad/tree.hpp"

namespace choque::detail {

inline constexpr std::size_t max_slabs = 32;

/// What to do with a cell of boxes: sweep it along `axis`, or cut it across `axis` into slabs.
template <std::floating_point T>
struct CutPlan {
  int axis = 0;
  std::size_t cut_count = 0;
  std::array<T, max_slabs> cuts{};  ///< Ascending, then infinity.
  bool entangled = false;  ///< The cell is crowded, and any cut goes through too many of its boxes.

  /// A value that equals a cut is in the slab above it.
  [[nodiscard]] std::size_t slab_of(T value) const {
    std::size_t slab = 0;
    for (std::size_t step = max_slabs / 2; step > 0; step /= 2) {
      slab += step * static_cast<std::size_t>(cuts[slab + step - 1] <= value);
    }
    return slab;
  }
};

/// Plans from a sample of the boxes. It goes by their order on each axis and never by distances,
/// so outliers, clusters and the unit of length do not matter.
template <int D, class T>
  requires Space<D, T>
class CutPlanner {
 public:
  /// `tests` is how many pairs brute force would test in this cell.
  [[nodiscard]] CutPlan<T> plan(std::span<const Aabb<D, T>> boxes, double tests);

 private:
  /// The sampled boxes' starts and ends on one axis, each sorted.
  struct Profile {
    std::span<T> starts;
    std::span<T> ends;
    double crowding;  ///< The share of pairs that overlap on this axis.
  };

  Profile profile(std::span<const Aabb<D, T>> boxes, int axis);
  void sort(std::span<T> values);
  [[nodiscard]] static CutPlan<T> cut(const Profile& profile, int axis, std::size_t slabs,
                                      double most_copied);

  std::array<Scratch<T>, D> starts_;
  std::array<Scratch<T>, D> ends_;
  Scratch<SortKey<T>> keys_;
  Scratch<T> unsorted_;
};

}  // namespace choque::detail
