#include "exercises.hpp"

/// Exercise 3: the challenge. Take any two of AABB, circle and polygon, and pick the right test.
/// `std::get_if<Circle>(&a)` is null unless `a` is a circle. Bring your code from exercise 2.
/// Nine pairs need not mean nine tests: an AABB is a polygon, and a circle a point with a radius.
namespace student {

Verdict colision(const Tagged& a, const Tagged& b) { return {}; }

}  // namespace student
