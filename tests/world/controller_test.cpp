#include <thread>

#include "world/course.hpp"

namespace choque::test {
namespace {

/// From x = 0, eight steps up, a landing, and the same down again.
std::vector<Outline> stairs(double rise, double tread) {
  std::vector<Outline> all{slab(-20, -1, 30, 0)};
  for (int i = 0; i < 8; ++i)
    all.push_back(slab(i * tread, i * rise, (16 - i) * tread + 1, (i + 1) * rise));
  return all;
}

TEST_EACH_SPACE(Controller, WalksOverStairsAndLipsAtFullPace) {
  for_seeds(60, [](Dice& dice) {
    Course<D, T> course(dice);
    const double rise = dice.pick({0.0001, 0.02, 0.18, 0.35});
    const double tread = dice.pick({0.3, 0.7});
    course.build(stairs(std::max(rise, 2 * course.error()), tread));
    course.put(-1, 0);
    const double speed = dice.pick({1.5, 4.0});
    const double aside = dice.pick({0.0, 0.3});
    double highest = 0;
    while (course.at().x < 16 * tread + 2.5) {
      const double before = course.at().x;
      const CharacterMove<D, T> moved = course.walk(speed, -0.2, aside);
      require(moved.on_floor && moved.floor && !moved.on_wall, "it stays on the floor");
      // Where a round foot leaves an edge, the normal is off by the root of a rounding.
      require_near(course.at().x - before, speed * course.tick, std::max(course.error(), 1e-6),
                   "the stride");
      highest = std::max(highest, course.at().y);
    }
    require_near(highest, 8 * rise, 17 * course.error(), "the top");
    require_near(course.at().y, 0, course.error(), "the bottom");
  });
}

TEST_EACH_SPACE(Controller, NeverClimbsAWallOrASteepSlope) {
  for_seeds(60, [](Dice& dice) {
    Course<D, T> course(dice);
    const double run = 3 / tan_of(dice.pick({47.0, 60.0, 85.0}));
    const std::vector<std::vector<Outline>> barriers{
        {slab(0, 0, 5, 0.38)},
        {slab(0, 0, 5, 0.25), slab(0, 0.25, 5, 0.5), slab(0, 0.5, 5, 3)},
        {slope({0, 0}, {run / 16, 3.0 / 16}), slope({run / 16, 3.0 / 16}, {run, 3})}};
    std::vector<Outline> level = barriers[dice.below(3)];
    level.push_back(slab(-20, -1, 0, 0));
    course.build(level);
    course.put(-1, 0);
    const double speed = dice.pick({1.0, 9.0});
    for (int frame = 0; frame < course.frames(1); ++frame) course.walk(speed, -0.2, 0.5);
    const CharacterMove<D, T> moved = course.walk(speed, -0.2, 0.5);
    require(moved.on_floor && moved.on_wall, "it stands at the wall");
    require_near(course.at().y, 0, course.error(), "the height");
    require_near(moved.remaining.x, 0, 100 * course.error(), "what is left across the wall");
    if constexpr (D == 3)
      require_near(course.at().z, 0.5 * (1 + course.tick), 30 * course.error(),
                   "the way along the wall");
  });
}

TEST_EACH_SPACE(Controller, KeepsItsPaceAndItsContactOnRamps) {
  for_seeds(60, [](Dice& dice) {
    Course<D, T> course(dice);
    const double height = 4 * tan_of(dice.pick({10.0, 30.0, 44.0}));
    const double width = dice.pick({10.0, 10'000.0});
    course.build(
        {slab(-width, -1, width, 0), slope({0, 0}, {4, height}), slope({4, height}, {8, 0})});
    course.put(-1, 0);
    const double fall = dice.pick({0.0, -0.2, -9.0});
    while (course.at().x < 9) {
      const double before = course.at().x;
      require(course.walk(4, fall, 0.1).on_floor, "it stays on the floor");
      require_near(course.at().x - before, 4 * course.tick, course.error(), "the stride");
      course.world.update();
      require(!course.world.contacts().empty(), "it touches the floor");
    }
  });
}

TEST_EACH_SPACE(Controller, ClimbsUnderAnyUp) {
  for_seeds(30, [](Dice& dice) {
    const Pose<D, T> frame{dice.point<D, T>(-9, 9), dice.rotation<D, T>()};
    World<D, T> world;
    for (const Aabb<D, T>& each : {block<D, T>(-9, -1, 9, 0), block<D, T>(1, 0, 2, 0.1)})
      world.add(each, frame).value();
    const auto figure = dice.pick<Shape<D, T>>({cube<D, T>(0, 0.5, 0.5), ball<D, T>(0, 0.5, 0.5)});
    CharacterController<D, T> hero(*world.add(figure, frame),
                                   {.up = frame.rotation * vec<D, T>(0, 1)});
    for (int step = 0; step < 40; ++step)
      require(hero.move(world, frame.rotation * vec<D, T>(0.1, 0))->on_floor,
              "it stays on the floor");
    require_at_most(glm::distance(world.pose(hero.id())->position, frame * vec<D, T>(4, 0)),
                    20 * accuracy<T>, "the error");
  });
}

TEST_EACH_SPACE(Controller, DoesNotSnapInAJumpOrDownACliff) {
  for_seeds(30, [](Dice& dice) {
    Course<D, T> course(dice);
    course.build({slab(-9, -2, 0, 0), slab(0, -2, 9, -0.7)});
    course.put(-1, 0);
    require(
        course.walk(0).on_floor && !course.walk(0, 1).on_floor && !course.walk(0, -0.5).on_floor,
        "a jump leaves the floor");
    course.walk(0);
    while (course.walk(3, 0).on_floor)
      require_at_most(course.at().x, 0.3 + course.error(), "the overhang");
    require(course.at().y > -0.31, "it is left to fall");
  });
}

TEST_EACH_SPACE(Controller, FitsThroughExactGaps) {
  for_seeds(40, [](Dice& dice) {
    Course<D, T> course(dice);
    std::vector<Outline> level{slab(-9, -1, 0, 0), slab(6, -1, 20, 0), slab(8, 0, 9, 0.1),
                               slab(8, 1.95, 9, 3)};
    for (int x = 0; x < 6; ++x)
      level.insert(level.end(), {slab(x, -1, x + 1, 0), slab(x, 1.8, x + 1, 3)});
    course.build(level);
    for (int x = 0; x < 6 && D == 3; ++x) {
      for (const double side : {-1, 1}) {
        const Aabb<D, T> wall = bounds(
            Capsule<D, T>{course.to_world(x, 0, 0.3 * side), course.to_world(x + 1, 2, side), 0});
        course.world.add(wall, {}, {.kind = BodyKind::Static}).value();
      }
    }
    course.put(-1, 0);
    for (int frame = 0; frame < course.frames(3); ++frame)
      require(!course.walk(4).crushed, "there is room");
    require_near(course.at().x, 11, 100 * course.error(),
                 "the way through a corridor, and over a sill under a lintel");
  });
}

TEST_EACH_SPACE(Controller, RidesALiftAndIsPushedByAWall) {
  for_seeds(40, [](Dice& dice) {
    Course<D, T> course(dice);
    const Id lift = course.build({slab(-2, -0.2, 2, 0)}, {.one_way = dice.one_in(3)});
    course.put(0, 0);
    course.walk(0);
    const Spot2 velocity{dice.pick({0.0, 3.0}), dice.pick({-20.0, 0.0, 20.0})};
    const double drift = 30 * course.error();
    for (int frame = 1; frame <= 20; ++frame) {
      const Spot2 gone = velocity * (frame * course.tick);
      course.world.set_position(lift, course.to_motion(gone.x, gone.y)).value();
      require(course.walk(0).floor.value().id == lift, "it stays on the lift");
      require_at_most(glm::distance(Spot2(course.at()), gone), drift, "its drift on the lift");
    }
    const Spot2 here = course.at();
    const Id wall = course.build({slab(here.x - 0.5, here.y, here.x - 0.3, here.y + 3)}, {});
    for (int frame = 1; frame <= 20; ++frame) {
      course.world.set_position(wall, course.to_motion(0.05 * frame, 0)).value();
      require(!course.walk(0).crushed, "there is room");
    }
    require_at_most(glm::distance(Spot2(course.at()), here + Spot2(1, 0)), drift,
                    "its distance from the wall");
  });
}

TEST_EACH_SCALAR(Controller, RidesATurntableWhenItPlans) {
  World<3, T> world;
  const Id table = *world.add(block<3, T>(-5, -1, 5, 0), {}, {.user_data = 7});
  const Id id = *world.add(ball<3, T>(0, 0.5, 0.5), {{3, 0, 0}});
  CharacterController<3, T> hero(id);
  for (int frame = 0; frame <= 50; ++frame) {
    world
        .set_pose(table, {{},
                          Rotation<3, T>::from_axis_angle(
                              {0, 1, 0}, std::numbers::pi_v<T> * static_cast<T>(frame) / 100)})
        .value();
    const Vec<3, T> before = world.pose(id)->position;
    hero.plan(world, {1, 1, 1}).value();
    const CharacterMove<3, T> plan = *hero.plan(world, {0, -1, 0});
    ASSERT_EQ(world.pose(id)->position, before);
    ASSERT_EQ(plan.floor.value().user_data, 7U);
    ASSERT_TRUE(near(plan.floor->point, plan.position, 10));
    world.set_position(id, plan.position).value();
  }
  EXPECT_TRUE(near(world.pose(id)->position, {0, 0, -3}, 10));
}

TEST_EACH_SPACE(Controller, StaysOnItsSideOfACrusher) {
  for_seeds(60, [](Dice& dice) {
    Course<D, T> course(dice);
    course.build({slab(-9, -0.1, 0, 0), slab(0, -0.1, 9, 0)});
    const Id press = course.build({slab(-5, 2, 5, 2 + dice.pick({0.1, 3.0}))}, {});
    course.put(dice.pick({0.0, 1.0}), 0);
    const Vec<D, double> start = course.at();
    const bool controlled = dice.one_in(2);
    for (int frame = -49; frame < 50; ++frame) {
      const double drop = 0.04 * (49 - std::abs(frame)) + 0.002;
      course.world.set_position(press, course.to_motion(0, -drop)).value();
      require((controlled ? course.walk(0).crushed : course.slide(0, -1).crushed) == (drop > 0.2),
              "crushed while there is no room");
      require_at_most(glm::distance(course.at(), start), course.error(), "how far it is moved");
    }
  });
}

TEST_EACH_SPACE(Controller, GoesUpThroughOneWayFloorsAndDropsBack) {
  for_seeds(60, [](Dice& dice) {
    Course<D, T> course(dice);
    course.build({slab(-9, -1, 9, 0)});
    const std::vector<Outline> shelf{slab(-3, 0.9, 0, 1), slab(0, 0.9, 3, 1)};
    course.build(shelf, {.kind = BodyKind::Static, .one_way = true});
    course.put(-0.5, 0);
    while (course.at().y < 1.2) {
      const double y = course.at().y;
      require(!course.walk(1, 4).on_floor, "it is in the air");
      require_near(course.at().y - y, 4 * course.tick, course.error(), "the rise");
    }
    for (int frame = 0; frame < course.frames(0.5); ++frame) course.walk(1);
    require_near(course.at().y, 1, course.error(), "the height on the shelf");
    course.hero.drop_through();
    for (int frame = 0; frame < course.frames(1.2); ++frame) course.walk(-1);
    require_near(course.at().y, 0, course.error(), "the height after the drop");
  });
}

TEST_EACH_SCALAR(Controller, PassesAOneSidedMeshFromBehind) {
  for (const Shape<3, T>& shape :
       std::vector<Shape<3, T>>{cube<3, T>(0, 0.5, 0.5), ball<3, T>(0, 0.5, 0.5)}) {
    World<3, T> world;
    world
        .add(*Mesh<T>::create({{-4, 0, -4}, {-4, 0, 4}, {4, 0, 4}, {4, 0, -4}}, {0, 1, 2, 0, 2, 3},
                              {.one_sided = true}))
        .value();
    CharacterController<3, T> hero(*world.add(shape, {{0, -2, 0}}));
    for (int frame = 1; frame <= 20; ++frame)
      ASSERT_NEAR(hero.move(world, {0, 0.125, 0})->position.y, -2 + frame * 0.125, accuracy<T>);
    EXPECT_TRUE(near(hero.move(world, {0.5, -3, 0})->position, {0.5, 0, 0}));
    hero.drop_through();
    EXPECT_TRUE(near(hero.move(world, {0, -0.25, 0})->position, {0.5, -0.25, 0}));
    EXPECT_TRUE(near(hero.move(world, {-1, -0.125, 0})->position, {-0.5, -0.375, 0}));
  }
}

TEST_EACH_SPACE(Controller, StandsUpOnlyWhereThereIsRoom) {
  for_seeds(30, [](Dice& dice) {
    Course<D, T> course(dice);
    course.build({slab(-9, -1, 9, 0), slab(0, 1, 3, 1.05)});
    course.put(-1, 0);
    course.hero.set_shape(course.world, course.figure(0.9)).value();
    while (course.at().x < 4) {
      course.walk(4);
      const double inside = std::min(course.at().x + 0.3, 3.3 - course.at().x);
      if (std::abs(inside) < course.error()) continue;
      const Result<void> stood = course.hero.set_shape(course.world, course.figure(1.8));
      require(inside > 0 ? static_cast<bool>(refused(stood, ErrorCode::NoRoom, "no room"))
                         : stood.has_value(),
              "the room to stand");
      course.hero.set_shape(course.world, course.figure(0.9)).value();
    }
    course.hero.set_shape(course.world, shifted(course.figure(1.8), course.to_motion(0, -0.5)))
        .value();
    require_near(course.at().y, 0.5, course.error(), "the lift out of the floor");
  });
}

TEST_EACH_SPACE(Controller, SaysWhatItHitAndWhyItRefuses) {
  World<D, T> world;
  world.add(block<D, T>(-9, -1, 9, 0)).value();
  const Id crates =
      *world.add(*Compound<D, T>::create({block<D, T>(5, 0, 6, 2), block<D, T>(2, 0, 3, 2)}));
  CharacterController<D, T> hero(*world.add(ball<D, T>(0, 0.5, 0.5)));
  const CharacterMove<D, T> moved = *hero.move(world, vec<D, T>(4, -1, 1));
  ASSERT_EQ(moved.hits.size(), 2U);
  EXPECT_TRUE(moved.hits[1].id == crates && moved.hits[1].part == 1);
  EXPECT_TRUE(near(moved.hits[1].point, vec<D, T>(2, 0.5, 0.375), 4));
  EXPECT_TRUE(near(moved.hits[1].normal, vec<D, T>(-1, 0)));
  EXPECT_TRUE(near(moved.remaining, vec<D, T>(0, 0, 1)));

  EXPECT_TRUE(
      refused(hero.move(world, vec<D, T>(not_a_number<T>, 0)), ErrorCode::NotFinite, "motion"));
  hero.options().step_height = -1;
  EXPECT_TRUE(refused(hero.move(world, vec<D, T>(-1, 0)), ErrorCode::InvalidOption, "step_height"));
  hero.options() = {.max_slope = 45};
  EXPECT_TRUE(refused(hero.move(world, vec<D, T>(-1, 0)), ErrorCode::InvalidOption, "max_slope"));
  EXPECT_EQ(world.pose(hero.id())->position, moved.position);
  world.remove(hero.id()).value();
  EXPECT_TRUE(refused(hero.plan(world, {}), ErrorCode::StaleId, "stale"));
}

TEST(Threads, ControllersPlanOnOneWorld) {
  Dice dice(1);
  Course<3, float> course(dice);
  course.build(stairs(0.2, 0.3));
  course.put(-0.4, 0);
  const auto plan = [&] {
    return CharacterController<3>(course.hero)
        .plan(course.world, course.to_motion(0.3, -0.1))
        ->position;
  };
  Vec<3> other(0);
  std::thread helper([&] { other = plan(); });
  const Vec<3> own = plan();
  helper.join();
  EXPECT_EQ(own, other);
  EXPECT_EQ(own, course.hero.move(course.world, course.to_motion(0.3, -0.1))->position);
}

}  // namespace
}  // namespace choque::test
