#include "hull/hub.hpp"

#include <algorithm>

#include "hull/polygon.hpp"

namespace choque::detail {
namespace {

/// Grows with the angle of `v`, from -1 to 3. Unlike an arctangent it has the same bits everywhere.
double pseudo_angle(const Point<2>& v) {
  const double share = v.y / sum_abs(v);
  return v.x < 0 ? 2 - share : share;
}

}  // namespace

std::optional<Hub> Hub::create(std::uint32_t vertex, std::span<const std::uint32_t> neighbours,
                               std::span<const Point<3>> points, const Point<3>& inwards) {
  Hub hub;
  hub.vertex_ = vertex;
  hub.u_ = unit_or(perpendicular(inwards));
  hub.v_ = glm::cross(inwards, hub.u_);
  std::vector<Point<2>> section;
  for (const std::uint32_t neighbour : neighbours) {
    const Point<3> edge = unit_or(points[neighbour] - points[vertex]);
    const double descent = glm::dot(edge, inwards);
    if (!(descent > 0x1p-10)) return std::nullopt;
    section.push_back(Point<2>(glm::dot(edge, hub.u_), glm::dot(edge, hub.v_)) / descent);
  }
  const Indices corners = convex_corners(section, 0);
  const std::size_t count = corners.size();
  if (count < 3) return std::nullopt;
  for (std::size_t i = 0; i < count; ++i)
    hub.side_angles_.push_back(
        pseudo_angle(perpendicular(section[corners[(i + 1) % count]] - section[corners[i]])));
  const auto first = std::ranges::min_element(hub.side_angles_);
  const auto start = static_cast<std::size_t>(first - hub.side_angles_.begin());
  std::ranges::rotate(hub.side_angles_, first);
  for (std::size_t i = 0; i < count + 3; ++i)
    hub.ring_.push_back(neighbours[corners[(start + count - 1 + i) % count]]);
  return hub;
}

std::span<const std::uint32_t> Hub::steepest(const Point<3>& direction) const {
  const double angle = pseudo_angle({glm::dot(direction, u_), glm::dot(direction, v_)});
  const auto side = std::ranges::lower_bound(side_angles_, angle) - side_angles_.begin();
  // The corners on either side make up for the rounding of the angles.
  return std::span(ring_).subspan(static_cast<std::size_t>(side), 3);
}

}  // namespace choque::detail
