#include <cmath>

#include "exercises.hpp"

namespace student {

Push<3> least_translation(const Box<3>& a, const Box<3>& b) {
  std::vector<vec3> axes = face_normals(a);
  for (const vec3 normal : face_normals(b)) axes.push_back(normal);
  for (const vec3 u : edge_directions(a)) {
    for (const vec3 v : edge_directions(b)) {
      const vec3 across = glm::cross(u, v);
      if (glm::length(across) > 1e-4F) axes.push_back(glm::normalize(across));
    }
  }

  Push<3> least{true, INFINITY};
  for (const vec3 axis : axes) {
    for (const vec3 normal : {axis, -axis}) {
      const float depth = project(a, normal).max - project(b, normal).min;
      if (depth < least.depth) least = {depth >= 0, depth, normal};
    }
  }
  return least;
}

}  // namespace student
