#include "world/character/slopes.hpp"

#include "math/instantiate.hpp"
#include "query/composite/nearest_behind.hpp"
#include "world/character/separating_plane.hpp"

namespace choque::detail {
namespace {

template <int D>
using Limits = Few<Plane<D>, 40>;

template <int D>
Point<D> clipped(const Point<D>& motion, const Normals<D>& normals) {
  Limits<D> limits;
  for (const Point<D>& normal : normals) limits.add({-normal, 0});
  return nearest_behind<D>(limits, motion).value_or(Point<D>(0));
}

}  // namespace

template <int D>
Slopes<D>::Slopes(const Point<D>& up, double max_slope, bool keeps_pace)
    : up_(unit_or(up, Point<D>(0))),
      floor_cosine_(greater(std::cos(max_slope + least_lean), least_lean)),
      keeps_pace_(keeps_pace) {}

/// The normal of that floor is the direction in which the surfaces together
/// push back against gravity.
template <int D>
std::optional<Point<D>> Slopes<D>::joint_floor(const Normals<D>& normals) const {
  if (normals.size() < 2) return std::nullopt;
  const Point<D> reaction = clipped(-up_, normals) + up_;
  if (glm::length(reaction) < floor_cosine_) return std::nullopt;
  return unit_or(reaction);
}

template <int D>
Point<D> Slopes<D>::allowed(const Point<D>& motion, Normals<D> normals, bool footed) const {
  Normals<D> walls;
  Normals<D> uprights;
  for (const Point<D>& normal : normals) {
    if (!is_floor(normal)) walls.add(normal);
    if (footed && is_steep(normal)) uprights.add(unit_or(level(normal)));
  }
  const std::optional<Point<D>> joint = joint_floor(walls);
  if (joint) normals.add(*joint);

  Point<D> falling = clipped(motion, walls);
  if (!uprights.empty()) {
    // The horizontal motion is clipped against all walls at once. Otherwise sliding along one could
    // send the character up another.
    Normals<D> fences = uprights;
    for (const Point<D>& wall : walls) {
      if (!is_steep(wall) && !is_floor(-wall)) fences.add(unit_or(level(wall)));
    }
    falling = clipped(clipped(level(motion), fences) + up_ * rise(motion), walls);
  }
  const auto stops = [&](const Point<D>& step) {
    return [&](const Point<D>& normal) {
      return is_floor(normal) &&
             glm::dot(step, normal) < -clear_of(formula_error<double>) * sum_abs(motion);
    };
  };
  if (std::ranges::none_of(normals, stops(falling)) && !(joint && stops(motion)(*joint)))
    return falling;

  Point<D> best(0);
  for (const Point<D>& normal : normals) {
    const auto step =
        is_floor(normal) ? along_floor(motion, normal, normals, uprights) : std::nullopt;
    if (step && length_squared(level(*step - motion)) < length_squared(level(best - motion)))
      best = *step;
  }
  return best;
}

/// On one floor, the level part of a step fixes its rise. So each other surface
/// limits only that part.
template <int D>
std::optional<Point<D>> Slopes<D>::along_floor(const Point<D>& motion, const Point<D>& floor,
                                               const Normals<D>& normals,
                                               const Normals<D>& uprights) const {
  const Point<D> gradient = level(floor) / -rise(floor);
  Limits<D> limits;
  const auto keep_above = [&](const Point<D>& direction, double least) {
    const double length = glm::length(direction);
    if (length > well_within(along_plane)) limits.add({direction / -length, least / -length});
  };
  for (const Point<D>& normal : normals) keep_above(level(normal) + gradient * rise(normal), 0);
  for (const Point<D>& upright : uprights) keep_above(upright, 0);
  keep_above(gradient, lesser(rise(motion), 0.0));

  Point<D> wish = level(motion);
  if (!keeps_pace_) {
    const double into = glm::dot(wish, floor) + greater(rise(motion), 0.0) * rise(floor);
    wish -= level(floor) * lesser(into, 0.0);
  }
  const std::optional<Point<D>> step = nearest_behind<D>(limits, wish);
  if (!step) return std::nullopt;
  return *step + up_ * glm::dot(gradient, *step);
}

CHOQUE_INSTANTIATE_DIMENSIONS(class Slopes);

}  // namespace choque::detail
