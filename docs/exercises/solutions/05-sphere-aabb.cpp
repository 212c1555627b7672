#include "exercises.hpp"

namespace student {

bool sphere_vs_aabb(const Sphere<3>& sphere, const Aabb<3>& box) {
  const vec3 offset = sphere.center - glm::clamp(sphere.center, box.min, box.max);
  return glm::dot(offset, offset) <= sphere.radius * sphere.radius;
}

}  // namespace student
