#include "shapes/field/height_grid.hpp"

#include <bit>

#include "math/instantiate.hpp"

namespace choque::detail {
namespace {

/// A branch's number holds its block in this many low bits, and its depth in the rest.
constexpr std::uint32_t block_bits = 25;

template <std::floating_point T>
constexpr Interval<T> no_heights{std::numeric_limits<T>::infinity(),
                                 -std::numeric_limits<T>::infinity()};

/// Visits the up to four blocks of the level below.
void for_each_quarter(const GridPlace& block, const GridPlace& limit,
                      const std::invocable<GridPlace> auto& visit) {
  for (std::uint32_t row = 2 * block.y; row < lesser(2 * block.y + 2, limit.y); ++row) {
    for (std::uint32_t column = 2 * block.x; column < lesser(2 * block.x + 2, limit.x); ++column)
      visit(GridPlace(column, row));
  }
}

}  // namespace

template <std::floating_point T>
Interval<T> HeightGrid<T>::range_of_samples(std::uint32_t level, const GridPlace& block) const {
  Interval<T> found = no_heights<T>;
  for (std::uint32_t row = block.y << level; row <= lesser((block.y + 1) << level, cells.y);
       ++row) {
    for (std::uint32_t column = block.x << level; column <= lesser((block.x + 1) << level, cells.x);
         ++column)
      found = {lesser(found.min, height({column, row})), greater(found.max, height({column, row}))};
  }
  return found;
}

template <std::floating_point T>
void HeightGrid<T>::build_pyramid() {
  top_level = greater(static_cast<std::uint32_t>(std::bit_width(greater(cells.x, cells.y) - 1)),
                      first_stored);
  for (std::uint32_t level = first_stored; level <= top_level; ++level)
    ranges.emplace_back(std::size_t{blocks_at(level).x} * blocks_at(level).y);
  refit({0, 0}, cells);
}

template <std::floating_point T>
void HeightGrid<T>::refit(const GridPlace& first, const GridPlace& last) {
  for (std::uint32_t level = first_stored; level <= top_level; ++level) {
    // A sample is a corner of the cell before it too.
    const GridPlace low = (max_each(first, GridPlace(1)) - 1U) >> level;
    const GridPlace high = min_each(last, cells - 1U) >> level;
    for (GridPlace block = low; block.y <= high.y; ++block.y) {
      for (block.x = low.x; block.x <= high.x; ++block.x) {
        Interval<T> all = no_heights<T>;
        if (level == first_stored) {
          all = range_of_samples(level, block);
        } else {
          for_each_quarter(block, blocks_at(level - 1), [&](const GridPlace& quarter) {
            const Interval<T> below = range(level - 1, quarter);
            all = {lesser(all.min, below.min), greater(all.max, below.max)};
          });
        }
        ranges[level - first_stored].set(std::size_t{block.y} * blocks_at(level).x + block.x, all);
      }
    }
  }
  const Interval<T> whole = ranges.back()[0];
  this->set_extents({{0, whole.min, 0}, {vertex(cells).x, whole.max, vertex(cells).z}},
                    std::size_t{2} * cells.x * cells.y);
}

template <std::floating_point T>
bool HeightGrid<T>::is_over(const Point<3>& point) const {
  const Point<2> place = Point<2>(point.x, point.z) / Point<2>(spacing);
  if (!(clamped(place, {Point<2>(0), Point<2>(cells)}) == place)) return false;
  const GridPlace cell = min_each(GridPlace(place), cells - 1U);
  const Point<2> within = place - Point<2>(cell);
  // The barycentric weights of the two ends of the diagonal, and of the third corner.
  const bool second = within.x + within.y > 1;
  const Point<2> ends = second ? 1.0 - Point<2>(within.y, within.x) : within;
  const double third = height(cell + (second ? 1U : 0U));
  return point.y <= third + ends.x * (height({cell.x + 1, cell.y}) - third) +
                        ends.y * (height({cell.x, cell.y + 1}) - third);
}

template <std::floating_point T>
void HeightGrid<T>::open(std::uint32_t branch, simd::TreeNode<3, T>& out) const {
  const std::uint32_t depth = branch >> block_bits;
  const std::uint32_t index = branch % (1U << block_bits);
  const std::uint32_t below = top_level - depth - 1;
  const GridPlace block(index % blocks_at(below + 1).x, index / blocks_at(below + 1).x);
  out = empty_node<3, T>(0);
  for_each_quarter(block, blocks_at(below), [&](const GridPlace& quarter) {
    if (below > 0) {
      const Interval<T> span = range(below, quarter);
      const Vec<2, T> low = Vec<2, T>(quarter << below) * spacing;
      const Vec<2, T> high = Vec<2, T>(min_each((quarter + 1U) << below, cells)) * spacing;
      if (span.min <= span.max)
        put<3, T>(out, out.count++,
                  {{{low.x, span.min, low.y}, {high.x, span.max, high.y}},
                   (depth + 1) << block_bits | (quarter.y * blocks_at(below).x + quarter.x)});
      return;
    }
    for (const std::uint32_t second : {0U, 1U}) {
      const auto [a, b, c] = triangle(samples_of(quarter, second));
      if (!is_hole({a, b, c}))
        put<3, T>(out, out.count++,
                  {{min_each(a, min_each(b, c)), max_each(a, max_each(b, c))},
                   simd::triangle_flag | (first_triangle(quarter) + second)});
    }
  });
}

CHOQUE_INSTANTIATE_3D(struct HeightGrid);

}  // namespace choque::detail
