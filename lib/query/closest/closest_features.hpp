#pragma once

#include "piece/push.hpp"
#include "piece/tolerance.hpp"

/// Where a point or a segment is nearest to another polytope, in closed form.
///
/// Each `closest_features` returns false if the polytopes meet, or are so near that the direction
/// between them is uncertain. The radii play no part.
namespace choque::detail {

template <int D>
struct Witness {
  Point<D> on_a;
  Point<D> normal;  ///< Unit, from a to b.
  double gap;       ///< Negative only for a point inside a solid.
  Feature of_a;
  Feature of_b;
};

/// Sets the normal and the gap from `between`, a difference of terms as large as `size`.
template <int D>
inline bool set_gap(const Point<D>& between, double size, Witness<D>& out) {
  const double squared = length_squared(between);
  if (!(squared > greater(size * size * (well_conditioned * well_conditioned), least_safe_square)))
    return false;
  out.gap = std::sqrt(squared);
  out.normal = between / out.gap;
  return true;
}

/// Two candidates whose distances differ by a rounding error can lie as far apart as its square
/// root. The true one has the whole of its polytope behind it.
template <int D>
inline bool supports(const AnyCore auto& core, const Feature& feature, const Point<D>& direction) {
  return core.clearance(feature, direction) >= -formula_error<double> * core.reach;
}

/// The feature at `share` of the way along an edge.
inline Feature feature_at(double share, std::uint32_t from, std::uint32_t to) {
  const std::uint32_t first = share < 1 ? from : to;
  const std::uint32_t second = share > 0 ? to : from;
  return {first == second ? Feature::Kind::Vertex : Feature::Kind::Edge, first, second};
}

/// The share of `edge` that leads nearest to `offset`.
template <int D>
inline double share_towards(const Point<D>& offset, const Point<D>& edge) {
  return clamped(glm::dot(offset, edge) / length_squared(edge), 0, 1);
}

/// The closest points of the segment `u` from the origin, and the segment `v` from `start`.
template <int D>
struct SegmentShares {
  SegmentShares(const Point<D>& u, const Point<D>& start, const Point<D>& v) {
    const double uu = length_squared(u);
    const double vv = length_squared(v);
    const double uv = glm::dot(u, v);
    const double on_u = glm::dot(start, u);
    const double on_v = glm::dot(start, v);
    // For parallel segments any start will do: the two projections after it settle the rest.
    const double of_lines = (on_u * vv - on_v * uv) / greater(uu * vv - uv * uv, least_safe_square);
    second = clamped((clamped(of_lines, 0, 1) * uv - on_v) * (1 / vv), 0, 1);
    first = clamped((second * uv + on_u) * (1 / uu), 0, 1);
    between = start + v * second - u * first;
  }

  double first;
  double second;
  Point<D> between;
};

/// The feature of a box that is nearest to a point which is `outside` beyond its sides.
template <int D>
inline Feature feature_of_box(const Point<D>& outside) {
  std::uint32_t high = 0;
  std::uint32_t within = 0;
  for (int axis = 0; axis < D; ++axis) {
    high |= (outside[axis] > 0 ? 1U : 0U) << axis;
    within |= (outside[axis] == 0 ? 1U : 0U) << axis;
  }
  using enum Feature::Kind;
  return {within == 0 ? Vertex : (within & (within - 1)) == 0 ? Edge : Face, high, high | within};
}

template <int D>
inline bool closest_features(const PointCore<D>& a, const PointCore<D>& b, Witness<D>& out) {
  out.on_a = a.position;
  out.of_a = out.of_b = Feature::vertex(0);
  return set_gap(b.position - a.position, 0, out);
}

template <int D>
inline bool closest_features(const PointCore<D>& a, const SegmentCore<D>& b, Witness<D>& out) {
  const Point<D> offset = a.position - b.position;
  const double share = share_towards(offset, b.form.corners[1]);
  out.on_a = a.position;
  out.of_a = Feature::vertex(0);
  out.of_b = feature_at(share, 0, 1);
  return set_gap(b.form.corners[1] * share - offset, b.reach, out);
}

template <int D>
inline bool closest_features(const PointCore<D>& a, const BoxCore<D>& b, Witness<D>& out) {
  Point<D> local = b.form.to_local(a.position - b.position);
  const Point<D> outside = local - clamped(local, Aabb<D, double>{-b.form.half, b.form.half});
  out.on_a = a.position;
  out.of_a = Feature::vertex(0);
  out.of_b = feature_of_box(outside);
  if (outside != Point<D>(0)) return set_gap(b.form.axes * -outside, 0, out);

  const Point<D> heights = abs_each(local) - b.form.half;
  int nearest = 0;
  for (int axis = 1; axis < D; ++axis) nearest = heights[axis] > heights[nearest] ? axis : nearest;
  out.normal = unit_or(b.form.axes[nearest]) * (local[nearest] > 0 ? -1.0 : 1.0);
  out.gap = heights[nearest];
  return true;
}

/// A triangle's edges, and its normal, which is as long as twice its area.
struct TrianglePlane {
  explicit TrianglePlane(const TriangleCore<3>& triangle)
      : corners(triangle.form.corners),
        edges{corners[1], corners[2] - corners[1], -corners[2]},
        normal(glm::cross(corners[1], corners[2])),
        least_normal(triangle.reach * triangle.reach * well_conditioned) {}

