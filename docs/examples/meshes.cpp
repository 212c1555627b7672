#include "support/show.hpp"

using namespace choque;
using docs::say;

int main() {
  // [corner]
  const Mesh<> room = *Mesh<>::create(  // a floor, and a wall at x = 4
      {{-4, 0, -4}, {-4, 0, 4}, {4, 0, 4}, {4, 0, -4}, {4, 9, 4}, {4, 9, -4}},
      {0, 1, 2, 0, 2, 3, 3, 2, 4, 3, 4, 5});
  const Box<3> crate{{3.25F, 0.875F, 3}, {1, 1, 1}};

  std::vector<Manifold<3>> all;
  merged_manifolds(room, crate, all);
  for (const auto& each : all)
    say(each.normal, " by ", each.depth, ", ", each.points.size(), " points");
  say("push out by ", *push_out(room, crate));

  // A bounce starts a little way back along the ray, which is known to be free. Lifting it along
  // the normal instead could cross the next wall of a sharp corner.
  Ray<3> ray{{0, 2, 0}, {1, -1, 0}};
  while (const auto hit = raycast(room, ray)) {
    say("bounce at ", hit->point);
    const float lift = 1e-5F * (glm::length(ray.origin) + glm::length(hit->point));
    const float t = std::max(hit->t + lift / glm::dot(ray.direction, hit->normal), 0.0F);
    ray = {ray.origin + ray.direction * t, glm::reflect(ray.direction, hit->normal)};
  }
  // [corner]
}
