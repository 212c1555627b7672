#include <cmath>

#include "exercises.hpp"

namespace student {

Interval<float> project_box(const Box<3>& box, vec3 axis) {
  float reach = 0;
  for (int i = 0; i < 3; ++i)
    reach += box.half_extents[i] * std::abs(glm::dot(box.rotation.matrix()[i], axis));
  const float middle = glm::dot(box.center, axis);
  return {middle - reach, middle + reach};
}

}  // namespace student
