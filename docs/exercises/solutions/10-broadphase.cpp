#include <algorithm>
#include <numeric>

#include "exercises.hpp"

namespace student {

std::vector<Pair> sweep_pairs(const std::vector<Aabb<3>>& boxes) {
  std::vector<std::uint32_t> order(boxes.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::sort(order, {}, [&](std::uint32_t i) { return boxes[i].min.x; });

  std::vector<Pair> pairs;
  for (auto a = order.begin(); a != order.end(); ++a) {
    for (auto b = a + 1; b != order.end() && boxes[*b].min.x <= boxes[*a].max.x; ++b) {
      if (overlaps(boxes[*a], boxes[*b])) pairs.push_back({std::min(*a, *b), std::max(*a, *b)});
    }
  }
  return pairs;
}

}  // namespace student
