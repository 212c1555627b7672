#include "exercises.hpp"

/// Exercise 17: the farthest point of a solid bucket along a unit direction. The bucket stands on
/// the origin, with a disc of radius `bottom` at y = 0 and one of radius `top` at y = `height`.
///
/// That point is on one of the two rims. Find the farthest point of each, and take the better. The
/// checker then makes a `Custom` shape of your function, and drops it on a floor.
namespace student {

vec3 bucket_support(vec3 direction, float bottom, float top, float height) { return {0, 0, 0}; }

}  // namespace student
