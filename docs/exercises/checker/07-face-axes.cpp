#include "checker/boxes.hpp"

namespace checker {

student::Push<3> answer(const Box<3>& a, const Box<3>& b) {
  return {!student::a_face_separates(a, b)};
}

Exercise exercise() { return box_exercise<answer, Asks::FaceGap>(); }

}  // namespace checker
