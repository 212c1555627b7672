#include <algorithm>
#include <utility>

#include "math/inlining.hpp"
#include "query/manifold/faces.hpp"

namespace choque::detail {
namespace {

/// Faces within about 2.5 degrees of the normal rest on each other. Otherwise edges do.
constexpr double flat_facing = 0.999;

constexpr std::size_t max_clipped = 2 * Face::max_corners + 2;

/// A corner of the clipped polygon, named by the sides that meet there. Sides are numbered from 0
/// on the clipped face and from `Face::max_corners` on the clipping one.
struct Clipped {
  Point<3> at;
  std::uint32_t side_in;
  std::uint32_t side_out;
};

/// One pass of Sutherland and Hodgman: keeps what has a `height` of at most `tolerance`.
std::size_t clip_to_side(std::span<const Clipped> polygon, const Point<3>& origin,
                         const Point<3>& outwards, double tolerance, std::uint32_t side,
                         Clipped* out) {
  std::size_t count = 0;
  const Clipped* from = &polygon.back();
  double from_height = glm::dot(from->at - origin, outwards);
  for (const Clipped& to : polygon) {
    const double to_height = glm::dot(to.at - origin, outwards);
    const bool to_inside = to_height <= tolerance;
    // A corner that is on the side, within the tolerance, is itself the crossing.
    if (std::min(from_height, to_height) < -tolerance &&
        std::max(from_height, to_height) > tolerance && count + 2 < max_clipped) {
      const Point<3> at = from->at + (to.at - from->at) * (from_height / (from_height - to_height));
      out[count++] = to_inside ? Clipped{at, side, to.side_in} : Clipped{at, to.side_in, side};
    }
    out[count] = to;
    if (to_inside && from_height > tolerance && to_height >= -tolerance) out[count].side_in = side;
    count += to_inside && count + 1 < max_clipped ? 1 : 0;
    from = &to;
    from_height = to_height;
  }
  return count;
}

std::uint32_t mix(std::uint32_t value) {
  value = (value ^ (value >> 15U)) * 0x85ebca6bU;
  return (value ^ (value >> 13U)) * 0xc2b2ae35U;
}

/// The face that clips, and the one that is clipped.
struct Roles {
  const Face& reference;
  const Face& incident;
  bool reference_is_b;

  /// The ids of the two vertices that a side joins.
  [[nodiscard]] std::array<std::uint32_t, 2> ends(std::uint32_t side) const {
    const bool clipping = side >= Face::max_corners;
    const Face& face = clipping ? reference : incident;
    const std::size_t first = side % Face::max_corners;
    const std::size_t second = first + 1 == face.count ? 0 : first + 1;
    return {vertex_id(clipping == reference_is_b, face.vertices[first]),
            vertex_id(clipping == reference_is_b, face.vertices[second])};
  }

  /// A vertex where both sides share one, and otherwise a hash of the two edges that cross.
  [[nodiscard]] std::uint32_t id_of(const Clipped& corner) const {
    const auto [p, q] = ends(corner.side_in);
    const auto [r, s] = ends(corner.side_out);
    if (q == r) return q;
    return (mix(mix(p + 1) + mix(q + 1)) + mix(mix(r + 1) + mix(s + 1))) | 1U << 31U;
  }
};

/// The first of the points whose score is within `margin` of the best, so that rounding does not
/// change the choice from one frame to the next.
std::size_t best_by(std::span<const Touch<3>> points, double margin,
                    const std::invocable<Touch<3>> auto& score) {
  std::size_t best = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (score(points[i]) > score(points[best]) + margin) best = i;
  }
  return best;
}

/// The deepest point, the one farthest from it, and the one farthest to either side of those two.
Touches<3> widest_four(std::span<const Touch<3>> points, const Point<3>& normal, double slack) {
  const std::size_t deepest = best_by(points, slack, [](const Touch<3>& p) { return p.depth; });
  const Point<3> start = points[deepest].position;
  const std::size_t far =
      best_by(points, slack, [&](const Touch<3>& p) { return glm::length(p.position - start); });
  const Point<3> side = unit_or(glm::cross(normal, points[far].position - start));
  const std::size_t left =
      best_by(points, slack, [&](const Touch<3>& p) { return glm::dot(p.position, side); });
  const std::size_t right =
      best_by(points, slack, [&](const Touch<3>& p) { return -glm::dot(p.position, side); });
  Touches<3> touches;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (i == deepest || i == far || i == left || i == right) touches.add(points[i]);
  }
  return touches;
}

}  // namespace

CHOQUE_FLATTEN Touches<3> clip_faces(const Pressed<3>& pair, const Face& of_a, const Face& of_b) {
  // The margin keeps the roles from swapping with rounding.
  const bool use_b = of_b.facing > of_a.facing + (1 - flat_facing) / 2;
  const Roles roles{use_b ? of_b : of_a, use_b ? of_a : of_b, use_b};
  const Face& reference = roles.reference;
  const Point<3> outwards = pair.push.normal * (use_b ? -1.0 : 1.0);

  std::array<std::array<Clipped, max_clipped>, 2> buffers;
  Clipped* polygon = buffers[0].data();
  Clipped* spare = buffers[1].data();
  std::size_t count = roles.incident.count;
  for (std::uint32_t i = 0; i < count; ++i) {
    polygon[i] = {roles.incident.corners[i], i == 0 ? static_cast<std::uint32_t>(count - 1) : i - 1,
                  i};
  }
  for (std::uint32_t i = 0; i < reference.count && count > 0; ++i) {
    const Point<3> edge =
        reference.corners[i + 1 == reference.count ? 0 : i + 1] - reference.corners[i];
    const Point<3> side = glm::cross(edge, outwards);
    count = clip_to_side({polygon, count}, reference.corners[i], side,
                         pair.slack * reference.bluntness * max_abs(side) / 2,
                         Face::max_corners + i, spare);
    std::swap(polygon, spare);
  }

  const Point<3> slope = reference.normal / reference.facing;
  const auto rise = [&](const Clipped& corner) {
    return glm::dot(reference.corners[0] - corner.at, slope);
  };
  const double radii = pair.a.radius + pair.b.radius;
  const double least_rise =
      (reference.facing >= flat_facing ? 0 : pair.push.depth) - radii - 2 * pair.slack;
  std::array<Touch<3>, max_clipped> points;
  std::size_t kept = 0;
  for (const Clipped& corner : std::span(polygon, count)) {
    if (rise(corner) < least_rise) continue;
    const Point<3> above = corner.at + outwards * rise(corner);
    const Touch<3> touch =
        pair.touch(use_b ? corner.at : above, use_b ? above : corner.at, roles.id_of(corner));
    // A segment is clipped as a polygon of two sides, which gives each crossing twice.
    const auto is_twin = [&](const Touch<3>& other) {
      return max_abs(other.position - touch.position) <= 2 * pair.slack;
    };
    if (kept == 0 || !(is_twin(points[0]) || is_twin(points[kept - 1]))) points[kept++] = touch;
  }
  if (kept > 4) return widest_four({points.data(), kept}, pair.push.normal, pair.slack);
  Touches<3> touches;
  for (std::size_t i = 0; i < kept; ++i) touches.add(points[i]);
  return touches;
}

}  // namespace choque::detail
