#include "support/show.hpp"

using namespace choque;
using docs::say;

int main() {
  // [pairs]
  const Aabb<3> floor{{-5, -1, -5}, {5, 0, 5}};
  const Capsule<3> log{{-1, 0.4F, 0}, {1, 0.4F, 0}, 0.5F};
  const Sphere<3> ball{{0, 4, 0}, 1};

  say("overlaps: ", overlaps(floor, log), ", penetrates: ", penetrates(floor, log));
  if (const auto contact = manifold(floor, log)) {
    say("normal ", contact->normal, ", depth ", contact->depth);
    for (const auto& point : contact->points) say("  point ", point.id, " at ", point.position);
  }

  const Separation<3> gap = distance(ball, log);
  say("distance ", gap.distance, " from ", gap.point_a, " to ", gap.point_b);
  say("contains: ", contains(ball, {0, 5, 0}), ", closest: ", closest_point(floor, {7, 2, 1}));

  if (const auto hit = raycast(ball, {{-9, 4, 0}, {2, 0, 0}})) {
    say("ray: t ", hit->t, " at ", hit->point, ", normal ", hit->normal);
  }
  if (const auto hit = sweep(ball, {0, -100, 0}, floor)) {
    say("sweep: t ", hit->t, " at ", hit->point, ", normal ", hit->normal);
  }
  // [pairs]
}
