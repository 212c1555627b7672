#include "exercises.hpp"

namespace student {

vec3 bucket_support(vec3 direction, float bottom, float top, float height) {
  const vec3 level(direction.x, 0, direction.z);
  const vec3 outwards = glm::length(level) > 0 ? glm::normalize(level) : level;
  const vec3 low = outwards * bottom;
  const vec3 high = outwards * top + vec3(0, height, 0);
  return glm::dot(high - low, direction) > 0 ? high : low;
}

}  // namespace student
