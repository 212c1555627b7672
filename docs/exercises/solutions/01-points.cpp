#include "exercises.hpp"

namespace student {

bool point_in_aabb(vec2 point, const Aabb<2>& box) {
  return box.min.x <= point.x && point.x <= box.max.x && box.min.y <= point.y &&
         point.y <= box.max.y;
}

bool point_in_circle(vec2 point, const Circle& circle) {
  const vec2 offset = point - circle.center;
  return glm::dot(offset, offset) <= circle.radius * circle.radius;
}

}  // namespace student
