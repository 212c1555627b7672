#include "support/show.hpp"

using namespace choque;
using docs::say;

int main() {
  // [boxes]
  const std::vector<Aabb<2>> boxes{{{0, 0}, {2, 2}}, {{5, 0}, {6, 2}}, {{1, 1}, {5, 3}}};
  PairFinder<2> finder;  // keep it between frames
  for (const auto [a, b] : *finder.find_pairs(boxes)) say("boxes ", a, " and ", b, " overlap");

  const Bvh<2> tree = *Bvh<2>::create(boxes);
  say("the ray meets box ", tree.raycast({{9, 0.5F}, {-1, 0}})->index);
  // [boxes]

  // [world]
  World<2> world;
  world.add(Aabb<2>{{-9, -1}, {9, 0}}, {}, {.kind = BodyKind::Static}).value();
  world.add(Circle{{3, 1}, 0.5F}, {}, {.kind = BodyKind::Trigger, .user_data = 42}).value();
  const Id player = *world.add(Capsule<2>{{0, 0.5F}, {0, 1.5F}, 0.5F}, {{0, 1}});

  for (int frame = 0; frame < 4; ++frame) {
    const SlideResult<2> moved = *world.move_and_slide(player, {1.5F, -0.75F});
    say("at ", moved.position, ", on the floor: ", moved.on_floor);
    world.update();
    for (const BodyPair& pair : world.entered()) {
      if (pair.trigger) say("  entered trigger ", pair.user_data_a);
    }
    for (const BodyPair& pair : world.exited()) {
      if (pair.trigger) say("  left trigger ", pair.user_data_a);
    }
  }
  say("ground below: ", world.raycast({{6, 1}, {0, -1}}, {.ignore = player})->t);
  // [world]
}
