#include "query/closest/closest_features.hpp"

#include <utility>

#include "math/inlining.hpp"
#include "math/instantiate.hpp"

namespace choque::detail {

/// Along the segment, the squared distance is a chain of parabolas, one for each feature of the
/// box. This jumps to the bottom of the present one, until that is in the same feature's stretch.
template <int D>
CHOQUE_FLATTEN bool closest_features(const SegmentCore<D>& a, const BoxCore<D>& b,
                                     Witness<D>& out) {
  Point<D> start = b.form.to_local(a.position - b.position);
  Point<D> along = b.form.to_local(a.form.corners[1]);
  const auto outside_at = [&](double share) {
    const Point<D> point = start + along * share;
    return point - clamped(point, Aabb<D, double>{-b.form.half, b.form.half});
  };
  double share = share_towards(-start, along);
  Point<D> outside = outside_at(share);
  Feature feature = feature_of_box(outside);
  for (int step = 0; step < 2 * D; ++step) {
    double curvature = 0;
    for (int axis = 0; axis < D; ++axis)
      curvature += along[axis] * along[axis] * static_cast<double>(outside[axis] != 0);
    const double previous = share;
    if (curvature > 0) share = clamped(share - glm::dot(outside, along) / curvature, 0, 1);
    outside = outside_at(share);
    const Feature before = std::exchange(feature, feature_of_box(outside));
    if (share != previous && (before.from != feature.from || before.to != feature.to)) continue;

    out.on_a = a.position + a.form.corners[1] * share;
    out.of_a = feature_at(share, 0, 1);
    out.of_b = feature;
    const bool exact_normal =
        feature.kind == Feature::Kind::Face && out.of_a.kind == Feature::Kind::Vertex;
    return set_gap(b.form.axes * -outside, exact_normal ? 0 : a.reach + b.reach, out);
  }
  return false;
}

#define CHOQUE_CLOSEST_FEATURES(D) \
  template bool closest_features(const SegmentCore<D>&, const BoxCore<D>&, Witness<D>&);
CHOQUE_FOR_EACH_DIMENSION(CHOQUE_CLOSEST_FEATURES)

CHOQUE_FLATTEN bool closest_features(const SegmentCore<3>& a, const TriangleCore<3>& b,
                                     Witness<3>& out) {
  TrianglePlane plane(b);
  if (plane.is_sliver()) return false;
  Point<3> start = a.position - b.position;
  const Point<3>& along = a.form.corners[1];
  const double first = glm::dot(start, plane.normal);
  const double second = glm::dot(start + along, plane.normal);
  if ((first > 0) == (second > 0)) {
    const std::uint32_t lower = std::abs(second) < std::abs(first) ? 1 : 0;
    out.on_a = a.vertex(lower);
    out.of_a = Feature::vertex(lower);
    if (const Point<3> end = start + a.form.corners[lower]; plane.covers(end))
      return plane.set_face(end, out);
  } else if (plane.covers(start + along * (first / (first - second)))) {
    return false;
  }

  const auto to_edge = [&](std::size_t i) {
    return SegmentShares<3>(along, plane.corners[i] - start, plane.edges[i]);
  };
  const std::array shares{to_edge(0), to_edge(1), to_edge(2)};
  const std::uint32_t i =
      index_of_shortest<3>({shares[0].between, shares[1].between, shares[2].between});
  out.on_a = a.position + along * shares[i].first;
  out.of_a = feature_at(shares[i].first, 0, 1);
  out.of_b = feature_at(shares[i].second, i, (i + 1) % 3);
  return set_gap(shares[i].between, a.reach + b.reach, out) && supports(a, out.of_a, out.normal) &&
         supports(b, out.of_b, -out.normal);
}

/// Guesses the polygon's nearest edge by SAT, and then checks that nothing of it is nearer.
CHOQUE_FLATTEN bool closest_features(const SegmentCore<2>& a, const HullCore<2>& b,
                                     Witness<2>& out) {
  const Hull<2>& polygon = *b.form.hull;
  if (!polygon.fully_scanned()) return false;
  Point<2> start = b.form.to_local(a.position - b.position);
  Point<2> along = b.form.to_local(a.form.corners[1]);
  const Point<2> across = perpendicular(along) * std::copysign(1 / a.reach, cross(start, along));
  std::uint32_t edge = 0;
  std::uint32_t tip = 0;
  double widest = -infinity;
  double highest = -infinity;
  for (std::uint32_t i = 0; i < polygon.planes.size(); ++i) {
    const Plane<2>& plane = polygon.planes[i];
    const double gap =
        glm::dot(plane.normal, start) + lesser(glm::dot(plane.normal, along), 0.0) - plane.offset;
    const double height = glm::dot(polygon.vertices[i] - start, across);
    edge += (i - edge) * static_cast<std::uint32_t>(gap > widest);
    tip += (i - tip) * static_cast<std::uint32_t>(height > highest);
    widest = greater(widest, gap);
    highest = greater(highest, height);
  }
  if (!(greater(widest, -highest) > 0)) return false;
  if (-highest > widest) {
    const bool beyond_tip =
        glm::dot(along, polygon.vertices[polygon.after(tip)] - polygon.vertices[tip]) *
            glm::dot(along, start + along * 0.5 - polygon.vertices[tip]) >
        0;
    edge = beyond_tip ? tip : polygon.neighbours[tip][0];
  }

  const std::uint32_t to = polygon.after(edge);
  const SegmentShares<2> shares(along, polygon.vertices[edge] - start,
                                polygon.vertices[to] - polygon.vertices[edge]);
  out.on_a = a.position + a.form.corners[1] * shares.first;
  out.of_a = feature_at(shares.first, 0, 1);
  out.of_b = feature_at(shares.second, edge, to);
  return set_gap(b.form.axes * shares.between, a.reach + b.reach, out) &&
         supports(b, out.of_b, -out.normal);
}

}  // namespace choque::detail
