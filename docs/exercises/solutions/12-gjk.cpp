#include <algorithm>

#include "exercises.hpp"

namespace student {
namespace {

vec3 support(const Points& corners, vec3 way) {
  return std::ranges::max(corners, {}, [&](vec3 corner) { return glm::dot(corner, way); });
}

}  // namespace

float gjk_distance(const Points& a, const Points& b) {
  Points simplex{b[0] - a[0]};
  vec3 nearest = simplex[0];
  for (int round = 0; round < 32; ++round) {
    const vec3 corner = support(b, -nearest) - support(a, nearest);
    if (glm::dot(nearest, nearest - corner) <= 1e-5F * glm::dot(nearest, nearest)) break;
    simplex.push_back(corner);
    nearest = nearest_in(simplex);
  }
  return glm::length(nearest);
}

}  // namespace student
