#include "exercises.hpp"

/// Exercise 12: the distance between two convex solids, or 0 if they overlap. Write the support of
/// b - a and the loop; `nearest_in` looks after the simplex. Limit the rounds, or rounding may
/// keep the loop going for ever.
namespace student {

float gjk_distance(const Points& a, const Points& b) { return 0; }

}  // namespace student
