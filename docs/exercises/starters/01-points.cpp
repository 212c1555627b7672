#include "exercises.hpp"

/// Exercise 1: is a point in a shape? A point on the boundary is.
/// A box has `min` and `max`; a circle has `center` and `radius`. No square root is needed.
namespace student {

bool point_in_aabb(vec2 point, const Aabb<2>& box) { return false; }

bool point_in_circle(vec2 point, const Circle& circle) { return false; }

}  // namespace student
