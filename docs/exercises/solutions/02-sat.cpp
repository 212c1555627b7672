#include <algorithm>
#include <cmath>

#include "exercises.hpp"

namespace student {
namespace {

void add_normals(const Polygon& polygon, std::vector<vec2>& axes) {
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const vec2 edge = polygon[(i + 1) % polygon.size()] - polygon[i];
    axes.push_back(glm::normalize(vec2(edge.y, -edge.x)));
  }
}

Interval<float> shadow(const Polygon& polygon, vec2 axis) {
  Interval<float> range{INFINITY, -INFINITY};
  for (const vec2 corner : polygon) {
    range.min = std::min(range.min, glm::dot(corner, axis));
    range.max = std::max(range.max, glm::dot(corner, axis));
  }
  return range;
}

}  // namespace

Push<2> sat(const Polygon& a, const Polygon& b) {
  std::vector<vec2> axes;
  add_normals(a, axes);
  add_normals(b, axes);

  Push<2> least{true, INFINITY};
  for (const vec2 axis : axes) {
    const Interval<float> of_a = shadow(a, axis);
    const Interval<float> of_b = shadow(b, axis);
    const float forwards = of_a.max - of_b.min;
    const float backwards = of_b.max - of_a.min;
    const float depth = std::min(forwards, backwards);
    if (depth < 0) return {};
    if (depth < least.depth) least = {true, depth, forwards < backwards ? axis : -axis};
  }
  return least;
}

}  // namespace student
