#include <numbers>

#include "world/course.hpp"

namespace choque::test {
namespace {

constexpr BodyOptions one_way{.kind = BodyKind::Static, .one_way = true};

template <int D, class T>
Capsule<D, T> person() {
  return {vec<D, T>(0, 0.3), vec<D, T>(0, 1.5), T(0.3)};
}

TEST_EACH_SPACE(MovingLevel, OnlyABodyThatWasNearOrTouchesNowPushes) {
  const auto end_after = [](double from, double to, bool teleports) {
    World<D, T> world;
    world.add(block<D, T>(-99, -1, 99, 0)).value();
    const Id gate = *world.add(block<D, T>(-0.1, 0, 0, 3), {vec<D, T>(from, 0)});
    CharacterController<D, T> hero(*world.add(person<D, T>()));
    hero.move(world, vec<D, T>(0, -0.1)).value();
    const Pose<D, T> pose{vec<D, T>(to, 0)};
    (teleports ? world.teleport(gate, pose) : world.set_pose(gate, pose)).value();
    return hero.move(world, vec<D, T>(0, -0.1))->position.x;
  };
  EXPECT_NEAR(end_after(-1, 5, false), 5.3, 1e-4);
  EXPECT_NEAR(end_after(-20, 0.25, false), 0.55, 1e-4);
  EXPECT_EQ(end_after(-20, 20, false), 0);
  EXPECT_EQ(end_after(-1, 5, true), 0);
}

TEST_EACH_SPACE(MovingLevel, AThinGateThatGoesThroughACharacterAtAWallCrushesIt) {
  World<D, T> world;
  world.add(block<D, T>(0.3, -9, 1, 9)).value();
  const Id gate = *world.add(block<D, T>(-0.55, -9, -0.5, 9));
  CharacterController<D, T> hero(*world.add(person<D, T>()));
  hero.move(world, {}).value();
  world.set_position(gate, vec<D, T>(1, 0)).value();
  const CharacterMove<D, T> moved = *hero.move(world, {});
  EXPECT_TRUE(moved.crushed);
  EXPECT_NEAR(moved.position.x, 0, 1e-4);
}

TEST_EACH_SCALAR(MovingLevel, CarriedIsTheFloorsMotionUnlessItWasTeleported) {
  World<3, T> world;
  const Id floor = *world.add(block<3, T>(-9, -1, 9, 0));
  CharacterController<3, T> hero(*world.add(person<3, T>(), {{2, 0, 0}}));
  hero.move(world, {0, -0.125, 0}).value();
  const Pose<3, T> turned{{0, 1, 0},
                          Rotation<3, T>::from_axis_angle({0, 1, 0}, std::numbers::pi_v<T> / 2)};
  world.set_pose(floor, turned).value();
  CharacterMove<3, T> moved = *hero.move(world, {0, -0.125, 0});
  EXPECT_TRUE(near(moved.position, vec<3, T>(0, 1, -2), 100));
  EXPECT_TRUE(near(moved.carried * vec<3, T>(2, 0), vec<3, T>(0, 1, -2), 10));
  world.teleport(floor, {{3, 1, 0}, turned.rotation}).value();
  moved = *hero.move(world, {0, -0.125, 0});
  EXPECT_TRUE(near(moved.position, vec<3, T>(0, 1, -2), 100));
  EXPECT_EQ(moved.carried.position, (Vec<3, T>(0)));
}

TEST_EACH_SCALAR(MovingLevel, ItEndsOnTopOfAReplacedFloorOrIsCrushed) {
  for (const int kind : {0, 1, 2, 3}) {
    const auto ground = [&](double y) -> Shape<3, T> {
      if (kind == 0) return block<3, T>(-9, -9, 9, y);
      if (kind == 1) return terrain<T>(4, [&](double, double) { return y; });
      return *HeightField<T>::create(std::vector(25, static_cast<T>(y)), 5, {1, 1},
                                     {.solid = kind == 3});
    };
    for (const double rise : {0.1, 1.0, 30.0}) {
      for (const bool under_roof : {false, true}) {
        World<3, T> world;
        const Id floor = *world.add(ground(0));
        if (under_roof) world.add(block<3, T>(-9, 2, 9, 3)).value();
        CharacterController<3, T> hero(*world.add(person<3, T>(), {vec<3, T>(2.3, 0, 2.4)}));
        hero.move(world, {0, -0.125, 0}).value();
        world.set_shape(floor, ground(rise)).value();
        const CharacterMove<3, T> moved = *hero.move(world, {0, -0.125, 0});
        SCOPED_TRACE(text(Vec<3, double>(kind, rise, under_roof)));
        EXPECT_EQ(moved.crushed, under_roof && rise > 0.2);
        EXPECT_TRUE(moved.crushed ? moved.position.y < 0.21
                                  : near(moved.position, vec<3, T>(2.3, rise, 2.4), 100));
      }
    }
  }
}

TEST_EACH_SPACE(OneWay, ARampHoldsWhereItRunsThroughAShelf) {
  for_seeds(20, [](Dice& dice) {
    Course<D, T> course(dice);
    course.built = Built::Bodies;
    course.build({{{-2, -1.2}, {12, 5.8}, {12, 6}, {-2, -1}}, slab(2, 3.4, 12, 3.6)}, one_way);
    course.put(0, 0.3);
    for (int frame = 0; frame < course.frames(0.3); ++frame) course.walk(0);
    for (int frame = 0; frame < course.frames(10.0 / 3); ++frame) course.walk(3);
    require_at_most(5, course.at().y, "the ramp's height");
  });
}

TEST_EACH_SPACE(Steps, AKerbThatLeansBackIsClimbedAtFullPaceIfItIsLowEnough) {
  for_seeds(60, [](Dice& dice) {
    Course<D, T> course(dice);
    const double height = dice.pick({0.15, 0.3, 0.5});
    const double lean = height * dice.pick({0.2, 0.6});
    course.build({slab(-5, -1, 9, 0), {{1, 0}, {9, 0}, {9, height}, {1 + lean, height}}});
    course.put(0, 0);
    for (int frame = 0; frame < course.frames(2); ++frame) course.walk(1.5);
    require_near(course.at().y, height < 0.36 ? height : 0, 1e-3, "the height");
    if (height < 0.36) require_near(course.at().x, 3, 0.02, "the way covered");
  });
}

TEST_EACH_SPACE(Controller, PassesWhatItsPredicateRejects) {
  World<D, T> world;
  world.add(block<D, T>(1, -9, 2, 9), {}, {.user_data = 1}).value();
  world.add(block<D, T>(4, -9, 5, 9)).value();
  CharacterController<D, T> hero(*world.add(person<D, T>()), {.accept = [](const BodyHit& body) {
    return body.user_data != 1;
  }});
  EXPECT_NEAR(hero.move(world, vec<D, T>(9, 0))->position.x, 3.7, 1e-4);
}

}  // namespace
}  // namespace choque::test
