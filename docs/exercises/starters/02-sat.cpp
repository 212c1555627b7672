#include "exercises.hpp"

/// Exercise 2: SAT for two convex polygons, with the axis of least overlap.
/// Gather the axes, project both polygons on each, stop at a gap, and keep the shortest push.
/// Lesson steps 4 and 6 show how.
namespace student {

Push<2> sat(const Polygon& a, const Polygon& b) { return {}; }

}  // namespace student
