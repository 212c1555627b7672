#include <algorithm>
#include <optional>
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
    if (std::min(-std::min(from_height, to_height), std::max(from_height, to_height)) > tolerance &&
        count + 2 < max_clipped) {
      const Point<3> at = from->at + (to.at - from->at) * (from_height / (from_height - to_height));
      out[count++] = {at, to_inside ? side : to.side_in, to_inside ? to.side_in : side};
    }
    out[count] = to;
    if (std::min(from_height - tolerance, to_height + tolerance) > 0) out[count].side_in = side;
    count = std::min(count + (to_inside ? 1 : 0), max_clipped - 1);
    from = &to;
    from_height = to_height;
  }
  return count;
}

/// Points that span the part of a polygon which is deep enough to touch. Most often that is one
/// corner, and few sides need to clip it.
class SunkenPart {
 public:
  SunkenPart(std::span<const Clipped> polygon, const std::invocable<Clipped> auto& depth_of) {
    const Clipped* from = &polygon.back();
    double from_depth = depth_of(*from);
    for (const Clipped& to : polygon) {
      const double to_depth = depth_of(to);
      points_[count_] = from->at + (to.at - from->at) * (from_depth / (from_depth - to_depth));
      count_ += static_cast<std::size_t>((from_depth < 0) != (to_depth < 0));
      points_[count_] = to.at;
      count_ += static_cast<std::size_t>(to_depth >= 0);
      from = &to;
      from_depth = to_depth;
    }
  }

  [[nodiscard]] bool reaches_past(const Point<3>& origin, const Point<3>& outwards) const {
    double most = -infinity;
    for (const Point<3>& point : std::span(points_.data(), count_))
      most = std::max(most, glm::dot(point - origin, outwards));
    return most > 0;
  }

 private:
  std::array<Point<3>, max_clipped> points_;
  std::size_t count_ = 0;
};

std::uint32_t mix(std::uint32_t value) {
  value = (value ^ (value >> 15U)) * 0x85ebca6bU;
  return (value ^ (value >> 13U)) * 0xc2b2ae35U;
}

/// A hash of two edges, each given by the ids of its ends, in any order.
std::uint32_t crossing_id(const std::array<std::uint32_t, 2>& u,
                          const std::array<std::uint32_t, 2>& v) {
  return (mix(mix(u[0] + 1) + mix(u[1] + 1)) + mix(mix(v[0] + 1) + mix(v[1] + 1))) | 1U << 31U;
}

/// The side of a face whose middle is farthest along `direction`.
Segment<3> highest_side(const Face& face, const Point<3>& direction) {
  std::size_t to = 0;
  double most = -infinity;
  for (std::size_t i = 0, previous = face.count - 1; i < face.count; previous = i++) {
    const double height = glm::dot(face.corners[previous] + face.corners[i], direction);
    to += (i - to) * static_cast<std::size_t>(height > most);
    most = std::max(most, height);
  }
  const std::size_t from = (to == 0 ? face.count : to) - 1;
  return {{face.corners[from], face.corners[to]}, {face.vertices[from], face.vertices[to]}};
}

/// Most faces that do not rest on each other meet where two sides cross, which needs no clipping.
std::optional<Touch<3>> crossing_of_sides(const Pressed<3>& pair, const Face& of_a,
                                          const Face& of_b) {
  const Segment<3> a = highest_side(of_a, pair.push.normal);
  const Segment<3> b = highest_side(of_b, -pair.push.normal);
  const Point<3> u = a.ends[1] - a.ends[0];
  const Point<3> v = b.ends[1] - b.ends[0];
  const Point<3> across = glm::cross(pair.push.normal, b.ends[0] - a.ends[0]);
  const double area = glm::dot(glm::cross(u, v), pair.push.normal);
  if (!(area * area > 1e-2 * length_squared(u) * length_squared(v))) return std::nullopt;
  const Point<2> shares = Point<2>(glm::dot(across, v), glm::dot(across, u)) / area;
  const Touch<3> touch =
      pair.touch(a.ends[0] + u * shares.x, b.ends[0] + v * shares.y,
                 crossing_id({vertex_id(false, a.vertices[0]), vertex_id(false, a.vertices[1])},
                             {vertex_id(true, b.vertices[0]), vertex_id(true, b.vertices[1])}));
  if (max_abs(shares - 0.5) > 0.499 || touch.depth < pair.push.depth - pair.slack)
    return std::nullopt;
  return touch;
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
    return crossing_id({p, q}, {r, s});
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

CHOQUE_FLATTEN void clip_faces(const Pressed<3>& pair, const Face& of_a, const Face& of_b,
                               Touches<3>& touches) {
  if (std::max(of_a.facing, of_b.facing) < flat_facing) {
    if (const std::optional<Touch<3>> touch = crossing_of_sides(pair, of_a, of_b)) {
      touches.add(*touch);
      return;
    }
  }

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
  const Point<3> slope = reference.normal / reference.facing;
  const auto rise = [&](const Clipped& corner) {
    return glm::dot(reference.corners[0] - corner.at, slope);
  };
  const double radii = pair.a.radius + pair.b.radius;
  const double least_rise =
      (reference.facing >= flat_facing ? 0 : pair.push.depth) - radii - 2 * pair.slack;

  const SunkenPart sunken({polygon, count},
                          [&](const Clipped& corner) { return rise(corner) - least_rise; });
  for (std::uint32_t i = 0; i < reference.count && count > 0; ++i) {
    const Point<3> edge =
        reference.corners[i + 1 == reference.count ? 0 : i + 1] - reference.corners[i];
    const Point<3> side = glm::cross(edge, outwards);
    if (!sunken.reaches_past(reference.corners[i], side)) continue;
    count = clip_to_side({polygon, count}, reference.corners[i], side,
                         pair.slack * reference.bluntness * max_abs(side) / 2,
                         Face::max_corners + i, spare);
    std::swap(polygon, spare);
  }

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
  if (kept > 4) {
    touches = widest_four({points.data(), kept}, pair.push.normal, pair.slack);
    return;
  }
  for (std::size_t i = 0; i < kept; ++i) touches.add(points[i]);
}

}  // namespace choque::detail
