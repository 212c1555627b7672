#include "exercises.hpp"

namespace student {

bool a_face_separates(const Box<3>& a, const Box<3>& b) {
  for (const Box<3>& owner : {a, b}) {
    for (int i = 0; i < 3; ++i) {
      const Interval<float> of_a = project(a, owner.rotation.matrix()[i]);
      const Interval<float> of_b = project(b, owner.rotation.matrix()[i]);
      if (of_a.max < of_b.min || of_b.max < of_a.min) return true;
    }
  }
  return false;
}

}  // namespace student
