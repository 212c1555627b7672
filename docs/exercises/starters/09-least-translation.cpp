#include "exercises.hpp"

/// Exercise 9: the shortest push that parts two boxes. Join exercises 2 and 8.
/// Overlaps on different axes can be compared only if the axes have one length.
namespace student {

Push<3> least_translation(const Box<3>& a, const Box<3>& b) { return {}; }

}  // namespace student
