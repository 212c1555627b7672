#include <algorithm>
#include <cmath>

#include "exercises.hpp"

namespace student {
namespace {

struct Rounded {
  Polygon corners;
  float radius = 0;

  /// The greatest `dot(point, axis)`.
  [[nodiscard]] float height(vec2 axis) const {
    float most = -INFINITY;
    for (const vec2 corner : corners) most = std::max(most, glm::dot(corner, axis));
    return most + radius;
  }
};

Rounded rounded(const Tagged& shape) {
  if (const auto* circle = std::get_if<Circle>(&shape)) return {{circle->center}, circle->radius};
  if (const auto* box = std::get_if<Aabb<2>>(&shape))
    return {{box->min, {box->max.x, box->min.y}, box->max, {box->min.x, box->max.y}}};
  return {std::get<Polygon>(shape)};
}

/// A circle has no edges. Its axes run from its centre to the other shape's corners.
void add_axes(const Rounded& own, const Rounded& other, std::vector<vec2>& axes) {
  if (own.corners.size() == 1) {
    for (const vec2 corner : other.corners) axes.push_back(corner - own.corners[0]);
    return;
  }
  vec2 previous = own.corners.back();
  for (const vec2 corner : own.corners) {
    axes.emplace_back(corner.y - previous.y, previous.x - corner.x);
    previous = corner;
  }
}

}  // namespace

Verdict colision(const Tagged& a, const Tagged& b) {
  const Rounded first = rounded(a);
  const Rounded second = rounded(b);
  std::vector<vec2> axes{{1, 0}};  // for two circles with one centre
  add_axes(first, second, axes);
  add_axes(second, first, axes);

  float depth = INFINITY;
  for (const vec2 direction : axes) {
    if (direction == vec2(0)) continue;
    const vec2 axis = glm::normalize(direction);
    depth = std::min({depth, first.height(axis) + second.height(-axis),
                      first.height(-axis) + second.height(axis)});
  }
  return {depth >= 0, depth};
}

}  // namespace student
