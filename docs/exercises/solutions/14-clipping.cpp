#include <algorithm>

#include "exercises.hpp"

namespace student {
namespace {

/// The part of a polygon where dot(normal, point) <= offset.
Points clipped(const Points& polygon, vec3 normal, float offset) {
  Points kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const vec3 from = polygon[i];
    const vec3 to = polygon[(i + 1) % polygon.size()];
    const float start = glm::dot(normal, from) - offset;
    const float end = glm::dot(normal, to) - offset;
    if (start <= 0) kept.push_back(from);
    if ((start <= 0) != (end <= 0)) kept.push_back(glm::mix(from, to, start / (start - end)));
  }
  return kept;
}

}  // namespace

Points contact_points(const Points& incident, const Aabb<3>& table) {
  Points points = incident;
  for (const vec3 side : {vec3(1, 0, 0), vec3(0, 0, 1)}) {
    points = clipped(points, side, glm::dot(side, table.max));
    points = clipped(points, -side, -glm::dot(side, table.min));
  }
  std::erase_if(points, [&](vec3 point) { return point.y > table.max.y; });
  return points;
}

}  // namespace student
