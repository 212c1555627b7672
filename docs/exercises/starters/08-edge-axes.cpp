#include "exercises.hpp"

/// Exercise 8: the whole yes-or-no test for two boxes. The six face axes are not enough.
/// Lesson step 10 shows the other nine. Mind the edges that are parallel.
namespace student {

bool boxes_overlap(const Box<3>& a, const Box<3>& b) { return false; }

}  // namespace student
