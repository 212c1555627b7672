#include "exercises.hpp"

/// Exercise 10: every pair of boxes that overlap, once, as `{a, b}` with `a < b`, in any order.
/// Sort the indices by `min.x`. Then test each box only against the next ones, for as long as they
/// start before it ends. The checker times you against testing every pair.
namespace student {

std::vector<Pair> sweep_pairs(const std::vector<Aabb<3>>& boxes) { return {}; }

}  // namespace student