  [[nodiscard]] bool is_sliver() const {
    return !(length_squared(normal) > least_normal * least_normal);
  }

  /// One bit for each edge that a point, relative to the first corner, is beyond.
  [[nodiscard]] unsigned edges_passed(const Point<3>& point) const {
    const Point<3> turned = glm::cross(normal, point);
    const double u = glm::dot(turned, corners[2]);
    const double v = -glm::dot(turned, corners[1]);
    return static_cast<unsigned>(!(v >= 0)) |
           static_cast<unsigned>(u + v > length_squared(normal)) << 1U |
           static_cast<unsigned>(u < 0) << 2U;
  }

  /// Whether it is straight above or below the triangle.
  [[nodiscard]] bool covers(const Point<3>& point) const { return edges_passed(point) == 0; }

  /// For such a point. False if it lies in the plane, which leaves the side open.
  bool set_face(const Point<3>& point, Witness<3>& out) const {
    const double height = glm::dot(point, normal);
    const Point<3> unit = normal / glm::length(normal);
    out.normal = unit * std::copysign(1.0, -height);
    out.gap = std::abs(glm::dot(point, unit));
    out.of_b = {};
    return height != 0;
  }

  std::array<Point<3>, 3> corners;
  std::array<Point<3>, 3> edges;
  Point<3> normal;
  double least_normal;
};

inline bool closest_features(const PointCore<3>& a, const TriangleCore<3>& b, Witness<3>& out) {
  TrianglePlane plane(b);
  if (plane.is_sliver()) return false;
  Point<3> point = a.position - b.position;
  out.on_a = a.position;
  out.of_a = Feature::vertex(0);
  unsigned beside = plane.edges_passed(point);
  if (beside == 0) return plane.set_face(point, out);

  std::array<double, 3> shares;
  std::array<Point<3>, 3> gaps;
  for (std::size_t i = 0; i < 3; ++i) {
    shares[i] = share_towards(point - plane.corners[i], plane.edges[i]);
    gaps[i] = plane.edges[i] * shares[i] - (point - plane.corners[i]);
    beside &= ~(static_cast<unsigned>(shares[i] * (1 - shares[i]) == 0) << i);
  }
  // A point beside an edge is nearest to it, even if rounding makes one of its ends seem as near.
  const auto i =
      static_cast<std::uint32_t>(std::countr_zero(beside | 8U << index_of_shortest(gaps))) % 3;
  out.of_b = feature_at(shares[i], i, (i + 1) % 3);
  return set_gap(gaps[i], b.reach, out);
}

inline bool closest_features(const PointCore<2>& a, const HullCore<2>& b, Witness<2>& out) {
  const Hull<2>& polygon = *b.form.hull;
  Point<2> local = b.form.to_local(a.position - b.position);
  const auto [height, from] = polygon.highest_plane(local);
  const std::uint32_t to = polygon.after(from);
  const Point<2> edge = polygon.vertices[to] - polygon.vertices[from];
  const double along = glm::dot(local - polygon.vertices[from], edge);
  out.on_a = a.position;
  out.of_a = Feature::vertex(0);
  out.of_b = {};
  if (height > 0 && along * (length_squared(edge) - along) < 0) {
    const std::uint32_t corner = from + (to - from) * static_cast<std::uint32_t>(along > 0);
    const Point<2> outwards = local - polygon.vertices[corner];
    // The planes of nearly parallel edges differ by less than rounding, so the wrong one may win.
    const Point<2> beyond =
        polygon.vertices[polygon.neighbours[corner][along > 0 ? 1 : 0]] - polygon.vertices[corner];
    out.of_b = Feature::vertex(corner);
    return glm::dot(outwards, beyond) <= 0 && set_gap(b.form.axes * -outwards, 0, out);
  }
  out.normal = b.form.axes * -polygon.planes[from].normal;
  out.gap = height;
  return true;
}

template <int D>
inline bool closest_features(const SegmentCore<D>& a, const SegmentCore<D>& b, Witness<D>& out) {
  const SegmentShares<D> shares(a.form.corners[1], b.position - a.position, b.form.corners[1]);
  out.on_a = a.position + a.form.corners[1] * shares.first;
  out.of_a = feature_at(shares.first, 0, 1);
  out.of_b = feature_at(shares.second, 0, 1);
  return set_gap(shares.between, a.reach + b.reach, out);
}

template <int D>
bool closest_features(const SegmentCore<D>& a, const BoxCore<D>& b, Witness<D>& out);
bool closest_features(const SegmentCore<3>& a, const TriangleCore<3>& b, Witness<3>& out);
bool closest_features(const SegmentCore<2>& a, const HullCore<2>& b, Witness<2>& out);

}  // namespace choque::detail
