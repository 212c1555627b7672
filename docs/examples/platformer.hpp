#pragma once

#include <algorithm>
#include <choque/choque.hpp>
#include <vector>

/// A slope, a pit, three stairs, and a shaft for a lift.
inline choque::Compound<2> platformer_ground() {
  using namespace choque;
  const std::vector<float> tops{0,  0,    3,  0,    7,  2,    9,    2,  9,    -1, 13,
                                -1, 13,   1,  15,   1,  15,   1.3F, 16, 1.3F, 16, 1.6F,
                                17, 1.6F, 17, 1.9F, 19, 1.9F, 19,   -1, 22,   -1, 22,
                                5,  29,   5,  29,   10, 30,   10,   30, -2,   0,  -2};
  std::vector<Vec<2>> outline;
  for (std::size_t i = 0; i < tops.size(); i += 2) outline.emplace_back(tops[i], tops[i + 1]);
  return *Compound<2>::from_outline(outline);
}

/// A level and its hero, one frame at a time.
struct Platformer {
  // [level]
  choque::Compound<2> ground = platformer_ground();
  choque::Aabb<2> lift{{19, 1.6F}, {22, 1.9F}};
  choque::Aabb<2> shelf{{26, 7}, {29, 7.2F}};
  choque::Circle coin{{28.2F, 8.6F}, 0.4F};
  choque::Capsule<2> figure{{0, 0.4F}, {0, 1.2F}, 0.4F};  // its feet are at its origin
  choque::Vec<2> start{1, 3};

  using Kind = choque::BodyKind;
  choque::World<2> world;
  choque::Id ground_id = *world.add(ground, {}, {.kind = Kind::Static});
  choque::Id lift_id = *world.add(lift, {}, {.kind = Kind::Static});
  choque::Id shelf_id = *world.add(shelf, {}, {.kind = Kind::Static, .one_way = true});
  choque::Id coin_id = *world.add(coin, {}, {.kind = Kind::Trigger});
  choque::CharacterController<2> hero{*world.add(figure, {start})};
  // [level]

  choque::CharacterMove<2> moved{{start}};
  float lifted = 0;

  [[nodiscard]] bool stands_on(choque::Id body) const {
    return moved.floor && moved.floor->id == body;
  }
  [[nodiscard]] bool has_coin() const { return !world.contains(coin_id); }

  /// `run` is -1 for left, 0, or 1 for right.
  // [step]
  void step(float run, bool jump) {
    constexpr float tick = 1.0F / 60;
    lifted = std::clamp(lifted + (stands_on(lift_id) ? 3.0F : -3.0F) * tick, 0.0F, 3.1F);
    world.set_position(lift_id, {0, lifted}).value();

    const float rising = jump && moved.on_floor ? 13 : moved.remaining.y / tick - 30 * tick;
    moved = *hero.move(world, choque::Vec<2>(5 * run, rising) * tick);
    if (moved.position.y < -10) world.set_position(hero.id(), start).value();

    world.update();
    if (std::ranges::any_of(world.entered(), &choque::BodyPair::trigger))
      world.remove(coin_id).value();
  }
  // [step]
};
