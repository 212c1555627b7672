#include "support/show.hpp"

using namespace choque;
using docs::say;

int main() {
  // [custom]
  // An ellipsoid is a stretched ball, and so is its support.
  const Vec<3> radii(2, 1, 1);
  const Custom<3> egg = *Custom<3>::create(
      [radii](const Vec<3>& direction) { return radii * glm::normalize(radii * direction); });

  // A rounded box is a box with a radius.
  const Vec<3> half(0.75F);
  const Custom<3> die = *Custom<3>::create(
      [half](const Vec<3>& direction) { return half * glm::sign(direction); }, 0.25F);

  const Aabb<3> floor{{-5, -2, -5}, {5, -0.9F, 5}};
  say("egg: ", collide(floor, egg), ", on ", manifold(floor, egg)->points.size(), " point");
  say("die: ", collide(floor, die), ", on ", manifold(floor, die)->points.size(), " points");
  say("a ray meets the egg at ", raycast(egg, {{-9, 0, 0}, {1, 0, 0}})->point);
  // [custom]
}
