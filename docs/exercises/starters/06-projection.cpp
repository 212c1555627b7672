#include "exercises.hpp"

/// Exercise 6: the shadow of a rotated box on a unit axis, without visiting its eight corners.
/// `box.rotation.matrix()[i]` is its own axis `i`, along which it reaches `box.half_extents[i]`.
namespace student {

Interval<float> project_box(const Box<3>& box, vec3 axis) { return {}; }

}  // namespace student
