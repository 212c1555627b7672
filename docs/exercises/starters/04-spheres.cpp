#include "exercises.hpp"

/// Exercise 4: carry the circle test into 3D. Compare squared lengths.
namespace student {

bool sphere_vs_sphere(const Sphere<3>& a, const Sphere<3>& b) { return false; }

}  // namespace student
