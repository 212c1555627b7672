#include "exercises.hpp"

/// Exercise 5: a sphere against an AABB. Which point of the box is nearest to the centre?
namespace student {

bool sphere_vs_aabb(const Sphere<3>& sphere, const Aabb<3>& box) { return false; }

}  // namespace student
