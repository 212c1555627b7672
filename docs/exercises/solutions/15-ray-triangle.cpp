#include "exercises.hpp"

namespace student {

/// Cramer's rule, as Möller and Trumbore use it. Each determinant is a triple product.
std::optional<float> ray_vs_triangle(vec3 origin, vec3 direction,
                                     const choque::Triangle<3>& triangle) {
  const vec3 to_b = triangle.b - triangle.a;
  const vec3 to_c = triangle.c - triangle.a;
  const vec3 to_origin = origin - triangle.a;
  const vec3 normal = glm::cross(to_b, to_c);
  const float facing = -glm::dot(direction, normal);
  if (facing == 0) return std::nullopt;

  const vec3 twist = glm::cross(to_origin, direction);
  const float t = glm::dot(to_origin, normal) / facing;
  const float u = glm::dot(to_c, twist) / facing;
  const float v = -glm::dot(to_b, twist) / facing;
  if (t < 0 || u < 0 || v < 0 || u + v > 1) return std::nullopt;
  return t;
}

}  // namespace student
