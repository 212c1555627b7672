#include "support/picture.hpp"
#include "support/show.hpp"

using namespace choque;
using namespace docs;

namespace {

/// A slope, a pit, three stairs, and a shaft for a lift.
Compound<2> ground() {
  const std::vector<float> tops{0,  0,    3,  0,    7,  2,    9,    2,  9,    -1, 13,
                                -1, 13,   1,  15,   1,  15,   1.3F, 16, 1.3F, 16, 1.6F,
                                17, 1.6F, 17, 1.9F, 19, 1.9F, 19,   -1, 22,   -1, 22,
                                5,  29,   5,  29,   10, 30,   10,   30, -2,   0,  -2};
  std::vector<Vec<2>> outline;
  for (std::size_t i = 0; i < tops.size(); i += 2) outline.emplace_back(tops[i], tops[i + 1]);
  return *Compound<2>::from_outline(outline);
}

}  // namespace

int main() {
  // [level]
  const Aabb<2> lift{{19, 1.6F}, {22, 1.9F}};
  const Aabb<2> shelf{{26, 7}, {29, 7.2F}};
  const Circle coin{{28.2F, 8.6F}, 0.4F};
  const Capsule<2> figure{{0, 0.4F}, {0, 1.2F}, 0.4F};  // its feet are at its origin

  World<2> world;
  world.add(ground(), {}, {.kind = BodyKind::Static}).value();
  const Id lift_id = *world.add(lift, {}, {.kind = BodyKind::Static});
  const Id shelf_id = *world.add(shelf, {}, {.kind = BodyKind::Static, .one_way = true});
  const Id coin_id = *world.add(coin, {}, {.kind = BodyKind::Trigger});
  std::vector<Vec<2>> path{{1, 3}};
  CharacterController<2> hero(*world.add(figure, {path[0]}));
  // [level]

  // [loop]
  constexpr float tick = 1.0F / 60;
  float rising = 0;
  float lifted = 0;
  for (int frame = 0; frame < 900; ++frame) {
    rising -= 30 * tick;
    const CharacterMove<2> moved = *hero.move(world, Vec<2>(5, rising) * tick);
    path.push_back(moved.position);
    rising = moved.remaining.y / tick;

    world.update();
    for (const BodyPair& pair : world.entered()) {
      if (!pair.trigger) continue;
      say("frame ", frame, ": takes the coin");
      world.remove(coin_id).value();
    }

    if (!moved.floor || !moved.on_wall) continue;
    if (moved.floor->id == lift_id) {
      if (lifted == 0) say("frame ", frame, ": rides the lift from ", moved.position);
      world.set_position(lift_id, {0, lifted += 3 * tick}).value();
    } else if (moved.floor->id == shelf_id) {
      say("frame ", frame, ": stops on the shelf at ", moved.position);
      break;
    } else {
      say("frame ", frame, ": jumps at ", moved.position);
      rising = 13;
    }
  }
  // [loop]

  Picture picture("The hero's path: a slope, a pit, stairs, a lift and a one-way shelf",
                  {{0, -2}, {30, 10}});
  picture.shape(ground(), {colour::first, 1, 0.16});
  for (const Aabb<2>& platform : {lift, shelf}) picture.shape(platform, {colour::first, 2, 0.4});
  picture.shape(coin, {colour::gap, 2, 0.3});
  for (std::size_t frame = 0; frame < path.size(); frame += 24)
    picture.shape(transformed(figure, {path[frame]}), {colour::second, 1, 0.1});
  picture.line(path, {colour::overlap, 2});
  save("platformer.svg", picture.svg());
}
