#include "query/ray/triangle.hpp"

#include "query/convex/pair.hpp"

namespace choque::detail {

MaybeEntering<3> cast_near_sides(const HalfLine<3>& ray, const TriangleCore<3>& triangle,
                                 bool seems_inside, double margin) {
  const Point<3> normal = triangle.face_normal(0);
  const double rate = glm::dot(normal, ray.direction);
  const Point<3> facing = rate > 0 ? -normal : normal;
  if (seems_inside) {
    const double t = -glm::dot(normal, ray.origin) / rate;
    if (t * std::abs(rate) < -margin) return std::nullopt;
    // At a shallow angle, rounding can move the crossing a long way, and off the triangle.
    const Point<3> crossing = triangle.position + ray.origin + ray.direction * t;
    if (std::abs(rate) > resting_sine * glm::length(ray.direction) ||
        proximity(triangle.erased(), point_core(crossing, margin), Stop::OnVerdict).overlap)
      return Entering<3>{greater(t, 0.0), facing};
  }
  MaybeEntering<3> hit = cast_at_sides(ray, triangle, margin);
  if (hit) hit->normal = facing;
  return hit;
}

}  // namespace choque::detail
