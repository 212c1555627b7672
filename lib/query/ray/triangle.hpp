#pragma once

#include "piece/tolerance.hpp"
#include "query/ray/ray.hpp"

/// Rays at triangles.
namespace choque::detail {

/// The first of a triangle's sides that a ray meets.
template <int D>
MaybeEntering<D> cast_at_sides(const HalfLine<D>& ray, const TriangleCore<D>& triangle,
                               double margin);

/// For a ray that is not edge on, but crosses the triangle's plane at a shallow angle or near a
/// side. `seems_inside` is what its rounded barycentric coordinates say.
MaybeEntering<3> cast_near_sides(const HalfLine<3>& ray, const TriangleCore<3>& triangle,
                                 bool seems_inside, double margin);

inline MaybeEntering<2> cast_at(const HalfLine<2>& ray, const TriangleCore<2>& triangle,
                                double margin) {
  return cast_at_sides(ray, triangle, margin);
}

/// The test of Moller and Trumbore (1997), without its division until the ray is known to hit.
inline MaybeEntering<3> cast_at(const HalfLine<3>& ray, const TriangleCore<3>& triangle,
                                double margin) {
  const Point<3>& u = triangle.form.corners[1];
  const Point<3>& v = triangle.form.corners[2];
  const Point<3> normal = glm::cross(u, v);
  const Point<3> turned = glm::cross(ray.origin, ray.direction);
  const double rate = glm::dot(ray.direction, normal);
  const double side = std::copysign(1.0, rate);
  // The barycentric coordinates of the crossing, times the rate.
  const double past_u = glm::dot(turned, u) * side;
  const double past_v = -glm::dot(turned, v) * side;
  const double rest = std::abs(rate) - past_u - past_v;
  const double least = lesser(lesser(past_u, past_v), rest);
  const double scale = triangle.reach * sum_abs(ray.direction);
  const double doubt = clear_of(margin) * scale;
  if (least < -doubt && greater(greater(past_u, past_v), rest) > doubt) return std::nullopt;
  if (!(std::abs(rate) > doubt)) return cast_at_sides(ray, triangle, margin);
  // This also leaves out slivers.
  if (least < 0 || std::abs(rate) <= well_conditioned * scale * triangle.reach)
    return cast_near_sides(ray, triangle, least >= 0, margin);

  const double inverse_length = 1 / glm::length(normal);
  const double height = -glm::dot(ray.origin, normal) * side;
  if (height * inverse_length < -margin) return std::nullopt;
  return Entering<3>{greater(height, 0.0) / std::abs(rate), normal * (-side * inverse_length)};
}

}  // namespace choque::detail
