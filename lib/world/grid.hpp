#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "broad/node.hpp"
#include "world/workers.hpp"

namespace choque::detail {

/// Cuts space into a few cells, each with about as many of some sampled points.
template <int D, class T>
  requires Space<D, T>
class Grid {
 public:
  /// `cells` is a power of two. Reorders `sample`, which is not empty.
  Grid(std::span<Vec<D, T>> sample, std::size_t cells) {
    floors_.fill(Vec<D, T>(-std::numeric_limits<T>::infinity()));
    const auto quantile = [&](int axis, std::size_t part, std::size_t parts) {
      const auto nth = sample.begin() + static_cast<std::ptrdiff_t>(sample.size() * part / parts);
      std::ranges::nth_element(sample, nth, {},
                               [&](const Vec<D, T>& point) { return point[axis]; });
      return (*nth)[axis];
    };
    Vec<D, T> widths(0);
    Vec<D, T> slabs(1);
    for (int axis = 0; axis < D; ++axis) widths[axis] = quantile(axis, 3, 4) - quantile(axis, 1, 4);
    for (std::size_t made = 1; made < cells; made *= 2) slabs[largest_axis(widths / slabs)] *= 2;

    std::size_t stride = 1;
    for (int axis = 0; axis < D; ++axis) {
      const auto count = static_cast<std::size_t>(slabs[axis]);
      for (std::size_t slab = 1; slab < count; ++slab) {
        Cut& cut = cuts_[cut_count_++] = {axis, quantile(axis, slab, count), 0};
        for (std::size_t cell = 0; cell < cells; ++cell) {
          if (cell / stride % count < slab) continue;
          cut.cells_above |= 1U << cell;
          floors_[cell][axis] = cut.place;
        }
      }
      stride *= count;
    }
  }

  /// A bit for each cell that a box reaches. Bits past the last cell may be set.
  [[nodiscard]] unsigned cells_of(const Aabb<D, T>& box) const {
    const auto ends = columns_of(box);
    unsigned missed = 0;
    for (const auto& [axis, place, above] : std::span(cuts_.data(), cut_count_)) {
      missed |= above * static_cast<unsigned>(ends[D + static_cast<std::size_t>(axis)] < place);
      missed |= ~above * static_cast<unsigned>(ends[static_cast<std::size_t>(axis)] >= place);
    }
    return ~missed;
  }

  [[nodiscard]] const Vec<D, T>& floor(std::size_t cell) const { return floors_[cell]; }

 private:
  struct Cut {
    int axis;
    T place;
    unsigned cells_above;
  };

  std::array<Cut, max_shares> cuts_;
  std::size_t cut_count_ = 0;
  std::array<Vec<D, T>, max_shares> floors_;
};

}  // namespace choque::detail
