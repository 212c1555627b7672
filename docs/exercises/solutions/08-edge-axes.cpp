#include "exercises.hpp"

namespace student {

/// An axis need not be unit to show a gap, and the zero axis of parallel edges shows none.
bool boxes_overlap(const Box<3>& a, const Box<3>& b) {
  const auto separates = [&](vec3 axis) {
    return project(a, axis).max < project(b, axis).min ||
           project(b, axis).max < project(a, axis).min;
  };
  const glm::mat3& axes_a = a.rotation.matrix();
  const glm::mat3& axes_b = b.rotation.matrix();
  for (int i = 0; i < 3; ++i) {
    if (separates(axes_a[i]) || separates(axes_b[i])) return false;
    for (int j = 0; j < 3; ++j) {
      if (separates(glm::cross(axes_a[i], axes_b[j]))) return false;
    }
  }
  return true;
}

}  // namespace student
