#pragma once

#include <array>
#include <cstdint>

#include "piece/supporting_feature.hpp"
#include "piece/tolerance.hpp"
#include "query/clip/patch.hpp"

/// Contact points between two edges that lie side by side: every contact in 2D, and some in 3D.
namespace choque::detail {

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
inline void clip_segments(const ClipContext<D>& context, const Segment<D>& of_a,
                          const Segment<D>& of_b, const Point<D>& tangent, Patch<D>& out) {
  Stretch<D> a(of_a, tangent, context.push.normal, context.slack);
  Stretch<D> b(of_b, tangent, -context.push.normal, context.slack);
  const double low = greater(a.range.min, b.range.min);
  const double high = lesser(a.range.max, b.range.max);
  // Where ends nearly coincide, a's names the point.
  const double snap = greater(
      context.slack, id_snap * lesser(a.range.max - a.range.min, b.range.max - b.range.min));
  const bool b_starts = b.range.min > a.range.min + snap;
  const bool b_stops = b.range.max < a.range.max - snap;
  const double widest_gap = context.margin + context.slack;
  const auto point_at = [&](double along, bool of_b_end, std::size_t end) {
    return context.point(
        a.at(along), b.at(along),
        vertex_id(of_b_end, std::array{a.vertices[end], b.vertices[end]}[of_b_end ? 1 : 0]));
  };

  if (high - low <= context.slack) {
    ManifoldPoint<D> first = point_at(low, b_starts, 0);
    ManifoldPoint<D> second = point_at(high, b_stops, 1);
    const ManifoldPoint<D>& only = second.depth > first.depth + context.slack ? second : first;
    if (high - low >= -context.slack) out.add_if_within(only, widest_gap);
    return;
  }
  out.add_if_within(point_at(low, b_starts, 0), widest_gap);
  out.add_if_within(point_at(high, b_stops, 1), widest_gap);
}

}  // namespace choque::detail
