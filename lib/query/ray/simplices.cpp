#include <array>

#include "math/instantiate.hpp"
#include "piece/features.hpp"
#include "query/convex/pair.hpp"
#include "query/gjk/gjk.hpp"
#include "query/ray/ray.hpp"

namespace choque::detail {
namespace {

template <int D>
MaybeEntering<D> earlier(const MaybeEntering<D>& a, const MaybeEntering<D>& b) {
  return !a || (b && b->t < a->t) ? b : a;
}

/// Enters a round shape, given the ray's closest approach to its middle: `miss` from the middle,
/// `along` ahead of the origin. The usual quadratic would lose the radius against a far origin.
template <int D>
MaybeEntering<D> enter_round(const Point<D>& direction, const Point<D>& miss, double along,
                             double radius, double margin) {
  const double off = glm::length(miss);
  if (!(off <= radius + margin && along > 0)) return std::nullopt;
  const double half_chord = std::sqrt(greater((radius - off) * (radius + off), 0.0));
  const Point<D> normal = radius > margin ? unit_or(miss - direction * half_chord) : -direction;
  return Entering<D>{greater(along - half_chord, 0.0), normal};
}

/// These two take a ray that starts outside.
template <int D>
MaybeEntering<D> cast_at_ball(const HalfLine<D>& ray, const Point<D>& centre, double radius,
                              double margin) {
  const double along = glm::dot(centre - ray.origin, ray.direction);
  return enter_round(ray.direction, ray.origin - centre + ray.direction * along, along, radius,
                     margin);
}

template <int D>
MaybeEntering<D> cast_at_tube(const HalfLine<D>& ray, const Point<D>& from, const Point<D>& to,
                              double radius, double margin) {
  if (from == to) return std::nullopt;
  const Point<D> axis = unit_or(to - from);
  const Point<D> across = rejection(rejection(ray.direction, axis), axis);
  const double speed = glm::length(across);
  if (!(speed > 4 * epsilon<double>)) return std::nullopt;

  // Seen along its axis, the tube is a disc.
  const Point<D> direction = across / speed;
  const Point<D> offset = ray.origin - from;
  Point<D> miss(0);
  if constexpr (D == 3)
    miss = glm::cross(axis, direction) * glm::dot(glm::cross(axis, direction), offset);
  if (length_squared(rejection(offset, axis)) < radius * radius) return std::nullopt;
  MaybeEntering<D> hit = enter_round(direction, miss, -glm::dot(offset, direction), radius, margin);
  if (!hit) return std::nullopt;
  hit->t /= speed;
  const double height = glm::dot(offset + ray.direction * hit->t, axis);
  return height >= 0 && height <= glm::dot(to - from, axis) ? hit : std::nullopt;
}

template <int D>
MaybeEntering<D> cast_at_capsule(const HalfLine<D>& ray, const Point<D>& from, const Point<D>& to,
                                 double radius, double margin) {
  if (distance_to_segment(ray.origin, from, to) <= radius + margin)
    return Entering<D>{0, ray.backwards()};
  const MaybeEntering<D> cap =
      earlier(cast_at_ball(ray, from, radius, margin), cast_at_ball(ray, to, radius, margin));
  const MaybeEntering<D> side = cast_at_tube(ray, from, to, radius, margin);
  return side && cap && side->t <= cap->t + margin ? side : earlier(cap, side);
}

/// The normal at a hit on the edges of a core that has no thickness there. At a corner it must be
/// that of a side which has the whole core behind it.
template <int D>
MaybeEntering<D> with_rim_normal(MaybeEntering<D> hit, const HalfLine<D>& ray,
                                 const Core<D>& core) {
  if (!hit || hit->t == 0) return hit;
  const Core<D> seen_from_hit = core.moved(-core.position - ray.origin - ray.direction * hit->t);
  double least = infinity;
  const auto consider = [&](const Point<D>& normal) {
    const double protrusion = seen_from_hit.support_height(normal);
    if (protrusion >= least - noise(seen_from_hit, point_core(ray.origin))) return;
    least = protrusion;
    hit->normal = normal;
  };
  for_each_edge(core, [&](const Point<D>& edge) {
    if (edge == Point<D>(0)) return;
    const Point<D> across = rejection(rejection(-ray.direction, edge), edge);
    if (max_abs(across) > 4 * epsilon<double>) consider(unit_or(across));
  });
  consider(-ray.direction);
  for_each_face_normal(core, [&](const Point<D>& normal) {
    if (glm::dot(normal, ray.direction) <= 0) consider(normal);
  });
  return hit;
}

template <int D>
MaybeEntering<D> cast_at_rim(const HalfLine<D>& ray, const TriangleCore<D>& triangle,
                             double margin) {
  if (touch(triangle.erased(), point_core(ray.origin + triangle.position)))
    return Entering<D>{0, ray.backwards()};
  MaybeEntering<D> first;
  for (std::size_t i = 0; i < 3; ++i) {
    first = earlier(first, cast_at_capsule(ray, triangle.form.corners[i],
                                           triangle.form.corners[(i + 1) % 3], 0, margin));
  }
  return with_rim_normal(first, ray, triangle.erased());
}

template <int D>
  requires(D == 3)
MaybeEntering<3> cast_at_triangle(const HalfLine<D>& ray, const TriangleCore<D>& triangle,
                                  double margin) {
  // From the ray's point nearest to the triangle, the products below are of the triangle's size.
  const double lead = -glm::dot(ray.origin, ray.direction);
  const Point<3> near = ray.origin + ray.direction * lead;
  const std::array<Point<3>, 3> corners{-near, triangle.form.corners[1] - near,
                                        triangle.form.corners[2] - near};
  const auto area_opposite = [&](std::size_t i) {
    return glm::dot(ray.direction, glm::cross(corners[(i + 1) % 3], corners[(i + 2) % 3]));
  };
  const Point<3> areas(area_opposite(0), area_opposite(1), area_opposite(2));
  const auto [least, most] = std::minmax({areas.x, areas.y, areas.z});
  const double doubt = clear_of(margin) * triangle.reach;
  if (least < -doubt && most > doubt) return std::nullopt;

  const Point<3> normal = triangle.face_normal(0);
  const double rate = glm::dot(normal, ray.direction);
  const Point<3> facing = rate > 0 ? -normal : normal;
  const bool edge_on = std::abs(areas.x + areas.y + areas.z) <= doubt;
  if (!edge_on && (least >= 0 || most <= 0)) {
    const double t = -glm::dot(normal, ray.origin) / rate;
    if (t * std::abs(rate) < -margin) return std::nullopt;
    // At a shallow angle, rounding can move the crossing a long way, and off the triangle.
    const Point<3> crossing = triangle.position + ray.origin + ray.direction * t;
    if (std::abs(rate) > 0.05 ||
        proximity(triangle.erased(), point_core(crossing, margin), Stop::OnVerdict).overlap)
      return Entering<3>{greater(t, 0.0), facing};
  }
  MaybeEntering<3> hit = cast_at_rim(ray, triangle, margin);
  if (hit && !edge_on) hit->normal = facing;
  return hit;
}

}  // namespace

template <int D, std::uint32_t N>
MaybeEntering<D> cast_at(const HalfLine<D>& ray, const BasicCore<D, SimplexForm<D, N>>& core,
                         double margin) {
  if constexpr (N == 3 && D == 2) {
    return cast_at_rim(ray, core, margin);
  } else if constexpr (N == 3) {
    return cast_at_triangle(ray, core, margin);
  } else if constexpr (N == 2) {
    const MaybeEntering<D> hit =
        cast_at_capsule(ray, Point<D>(0), core.form.corners[1], core.radius, margin);
    return core.radius > margin ? hit : with_rim_normal(hit, ray, core.erased());
  } else {
    if (glm::length(ray.origin) <= core.radius + margin) return Entering<D>{0, ray.backwards()};
    return cast_at_ball(ray, Point<D>(0), core.radius, margin);
  }
}

#define CHOQUE_CASTS(D)                                                                 \
  template MaybeEntering<D> cast_at(const HalfLine<D>&, const PointCore<D>&, double);   \
  template MaybeEntering<D> cast_at(const HalfLine<D>&, const SegmentCore<D>&, double); \
  template MaybeEntering<D> cast_at(const HalfLine<D>&, const TriangleCore<D>&, double);
CHOQUE_FOR_EACH_DIMENSION(CHOQUE_CASTS)

}  // namespace choque::detail
