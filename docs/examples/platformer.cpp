#include "support/picture.hpp"
#include "support/show.hpp"

using namespace choque;
using namespace docs;

int main() {
  // [level]
  const auto ground = *Compound<2>::from_outline({{0, -2},
                                                  {30, -2},
                                                  {30, 6},
                                                  {29, 6},
                                                  {29, 1},
                                                  {21, 1},
                                                  {21, -1},
                                                  {16, -1},
                                                  {16, 2},
                                                  {11, 2},
                                                  {7, 0},
                                                  {0, 0}});
  const Circle coin{{24, 1.8F}, 0.5F};
  const Capsule<2> hero{{0, 0.4F}, {0, 1.2F}, 0.4F};  // its feet are at its origin

  World<2> world;
  world.add(ground, {}, {.kind = BodyKind::Static}).value();
  const Id coin_id = *world.add(coin, {}, {.kind = BodyKind::Trigger});
  std::vector<Vec<2>> path{{1, 3}};
  const Id hero_id = *world.add(hero, {path[0]});
  // [level]

  // [loop]
  constexpr float tick = 1.0F / 60;
  Vec<2> velocity{5, 0};
  for (int frame = 0; frame < 600; ++frame) {
    velocity.y -= 30 * tick;
    const SlideResult<2> moved = *world.move_and_slide(hero_id, velocity * tick);
    path.push_back(moved.position);
    if (moved.on_floor) velocity.y = 0;

    world.update();
    for (const BodyPair& pair : world.entered()) {
      if (!pair.trigger) continue;
      say("frame ", frame, ": takes the coin");
      world.remove(coin_id).value();
    }

    if (!moved.on_floor || !moved.on_wall) continue;
    const bool can_clear = !world.raycast({moved.position + Vec<2>(0, 2.5F), {1, 0}, 1});
    say("frame ", frame, can_clear ? ": jumps at " : ": stops at ", moved.position);
    if (!can_clear) break;
    velocity.y = 13;
  }
  // [loop]

  Picture picture("The hero's path: a fall, a slope, a pit, a jump, a coin and a wall",
                  {{0, -2}, {30, 6}});
  picture.shape(ground, {colour::first, 1, 0.16});
  picture.shape(coin, {colour::gap, 2, 0.3});
  for (std::size_t frame = 0; frame < path.size(); frame += 24)
    picture.shape(transformed(hero, {path[frame]}), {colour::second, 1, 0.1});
  picture.line(path, {colour::overlap, 2});
  save("platformer.svg", picture.svg());
}
