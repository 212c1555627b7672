#include "shapes/outline/boundary.hpp"

#include <algorithm>

#include "math/exact.hpp"

namespace choque::detail {
namespace {

struct Segment {
  Point<2> from;
  Point<2> to;
};

/// Negative if the ends of `s` are on either side of `line`, and 0 if one is on it.
int straddling(const Segment& s, const Segment& line) {
  return side_of_line(line.from, line.to, s.from) * side_of_line(line.from, line.to, s.to);
}

bool segments_meet(const Segment& a, const Segment& b) {
  const auto box = [](const Segment& s) {
    return Aabb<2, double>{min_each(s.from, s.to), max_each(s.from, s.to)};
  };
  return overlaps(box(a), box(b)) && straddling(a, b) <= 0 && straddling(b, a) <= 0;
}

/// The places in a ring at which it turns, or turns back.
std::vector<std::uint32_t> turning_points(const Ring& ring) {
  std::vector<std::uint32_t> distinct;
  for (std::uint32_t i = 0; i < ring.size(); ++i) {
    if (ring[i] != ring[(i + 1) % ring.size()]) distinct.push_back(i);
  }
  std::vector<std::uint32_t> turning;
  for (std::size_t i = 0, count = distinct.size(); i < count; ++i) {
    const Point<2>& before = ring[distinct[(i + count - 1) % count]];
    const Point<2>& here = ring[distinct[i]];
    const Point<2>& after = ring[distinct[(i + 1) % count]];
    if (side_of_line(before, here, after) != 0 ||
        comes_before(before, here) != comes_before(here, after)) {
      turning.push_back(distinct[i]);
    }
  }
  return turning;
}

Segment user_edge(const Ring& ring, std::size_t index) {
  return {ring[index], ring[(index + 1) % ring.size()]};
}

}  // namespace

std::string ring_name(std::size_t ring) {
  return ring == 0 ? "the outline" : "hole " + std::to_string(ring - 1);
}

Result<Boundary> Boundary::of(std::span<const Ring> rings) {
  Boundary boundary{rings, {}, {}};
  for (std::uint32_t ring = 0; ring < rings.size(); ++ring) {
    const Ring& points = rings[ring];
    const std::vector<std::uint32_t> kept = turning_points(points);
    if (std::ranges::all_of(kept, [&](std::uint32_t i) {
          return side_of_line(points[kept[0]], points[kept[1]], points[i]) == 0;
        })) {
      return Error{ErrorCode::Flat,
                   "all points of " + ring_name(ring) + " are collinear, so it encloses no area"};
    }
    double area = 0;
    for (std::size_t i = 2; i < kept.size(); ++i)
      area += area_vector(points[kept[0]], points[kept[i - 1]], points[kept[i]]);
    boundary.inside_sides.push_back((area < 0) == (ring == 0) ? -1 : 1);
    const auto base = static_cast<std::uint32_t>(boundary.corners.size());
    const auto count = static_cast<std::uint32_t>(kept.size());
    for (std::uint32_t i = 0; i < count; ++i) {
      boundary.corners.push_back(
          {points[kept[i]], base + (i + count - 1) % count, base + (i + 1) % count, ring, kept[i]});
    }
  }
  return boundary;
}

bool Boundary::edges_cross(std::uint32_t a, std::uint32_t b) const {
  const Segment first{corners[a].at, corners[corners[a].next].at};
  const Segment second{corners[b].at, corners[corners[b].next].at};
  return straddling(first, second) < 0 && straddling(second, first) < 0;
}

Error Boundary::crossing(std::uint32_t a, std::uint32_t b) const {
  if (b < a) std::swap(a, b);
  // One of our edges may stand for several collinear edges of the user's.
  const auto user_edge_meeting = [&](const Corner& corner, const Segment& other) {
    const Ring& ring = rings[corner.ring];
    std::size_t index = corner.source;
    while (!segments_meet(user_edge(ring, index), other)) index = (index + 1) % ring.size();
    return index;
  };
  const std::size_t first =
      user_edge_meeting(corners[a], {corners[b].at, corners[corners[b].next].at});
  const std::size_t second =
      user_edge_meeting(corners[b], user_edge(rings[corners[a].ring], first));
  return {ErrorCode::SelfCrossing,
          "edge " + std::to_string(first) + " of " + ring_name(corners[a].ring) + " crosses edge " +
              std::to_string(second) + " of " + ring_name(corners[b].ring),
          first};
}

}  // namespace choque::detail
