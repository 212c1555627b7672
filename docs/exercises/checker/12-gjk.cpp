#include <bit>
#include <stdexcept>

#include "checker/checker.hpp"

namespace checker {
namespace {

using student::Points;
using Exact = Vec<3, double>;

Exact nearest_of(const Points& corners) {
  if (corners.size() < 4) {
    const Triangle<3, double> flat{corners.front(), corners[corners.size() / 2], corners.back()};
    return closest_point(flat, Exact(0));
  }
  // Four corners count only if they enclose the origin. Otherwise three of them do as well.
  const auto solid = Convex<3, double>::hull(std::vector<Exact>(corners.begin(), corners.end()));
  return solid && contains(*solid, Exact(0)) ? Exact(0) : Exact(corners[0]);
}

Points solid(Case& drawn) {
  const Vec<3> at = drawn.point<3>() * 2.0F;
  Points corners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, drawn.point<3>(), drawn.point<3>()};
  for (Vec<3>& corner : corners) corner += at;
  return Convex<3>::hull(corners)->vertices();
}

Outcome judge(Case& drawn) {
  const Points a = solid(drawn);
  const Points b = solid(drawn);
  const Convex<3> hull_a = *Convex<3>::hull(a);
  const Convex<3> hull_b = *Convex<3>::hull(b);
  const float expected = distance(hull_a, hull_b).distance;
  const float got = student::gjk_distance(a, b);
  const auto is_got = [&](float value) { return std::abs(value - got) <= 1e-3F * (1 + value); };
  if (is_got(expected)) return std::nullopt;

  const char* hint =
      "The support of b - a is the support of b, minus that of a in the opposite direction.";
  if (got > expected)
    hint =
        "That is too far. Search from the nearest point towards the origin, with opposite "
        "directions for a and b, and stop only when the new corner is no nearer.";
  if (is_got(expected * expected) && got > 0) hint = "That is the square of the distance.";
  return Failure{pair_text(describe(a), describe(b)), text(expected), text(got), hint};
}

}  // namespace

Exercise exercise() {
  const Numbers same_place;
  const Numbers in_line{0, 0, 0, 0, 0, 0, 0, 0, 0, 2};
  return {18, {same_place, in_line}, judge};
}

}  // namespace checker

student::vec3 student::nearest_in(Points& simplex) {
  if (simplex.empty() || simplex.size() > 4)
    throw std::invalid_argument("nearest_in takes 1 to 4 corners");
  Points best{simplex[0]};
  checker::Exact nearest = simplex[0];
  // A subset comes after all of its own subsets, so the smallest one that is enough is kept.
  for (unsigned subset = 2; subset < 1U << simplex.size(); ++subset) {
    Points some;
    for (unsigned rest = subset; rest != 0; rest &= rest - 1)
      some.push_back(simplex[static_cast<std::size_t>(std::countr_zero(rest))]);
    const checker::Exact found = checker::nearest_of(some);
    if (glm::length(found) >= glm::length(nearest) - 1e-9) continue;
    nearest = found;
    best = some;
  }
  simplex = best;
  return glm::length(nearest) < 1e-6 ? vec3(0) : vec3(nearest);
}
