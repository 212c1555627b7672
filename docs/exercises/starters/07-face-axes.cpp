#include "exercises.hpp"

/// Exercise 7: does the normal of some face show a gap between two boxes?
/// From here on, use `project(box, axis)` from the library, or your own from exercise 6.
namespace student {

bool a_face_separates(const Box<3>& a, const Box<3>& b) { return false; }

}  // namespace student
