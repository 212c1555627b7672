#pragma once

#include "shapes/field/height_grid.hpp"

namespace choque::detail {

/// Finds the triangles of a height field that a moving box may meet. A ray is a tiny box, and a
/// shape at rest has no motion.
///
/// It takes the strips of blocks across the motion in order. A block whose heights the box misses
/// while it is over it is skipped, and any other is walked in the same way, two levels down.
///
/// `visit(corners, index)` returns the new limit on time; a negative one stops the walk.
template <std::floating_point T, std::invocable<Triangle<3, T>, std::uint32_t> Visit>
class GridWalk {
 public:
  GridWalk(const HeightGrid<T>& grid, const Aabb<3, double>& box, const Point<3>& motion,
           const Visit& visit)
      : grid_(grid),
        visit_(visit),
        swapped_(std::abs(motion.z) * grid.spacing.x > std::abs(motion.x) * grid.spacing.y),
        up_(box, motion, 1, 1),
        ahead_(box, motion, swapped_ ? 2 : 0, 1.0 / ordered(grid.spacing).x),
        aside_(box, motion, swapped_ ? 0 : 2, 1.0 / ordered(grid.spacing).y) {}

  void run(double limit) {
    const GridPlace cells = ordered(grid_.cells);
    limit_ = limit;
    // With no motion, the instant 0 is all that there is.
    Interval<double> times{0, up_.speed == 0 && ahead_.speed == 0 ? 0 : limit};
    times = up_.times_within(grid_.box.min.y, grid_.box.max.y, times);
    times = aside_.times_within(0, cells.y, ahead_.times_within(0, cells.x, times));
    if (!(times.min <= times.max && times.max < infinity)) return;
    const Interval<double> length = ahead_.covered(times);
    const Interval<double> width = aside_.covered(times);
    const double span = greater(length.max - length.min, width.max - width.min);
    std::uint32_t level = 0;
    while (level + 2 < grid_.top_level && span > most_strips * (1U << level)) level += 2;
    walk(level, {0, 0}, ordered(grid_.blocks_at(level)) - 1U, times);
  }

 private:
  /// The walk starts at the finest level at which the path crosses no more strips than this.
  static constexpr double most_strips = 12;

  /// The box along one axis. Over the ground it is measured in cells.
  struct Shadow {
    Shadow(const Aabb<3, double>& box, const Point<3>& motion, int axis, double scale)
        : low(box.min[axis] * scale),
          high(box.max[axis] * scale),
          speed(motion[axis] * scale + 0.0),
          pace(1 / speed) {}

    [[nodiscard]] Interval<double> covered(const Interval<double>& times) const {
      return {low + lesser(speed * times.min, speed * times.max),
              high + greater(speed * times.min, speed * times.max)};
    }
    /// A box that rests on a border gives a NaN, which leaves the times as they are.
    [[nodiscard]] Interval<double> times_within(double from, double to,
                                                const Interval<double>& times) const {
      const std::array ends{(from - high) * pace, (to - low) * pace};
      const std::size_t first = speed < 0 ? 1 : 0;
      return {greater(times.min, ends[first]), lesser(times.max, ends[1 - first])};
    }
    /// Visits the blocks from `first` to `last` that it passes over, in order, until `visit`
    /// returns false.
    void for_each_block(double size, std::uint32_t first, std::uint32_t last,
                        const Interval<double>& times, const auto& visit) const {
      const Interval<double> span = covered(times);
      const auto from = static_cast<std::uint32_t>(clamped(span.min / size, first, last));
      const auto to = static_cast<std::uint32_t>(clamped(span.max / size, first, last));
      for (std::uint32_t step = from; step <= to; ++step) {
        const std::uint32_t block = speed < 0 ? from + to - step : step;
        if (!visit(block, times_within(block * size, (block + 1) * size, times))) return;
      }
    }

    double low;
    double high;
    double speed;
    double pace;
  };

  /// Swaps column and row if need be, so that the first is the axis of faster motion.
  template <class N>
  [[nodiscard]] Vec<2, N> ordered(const Vec<2, N>& v) const {
    return swapped_ ? Vec<2, N>(v.y, v.x) : v;
  }

  void walk(std::uint32_t level, const GridPlace& first, const GridPlace& last,
            const Interval<double>& times) {
    const double size = 1U << level;
    ahead_.for_each_block(
        size, first.x, last.x, times, [&](std::uint32_t strip, const Interval<double>& in_strip) {
          if (in_strip.min > limit_) return false;
          aside_.for_each_block(
              size, first.y, last.y, in_strip,
              [&](std::uint32_t place, const Interval<double>& in_block) {
                if (in_block.min > limit_) return false;
                const GridPlace block(strip, place);
                const Interval<double> heights = up_.covered(in_block);
                if (level == 0) {
                  visit_cell(ordered(block), heights);
                } else if (const Interval<T> range = grid_.range(level, ordered(block));
                           range.min <= heights.max && heights.min <= range.max) {
                  walk(level - 2, block * 4U,
                       min_each(block * 4U + 3U, ordered(grid_.blocks_at(level - 2)) - 1U),
                       in_block);
                }
                return true;
              });
          return true;
        });
  }

  void visit_cell(const GridPlace& cell, const Interval<double>& heights) {
    const T left = grid_.height({cell.x, cell.y + 1});
    const T right = grid_.height({cell.x + 1, cell.y});
    for (std::uint32_t second = 0; second < 2 && limit_ >= 0; ++second) {
      const T own = grid_.height(cell + second);
      const bool met = lesser(own, lesser(left, right)) <= heights.max &&
                       heights.min <= greater(own, greater(left, right));
      if (met && !std::isnan(own + left + right))
        limit_ = visit_(grid_.triangle(grid_.samples_of(cell, second)),
                        grid_.first_triangle(cell) + second);
    }
  }

  const HeightGrid<T>& grid_;
  const Visit& visit_;
  bool swapped_;
  Shadow up_;
  Shadow ahead_;
  Shadow aside_;
  double limit_ = 0;
};

}  // namespace choque::detail
