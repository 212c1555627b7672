#include "exercises.hpp"

/// Exercise 14: a box's face, `incident`, has sunk into the top of `table`, where y is
/// `table.max.y`. Clip it to the table's four sides, and return the corners that are not above the
/// top, in any order.
namespace student {

Points contact_points(const Points& incident, const Aabb<3>& table) { return {}; }

}  // namespace student
