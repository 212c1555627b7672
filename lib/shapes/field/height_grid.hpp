#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "shapes/field/shared_pages.hpp"
#include "shapes/surface/mesh_data.hpp"

namespace choque::detail {

/// A sample, a cell or a block of cells: its column, then its row.
using GridPlace = Vec<2, std::uint32_t>;

/// A height field's samples, under a pyramid of their ranges.
///
/// A block of level `k` is 2^k cells wide and long. Those of levels 0 and 1 are not stored, but
/// read from the samples, so the pyramid adds only a sixth to the memory.
template <std::floating_point T>
struct HeightGrid : Extents<3, T> {
  static constexpr std::uint32_t first_stored = 2;

  SharedPages<T> heights;
  GridPlace cells;
  Vec<2, T> spacing;
  std::uint32_t top_level;  ///< Its one block holds every cell.
  std::vector<SharedPages<Interval<T>>> ranges;
  bool solid = false;

  /// Given the heights, the cells and the spacing, fills the rest.
  void build_pyramid();
  /// Brings the rest in line with the samples from `first` to `last`.
  void refit(const GridPlace& first, const GridPlace& last);

  /// Whether a point is under a triangle, or on one.
  [[nodiscard]] bool is_over(const Point<3>& point) const;

  [[nodiscard]] T height(const GridPlace& sample) const {
    return heights[std::size_t{sample.y} * (cells.x + 1) + sample.x];
  }
  [[nodiscard]] Vec<3, T> vertex(const GridPlace& sample) const {
    return {static_cast<T>(sample.x) * spacing.x, height(sample),
            static_cast<T>(sample.y) * spacing.y};
  }

  [[nodiscard]] std::uint32_t first_triangle(const GridPlace& cell) const {
    return 2 * (cell.y * cells.x + cell.x);
  }

  /// The corners of a cell's first or second triangle, counter-clockwise as seen from above.
  [[nodiscard]] static std::array<GridPlace, 3> samples_of(const GridPlace& cell,
                                                           std::uint32_t second) {
    return {{{cell.x + second, cell.y}, {cell.x, cell.y + 1}, {cell.x + 1, cell.y + second}}};
  }
  [[nodiscard]] std::array<GridPlace, 3> samples_of(std::uint32_t triangle) const {
    return samples_of({triangle / 2 % cells.x, triangle / 2 / cells.x}, triangle % 2);
  }
  [[nodiscard]] Triangle<3, T> triangle(const std::array<GridPlace, 3>& samples) const {
    return {vertex(samples[0]), vertex(samples[1]), vertex(samples[2])};
  }
  [[nodiscard]] Triangle<3, T> triangle(std::uint32_t index) const {
    return triangle(samples_of(index));
  }

  [[nodiscard]] static bool is_hole(const Triangle<3, T>& corners) {
    return std::isnan(corners.a.y + corners.b.y + corners.c.y);
  }

  [[nodiscard]] GridPlace blocks_at(std::uint32_t level) const {
    return {((cells.x - 1) >> level) + 1, ((cells.y - 1) >> level) + 1};
  }
  /// The least and greatest height in a block. It is inverted if all are NaN.
  [[nodiscard]] Interval<T> range(std::uint32_t level, const GridPlace& block) const {
    if (level < first_stored) return range_of_samples(level, block);
    return ranges[level - first_stored][std::size_t{block.y} * blocks_at(level).x + block.x];
  }

  /// The pyramid as a tree, for the searches that descend one. The root is 0.
  void open(std::uint32_t branch, simd::TreeNode<3, T>& out) const;

 private:
  [[nodiscard]] Interval<T> range_of_samples(std::uint32_t level, const GridPlace& block) const;
};

/// `normal` is along the grid's own axes.
template <std::floating_point T>
Exposure exposure_of(const HeightGrid<T>& grid, std::uint32_t triangle, const Point<3>& scale,
                     const Point<3>& normal);

}  // namespace choque::detail
