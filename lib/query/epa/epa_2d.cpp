#include <algorithm>
#include <span>

#include "piece/minkowski.hpp"
#include "piece/tolerance.hpp"
#include "query/epa/epa.hpp"

namespace choque::detail {
namespace {

/// Only a nearly round difference about the origin needs more. Every direction then nearly ties.
constexpr std::size_t max_corners = 128;

/// A side of the polygon that grows inside the Minkowski difference, counter-clockwise.
struct Side {
  Point<2> from;
  Point<2> to;
  Point<2> outwards;
  double offset;
};

Side side_between(const Point<2>& from, const Point<2>& to, const Point<2>& fallback) {
  const Point<2> outwards = unit_or(perpendicular(to - from), fallback);
  return {from, to, outwards, glm::dot(from, outwards)};
}

}  // namespace

PairContact<2> least_curved_push(const Core<2>& a, const Core<2>& b) {
  Push<2> least{unit_axis<2>(0), infinity};
  const auto corner_along = [&](const Point<2>& outwards) {
    const Point<2> corner = lowest_difference(a, b, -outwards).at;
    if (const double depth = glm::dot(corner, outwards); depth < least.depth)
      least = {-outwards, depth};
    return corner;
  };

  // The first polygon is a segment, with a side each way. It spans the difference's width or its
  // height, whichever is greater.
  const std::array ends{corner_along({1, 0}), corner_along({-1, 0}), corner_along({0, 1}),
                        corner_along({0, -1})};
  const std::size_t first = ends[0].x - ends[1].x >= ends[2].y - ends[3].y ? 0 : 2;
  std::array<Side, max_corners> sides;
  sides[0] = side_between(ends[first], ends[first + 1], {0, 1});
  sides[1] = side_between(ends[first + 1], ends[first], {0, -1});

  // A side costs so little that the search goes on to the square of the promised accuracy.
  const double tolerance = curved_noise(a, b) + noise(a, b);
  for (std::size_t count = 2; count < sides.size(); ++count) {
    Side& nearest = *std::ranges::min_element(std::span(sides).first(count), {}, &Side::offset);
    const Point<2> corner = corner_along(nearest.outwards);
    if (least.depth - nearest.offset <= tolerance) break;
    sides[count] = side_between(corner, nearest.to, nearest.outwards);
    nearest = side_between(nearest.from, corner, nearest.outwards);
  }
  return {{least.normal, least.depth + a.radius + b.radius}, {}, {}};
}

}  // namespace choque::detail
