#include <numbers>

#include "support/testing.hpp"

namespace choque::test {
namespace {

/// A character that is 1 wide and 2 high, whose position is at its feet.
template <int D, class T>
struct Level {
  Level(const Shape<D, T>& character, double x, double y)
      : id(*world.add(character, {vec<D, T>(x, y)})) {}

  void build(const Shape<D, T>& shape) { world.add(shape, {}, {.kind = BodyKind::Static}).value(); }
  SlideResult<D, T> move(double x, double y, double z = 0) {
    return *world.move_and_slide(id, vec<D, T>(x, y, z));
  }

  World<D, T> world;
  Id id;
};

template <int D, class T>
void for_each_character(double x, double y, const std::invocable<Level<D, T>&> auto& test) {
  const Box<D, T> box{vec<D, T>(0, 1), vec<D, T>(0.5, 1, 0.5)};
  for (const Shape<D, T>& character :
       std::vector<Shape<D, T>>{bounds(box), hull_of(box),
                                Capsule<D, T>{vec<D, T>(0, 0.5), vec<D, T>(0, 1.5), T(0.5)}}) {
    SCOPED_TRACE(static_cast<int>(character.kind()));
    Level<D, T> level(character, x, y);
    test(level);
  }
}

/// Its top passes through the origin and rises with x.
template <int D, class T>
Box<D, T> ramp(double degrees) {
  return transformed(block<D, T>(-30, -5, 30, 0),
                     {vec<D, T>(0, 0), turn<D, T>(degrees * std::numbers::pi / 180)});
}

TEST_EACH_SPACE(Slide, ReportsFloorWallAndCeiling) {
  for_each_character<D, T>(0, 1, [](Level<D, T>& level) {
    level.build(block<D, T>(-9, -1, 9, 0));
    level.build(block<D, T>(3, 0, 4, 9));
    level.build(block<D, T>(-9, 5, 9, 6));
    level.world.add(block<D, T>(1, 0, 2, 9), {}, {.kind = BodyKind::Trigger}).value();
    const SlideResult<D, T> landed = level.move(1, -3);
    EXPECT_TRUE(near(landed.position, vec<D, T>(1, 0), 10));
    EXPECT_TRUE(landed.on_floor && !landed.on_wall && !landed.on_ceiling);
    const SlideResult<D, T> cornered = level.move(9, -1, 2);
    EXPECT_TRUE(near(cornered.position, vec<D, T>(2.5, 0, 2), 10));
    EXPECT_TRUE(cornered.on_floor && cornered.on_wall &&
                near(cornered.wall_normal, vec<D, T>(-1, 0), 10));
    const SlideResult<D, T> bumped = level.move(-1, 9);
    EXPECT_TRUE(near(bumped.position, vec<D, T>(1.5, 3, 2), 10));
    EXPECT_TRUE(bumped.on_ceiling && !bumped.on_floor && !bumped.on_wall);
  });
}

TEST_EACH_SPACE(Slide, CrossesSeparateTilesWithoutCatching) {
  for (const double start : {0.0, 1000.0}) {
    for (const double step : {0.1, 0.25, 1.37}) {
      for_each_character<D, T>(start + 1, start + 0.3, [&](Level<D, T>& level) {
        for (int i = 0; i < 100; ++i)
          level.build(block<D, T>(start + i * 0.7, start - 1, start + (i + 1) * 0.7, start + 0.3));
        for (int frame = 1; frame <= 45; ++frame) {
          const SlideResult<D, T> result = level.move(step, -0.2);
          ASSERT_TRUE(result.on_floor && !result.on_wall) << frame;
          ASSERT_TRUE(
              near(result.position, vec<D, T>(start + 1 + frame * step, start + 0.3), 50 + start))
              << frame;
        }
      });
    }
  }
}

TEST_EACH_SCALAR(Slide, CrossesAMeshWithoutCatching) {
  for_each_character<3, T>(1, 0, [](Level<3, T>& level) {
    level.build(shifted(terrain<T>(20, [](double, double) { return 0; }), {0, 0, -2}));
    for (int frame = 1; frame <= 60; ++frame) {
      const SlideResult<3, T> result = level.move(0.25, -0.2, 0.1);
      ASSERT_TRUE(result.on_floor && !result.on_wall) << frame;
      ASSERT_TRUE(near(result.position, vec<3, T>(1 + frame * 0.25, 0, frame * 0.1), 50)) << frame;
    }
  });
}

/// Gentle bumps around y = 0, from x = 0 to 30.
template <int D, class T>
Shape<D, T> bumps(Dice& dice) {
  if constexpr (D == 3) {
    return shifted(terrain<T>(30, [&](double, double) { return dice.uniform(-0.15, 0.15); }),
                   {0, 0, -15});
  } else {
    std::vector<Vec<2, T>> outline{{30, -3}, {0, -3}};
    for (int x = 0; x <= 30; ++x) outline.push_back(vec<2, T>(x, dice.uniform(-0.15, 0.15)));
    return *Compound<2, T>::from_outline(outline);
  }
}

TEST_EACH_SPACE(Slide, CrossesBumpsWithoutSinkingOrSticking) {
  for_seeds(20, [](Dice& dice) {
    for_each_character<D, T>(2, 0.5, [&](Level<D, T>& level) {
      level.build(bumps<D, T>(dice));
      Vec<D, T> before = level.move(0, -1).position;
      for (int frame = 0; frame < 100; ++frame) {
        const SlideResult<D, T> result = level.move(0.2, -0.1, 0.05);
        require(!result.on_wall && !result.on_ceiling, "bumps are floors");
        // Sliding up the steepest bump carries it 0.06 over the top.
        require_near(result.position.y, 0, 0.15 + 0.06, "the height");
        require_near(result.position.x - before.x, 0.2, 0.1, "the step");
        before = result.position;
      }
    });
  });
}

TEST_EACH_SCALAR(Slide, InAJaggedCaveNothingJumpsAndNoContactLooksDeep) {
  for_seeds(150, [](Dice& dice) {
    std::vector<Vec<2, T>> wall(16);
    for (std::size_t i = 0; i < wall.size(); ++i)
      wall[i] = turn<2, T>(static_cast<double>(i) * std::numbers::pi / 8) *
                vec<2, T>(dice.uniform(2, 5), 0);
    const auto cave = *Compound<2, T>::from_outline({{-9, -9}, {9, -9}, {9, 9}, {-9, 9}}, {wall});
    const Box<2, T> crate{{0, 0}, dice.point<2, T>(0.2, 0.6), dice.rotation<2, T>()};
    Level<2, T> level(crate, 0, 0);
    level.build(cave);
    Vec<2, T> at(0);
    Vec<2, T> motion(0);
    for (int frame = 0; frame < 150; ++frame) {
      if (frame % 25 == 0) motion = dice.direction<2, T>() * T(0.4);
      const Vec<2, T> before = std::exchange(at, level.move(motion.x, motion.y).position);
      require_at_most(glm::distance(at, before), 0.401, "the step");
      const T sunk = dice.pick({T(1e-4), T(0.01), T(0.05)});
      const auto contact = collide(shifted(crate, at + dice.direction<2, T>() * sunk), cave);
      require_at_most(contact ? contact->depth : 0, 4 * sunk + 1e-4, "the depth");
    }
  });
}

TEST_EACH_SPACE(Slide, ComesToRestInAWedge) {
  for (const double degrees : {50, 60, 80}) {
    for_each_character<D, T>(0.1, 6, [&](Level<D, T>& level) {
      level.build(ramp<D, T>(degrees));
      level.build(ramp<D, T>(-degrees));
      for (int frame = 0; frame < 40; ++frame) level.move(0.05, -1);
      const Vec<D, T> rest = level.move(0.05, -1).position;
      for (int frame = 0; frame < 20; ++frame)
        ASSERT_TRUE(near(level.move(0.05, -1).position, rest, 10)) << degrees;
      EXPECT_TRUE(level.move(0, -1).on_floor && level.move(0, 0).on_floor);
      EXPECT_NEAR(rest.x, 0, 100 * accuracy<T>);
    });
  }
}

TEST_EACH_SPACE(Slide, StandsOnGentleSlopesAndSlipsDownSteepOnes) {
  for (const double degrees : {30, 45, 60}) {
    for_each_character<D, T>(0, 2, [&](Level<D, T>& level) {
      level.build(ramp<D, T>(degrees));
      const SlideResult<D, T> result = level.move(0, -5);
      EXPECT_EQ(result.on_floor, degrees <= 45);
      EXPECT_EQ(result.position.x < -0.1, degrees > 45);
    });
  }
}

TEST_EACH_SPACE(Slide, WalksUpFloorsButNotWalls) {
  for (const double degrees : {30, 60}) {
    for_each_character<D, T>(-2, 0, [&](Level<D, T>& level) {
      level.build(block<D, T>(-9, -1, 9, 0));
      level.build(ramp<D, T>(degrees));
      for (int frame = 0; frame < 30; ++frame) level.move(0.2, -0.02);
      EXPECT_EQ(level.move(0, 0).position.y > 0.01, degrees < 45);
    });
  }
}

TEST_EACH_SPACE(Slide, LeavesAnOverlapFirst) {
  for_each_character<D, T>(2.75, -0.25, [](Level<D, T>& level) {
    for (int x = -4; x < 4; ++x) level.build(block<D, T>(x, -1, x + 1, 0));
    level.build(block<D, T>(3, 0, 9, 9));
    EXPECT_TRUE(near(level.move(0, 0).position, vec<D, T>(2.5, 0), 100));
  });
}

TEST_EACH_SPACE(Slide, LeavesASeamThatItIsSunkIn) {
  for_each_character<D, T>(0, -0.8, [](Level<D, T>& level) {
    for (int x = -4; x < 4; ++x) level.build(block<D, T>(x, -3, x + 1, 0));
    EXPECT_TRUE(near(level.move(0, 0).position, vec<D, T>(0, 0), 10));
  });
}

TEST_EACH_SPACE(Slide, SqueezedItStaysAndCanWalkOut) {
  for_each_character<D, T>(0, 0, [](Level<D, T>& level) {
    level.build(block<D, T>(-9, -0.5, 9, 0));
    for (int x = -2; x < 2; ++x) level.build(block<D, T>(x, 1.998, x + 1, 8));
    const SlideResult<D, T> held = level.move(0, -0.01);
    EXPECT_TRUE(held.crushed && held.on_floor && near(held.position, vec<D, T>(0, 0)));
    for (int frame = 0; frame < 10; ++frame) level.move(0.4, -0.01);
    EXPECT_FALSE(level.move(0, 0).crushed);
    EXPECT_NEAR(level.move(0, 0).position.x, 4, 0.1);
  });
}

TEST_EACH_SPACE(Slide, OnFloorDependsOnNeitherWidthNorPlace) {
  for (const double width : {10.0, 10'000.0}) {
    for (const double x : {0.0, 5000.0}) {
      for_each_character<D, T>(x, 0.003, [&](Level<D, T>& level) {
        level.build(block<D, T>(x - width, -1, x + width, 0));
        EXPECT_FALSE(level.move(0.05, -0.001).on_floor);
        EXPECT_TRUE(level.move(0, -1).on_floor && level.move(0.05, 0).on_floor);
      });
    }
  }
}

TEST_EACH_SPACE(Slide, GravityNeverCarriesItAlongAFloorAndItKeepsItsContact) {
  for_each_character<D, T>(0, 1, [](Level<D, T>& level) {
    level.build(ramp<D, T>(30));
    level.move(0, -2);
    level.world.update();
    for (const double speed : {0.0, 1e-4, 0.05}) {
      for (int frame = 0; frame < 60; ++frame) {
        const T before = level.world.pose(level.id)->position.x;
        ASSERT_NEAR(level.move(speed, -0.1, 1e-4).position.x - before, 0.75 * speed, accuracy<T>);
        level.world.update();
        ASSERT_TRUE(level.world.contacts().size() == 1 && level.world.entered().empty());
      }
    }
  });
}

TEST_EACH_SPACE(Slide, APointStopsAtAThinFloorAfterAnyFall) {
  for (const double fall : {2.0, 1e14}) {
    Level<D, T> level(ball<D, T>(0, 0, 0), 0, 0);
    level.build(block<D, T>(-9, -1, 9, -1));
    EXPECT_TRUE(near(level.move(0, -fall).position, vec<D, T>(0, -1), 10));
    EXPECT_TRUE(near(level.move(1, -1).position, vec<D, T>(1, -1), 10));
  }
}

TEST_EACH_SPACE(Slide, ANeedleThatLiesAlongASlopeDoesNotSinkIntoIt) {
  for_seeds(3000, [](Dice& dice) {
    World<D, T> world;
    const Rotation<D, T> tilt = dice.rotation<D, T>();
    const HalfSpace<D, T> slope{tilt * vec<D, T>(0, 1), 0};
    world.add(slope, {}, {.kind = BodyKind::Static}).value();
    const Box<D, T> needle{Vec<D, T>(0), vec<D, T>(0.5, 0),
                           tilt * turn<D, T>(dice.pick({1e-9, 1e-7, 1e-5, 1e-3}))};
    const Id id = *world.add(needle, {dice.point<D, T>(-4, 4)});
    const Vec<D, T> place = world.move_and_slide(id, dice.point<D, T>(-2, 2))->position;
    const auto contact = collide(shifted(needle, place), slope);
    require_at_most(contact ? contact->depth : 0, accuracy<T>, "the overlap after a slide");
  });
}

TEST_EACH_SPACE(Slide, DoesNotTunnelAtSpeed) {
  for_each_character<D, T>(0, 0, [](Level<D, T>& level) {
    level.build(block<D, T>(50, -9, 50, 9));
    EXPECT_TRUE(near(level.move(1e5, 0).position, vec<D, T>(49.5, 0), 50));
  });
}

}  // namespace
}  // namespace choque::test
