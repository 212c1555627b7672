#include "checker/checker.hpp"

namespace student {
vec3 bucket_support(vec3 direction, float bottom, float top, float height);
}

namespace checker {
namespace {

Outcome judge(Case& drawn) {
  const Vec<3> way = drawn.point<3>();
  const Vec<3> direction = way == Vec<3>(0) ? Vec<3>(0, 1, 0) : glm::normalize(way);
  const float bottom = drawn.size();
  const float top = drawn.size();
  const float height = drawn.size();
  const std::string input = "bottom " + text(bottom) + ", top " + text(top) + ", height " +
                            text(height) + ", direction " + text(direction);

  // Two cones with the same rims reach as far as the bucket does.
  const Vec<3> lid(0, height, 0);
  const auto rims =
      *Compound<3>::create({Cone<>{{0, 0, 0}, lid, bottom}, Cone<>{lid, {0, 0, 0}, top}});
  const Vec<3> expected = support(rims, direction);
  const Vec<3> got = student::bucket_support(direction, bottom, top, height);
  const auto failure = [&](const std::string& hint) {
    return Failure{input, text(expected), text(got), hint};
  };
  if (std::isnan(glm::length(got)))
    return failure("Straight up or down, no way is outwards: do not normalise a zero vector.");
  const float share = got.y / height;
  if (std::abs(share - 0.5F) > 0.501F ||
      std::hypot(got.x, got.z) > std::lerp(bottom, top, share) + 1e-3F)
    return failure("That point is outside the bucket. Scale only the level part of the direction.");
  if (glm::dot(expected - got, direction) > 1e-4F)
    return failure("Another point is farther. Try both rims: the wider can win on either side.");
  return std::nullopt;
}

void drop() {
  const Custom<3> bucket =
      *Custom<3>::create([](const Vec<3>& way) { return student::bucket_support(way, 1, 2, 3); });
  const Aabb<3> floor{{-9, -1, -9}, {9, 0, 9}};
  const Pose<3> tipped{{0, 5, 0}, Rotation<3>::from_euler({0, 0, 100 * docs::degrees})};
  const auto hit = sweep(transformed(bucket, tipped), {0, -10, 0}, floor).value();
  docs::say("As a Custom shape, tipped over and let go at y = 5, it lands on ", hit.point, ".");
}

}  // namespace

Exercise exercise() {
  const Numbers straight_up{0, 1, 0};
  const Numbers straight_down{0, -1, 0};
  return {6, {straight_up, straight_down}, judge, drop};
}

}  // namespace checker
