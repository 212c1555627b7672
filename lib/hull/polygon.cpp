#include "hull/polygon.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <tuple>

#include "math/checks.hpp"
#include "math/exact.hpp"

namespace choque::detail {
namespace {

using Points = std::span<const Point<2>>;

/// Andrew's monotone chain: the lower side from left to right, then the upper side back.
Indices exact_corners(Points points) {
  Indices order(points.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::sort(order, {},
                    [&](std::uint32_t i) { return std::tuple(points[i].x, points[i].y, i); });

  Indices corners;
  for (int side = 0; side < 2; ++side) {
    const std::size_t base = corners.size();
    for (const std::uint32_t next : order) {
      while (corners.size() >= base + 2 &&
             side_of_line(points[corners.end()[-2]], points[corners.back()], points[next]) <= 0) {
        corners.pop_back();
      }
      corners.push_back(next);
    }
    corners.pop_back();
    std::ranges::reverse(order);
  }
  return corners;
}

/// Drops each corner that leaves every dropped one within `tolerance` of the side that replaces it.
Indices straightened(Points points, const Indices& corners, double tolerance) {
  const std::size_t count = corners.size();
  const auto at = [&](std::size_t i) { return points[corners[i % count]]; };
  const auto is_straight = [&](std::size_t from, std::size_t to) {
    // Long runs are sampled: being convex, they cannot bulge much between samples.
    for (std::size_t i = from + 1; i < to; i += 1 + (to - from) / 16) {
      if (distance_to_segment(at(i), at(from), at(to)) > tolerance) return false;
    }
    return distance_to_segment(at(to - 1), at(from), at(to)) <= tolerance;
  };
  // The corner farthest from another is a real one, so it is safe to keep.
  std::size_t start = 0;
  for (std::size_t i = 1; i < count; ++i) {
    if (length_squared(at(i) - at(0)) > length_squared(at(start) - at(0))) start = i;
  }
  Indices kept{corners[start]};
  for (std::size_t from = start, i = start + 1; i < start + count; ++i) {
    if (is_straight(from, i + 1)) continue;
    kept.push_back(corners[i % count]);
    from = i;
  }
  return kept;
}

Error not_convex(std::size_t vertex) {
  return {ErrorCode::NotConvex,
          "the outline is concave or crosses itself at vertex " + std::to_string(vertex) +
              ": use Compound::from_outline for a concave shape, or Convex::hull to wrap it",
          vertex};
}

}  // namespace

Indices convex_corners(Points points, double tolerance) {
  Indices exact = exact_corners(points);
  if (exact.size() < 3) return exact;
  Indices kept = straightened(points, exact, tolerance);
  if (kept.size() < 3) return kept;
  if (kept.size() == exact.size()) return exact;
  // If a looser tolerance drops still more, the sides are a fine curve, which is kept whole.
  const std::size_t loose = straightened(points, kept, clear_of(of_both(tolerance))).size();
  return loose == kept.size() || loose < 3 ? kept : exact;
}

Hull<2> make_polygon(std::vector<Point<2>> corners) {
  Hull<2> hull{};
  const auto place = [](const Point<2>& p) { return std::pair(p.x, p.y); };
  std::ranges::rotate(corners, std::ranges::min_element(corners, {}, place));
  hull.points = std::move(corners);
  const std::vector<Point<2>>& points = hull.points;
  const auto count = static_cast<std::uint32_t>(points.size());

  Point<2> moment(0);
  for (std::uint32_t i = 1; i + 1 < count; ++i) {
    const double area = area_vector(points[0], points[i], points[i + 1]) / 2;
    hull.measure += area;
    moment += ((points[i] - points[0]) + (points[i + 1] - points[0])) * (area / 3);
  }
  hull.center = points[0] + (hull.measure > 0 ? moment / hull.measure : Point<2>(0));
  hull.center_vertices();

  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t next = (i + 1) % count;
    const Point<2> normal = unit_or(perpendicular(points[next] - points[i]));
    hull.planes.push_back({normal, glm::dot(normal, hull.vertices[i])});
    hull.neighbours.add(std::array{(i + count - 1) % count, next});
  }
  hull.finish();
  return hull;
}

Result<Hull<2>> build_hull(Points points, double tolerance) {
  const auto corners_of = [&](Points from) {
    std::vector<Point<2>> kept;
    for (const std::uint32_t i : convex_corners(from, tolerance)) kept.push_back(from[i]);
    return kept;
  };
  std::vector<Point<2>> corners = corners_of(points);
  for (int round = 0; round < most_hull_rounds && corners.size() > 3; ++round) {
    std::vector<Point<2>> fewer = corners_of(corners);
    if (fewer.size() == corners.size() || fewer.size() < 3) break;
    corners = std::move(fewer);
  }
  if (corners.size() < 3)
    return Error{ErrorCode::Flat, "all points are collinear, so they enclose no area"};
  return make_polygon(std::move(corners));
}

Result<void> check_convex_outline(Points outline, const Hull<2>& hull, double tolerance) {
  const std::size_t count = outline.size();
  const std::size_t sides = hull.points.size();
  const auto start =
      static_cast<std::size_t>(std::ranges::find(outline, hull.points[0]) - outline.begin());
  double winding = 0;
  for (std::size_t i = 0; i < count; ++i) {
    winding += cross(outline[i] - hull.center, outline[(i + 1) % count] - hull.center);
  }

  std::size_t side = 0;
  std::size_t vertex = start;
  for (std::size_t step = 0; step < count; ++step) {
    vertex = (vertex + (winding < 0 ? count - 1 : 1)) % count;
    const Point<2>& from = hull.points[side % sides];
    const Point<2>& to = side < sides ? hull.points[(side + 1) % sides] : from;
    if (distance_to_segment(outline[vertex], from, to) > clear_of(tolerance))
      return not_convex(vertex);
    if (side < sides && outline[vertex] == to) ++side;
  }
  if (side < sides) return not_convex(vertex);
  return {};
}

}  // namespace choque::detail
