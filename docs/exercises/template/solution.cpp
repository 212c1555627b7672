#include <algorithm>

#include "exercises.hpp"

namespace student {

vec3 nearest_on_segment(vec3 point, vec3 a, vec3 b) {
  if (a == b) return a;
  const float t = glm::dot(point - a, b - a) / glm::dot(b - a, b - a);
  return a + (b - a) * std::clamp(t, 0.0F, 1.0F);
}

}  // namespace student
