#pragma once

#include <array>
#include <cstdint>

#include "query/manifold/points.hpp"

/// Contact points between two edges that lie side by side: every contact in 2D, and some in 3D.
namespace choque::detail {

template <int D>
struct Segment {
  std::array<Point<D>, 2> ends;
  std::array<std::uint32_t, 2> vertices;
};

/// The edge at a core's farthest vertex that faces `direction` most squarely.
inline Segment<2> leading_edge(const Core<2>& core, const Point<2>& direction) {
  if (core.form == Core<2>::Form::Hull) {
    const std::uint32_t from = core.hull->facing_edge(core.to_local(direction));
    const std::uint32_t to =
        (from + 1) * static_cast<std::uint32_t>(from + 1 < core.hull->planes.size());
    return {{core.vertex(from), core.vertex(to)}, {from, to}};
  }
  const std::uint32_t tip = core.farthest(direction);
  std::uint32_t other = 0;
  if (core.form == Core<2>::Form::Box) {
    const Point<2> local = abs_each(core.to_local(direction));
    other = tip ^ (local.x < local.y ? 1U : 2U);
  } else {
    const auto slope = [&](std::uint32_t corner) {
      return glm::dot(unit_or(core.corners[corner] - core.corners[tip], -direction), direction);
    };
    const std::uint32_t next = (tip + 1) % core.corner_count;
    const std::uint32_t previous = (tip + core.corner_count - 1) % core.corner_count;
    other = slope(next) > slope(previous) ? next : previous;
  }
  return {{core.vertex(tip), core.vertex(other)}, {tip, other}};
}

/// A segment with its ends in order along a tangent.
template <int D>
struct Stretch {
  Stretch(const Segment<D>& segment, const Point<D>& tangent, const Point<D>& outwards,
          double slack) {
    const std::array along{glm::dot(segment.ends[0], tangent), glm::dot(segment.ends[1], tangent)};
    std::size_t low = along[1] < along[0] ? 1 : 0;
    std::size_t high = 1 - low;
    // Seen end on, a segment is its leading end.
    if (along[high] - along[low] <= slack)
      low = high = glm::dot(segment.ends[1] - segment.ends[0], outwards) > 0 ? 1 : 0;
    start = segment.ends[low];
    step =
        low == high ? Point<D>(0) : (segment.ends[high] - start) * (1 / (along[high] - along[low]));
    range = {along[low], along[high]};
    vertices = {segment.vertices[low], segment.vertices[high]};
  }

  [[nodiscard]] Point<D> at(double along) const {
    return start + step * (clamped(along, range.min, range.max) - range.min);
  }

  Point<D> start;
  Point<D> step;
  Interval<double> range;
  std::array<std::uint32_t, 2> vertices;
};

/// Adds the two ends of the stretch that both segments cover, where the shapes overlap there.
template <int D>
inline void clip_segments(const Pressed<D>& pair, const Segment<D>& of_a, const Segment<D>& of_b,
                          const Point<D>& tangent, Touches<D>& touches) {
  const Stretch<D> a(of_a, tangent, pair.push.normal, pair.slack);
  const Stretch<D> b(of_b, tangent, -pair.push.normal, pair.slack);
  const double low = std::max(a.range.min, b.range.min);
  const double high = std::min(a.range.max, b.range.max);
  // Where ends coincide, a's names the point, so that rounding does not change the id.
  const bool b_starts = b.range.min > a.range.min + pair.slack;
  const bool b_stops = b.range.max < a.range.max - pair.slack;
  const auto touch_at = [&](double along, bool of_b_end, std::size_t end) {
    return pair.touch(
        a.at(along), b.at(along),
        vertex_id(of_b_end, std::array{a.vertices[end], b.vertices[end]}[of_b_end ? 1 : 0]));
  };

  if (high - low <= pair.slack) {
    const Touch<D> first = touch_at(low, b_starts, 0);
    const Touch<D> second = touch_at(high, b_stops, 1);
    const Touch<D>& only = second.depth > first.depth + pair.slack ? second : first;
    if (std::min(high - low, only.depth) >= -pair.slack) touches.add(only);
    return;
  }
  touches.add_if_within(touch_at(low, b_starts, 0), pair.slack);
  touches.add_if_within(touch_at(high, b_stops, 1), pair.slack);
}

}  // namespace choque::detail
