#include "exercises.hpp"

namespace student {

bool sphere_vs_sphere(const Sphere<3>& a, const Sphere<3>& b) {
  const vec3 offset = b.center - a.center;
  const float reach = a.radius + b.radius;
  return glm::dot(offset, offset) <= reach * reach;
}

}  // namespace student
