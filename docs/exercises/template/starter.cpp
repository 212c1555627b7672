#include "exercises.hpp"

/// Exercise N: the point of the segment from `a` to `b` that is nearest to `point`.
/// Project the point onto the line, and keep it between the ends. The ends may be the same.
namespace student {

vec3 nearest_on_segment(vec3 point, vec3 a, vec3 b) { return a; }

}  // namespace student
