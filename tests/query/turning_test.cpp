#include <numbers>

#include "support/testing.hpp"

namespace choque::test {
namespace {

TEST_EACH_SPACE(Turning, AThinBladeHitsWhatIsClearOfBothEndsOfItsTurn) {
  const Pose<D, T> turned{Vec<D, T>(0), turn<D, T>(3)};
  const Capsule<D, T> blade{Vec<D, T>(0), vec<D, T>(10, 0), 0};
  const auto hit = sweep_turning(blade, {}, turned, ball<D, T>(0, 5, 1e-3));
  ASSERT_TRUE(hit);
  EXPECT_NEAR(hit->t * 3, std::acos(1e-3 / 5), 1e-5);
  EXPECT_LT(glm::distance(hit->normal, vec<D, T>(-1, 0)), 1e-3);
  EXPECT_FALSE(sweep_turning(blade, {}, turned, ball<D, T>(0, 10.002, 1e-3)));
  EXPECT_FALSE(sweep_turning(blade, {}, {Vec<D, T>(0), turn<D, T>(3.3)}, ball<D, T>(0, 5, 1e-3)));

  // A point is never deep in a flat wall.
  const Triangle<D, T> wall{vec<D, T>(0, 1, -5), vec<D, T>(0, 1, 5), vec<D, T>(0, 9)};
  EXPECT_NEAR(sweep_turning(ball<D, T>(4, 0, 0), {}, turned, wall).value().t * 3,
              std::numbers::pi / 2, 1e-5);
}

TEST_EACH_SCALAR(Turning, SlidingAndRollingOnAFloorAreNoImpact) {
  const Mesh<T> tiles =
      transformed(terrain<T>(8, [](double, double) { return 0.0; }), {{-4, 0, -4}});
  const Rotation<3, T> yaw = Rotation<3, T>::from_axis_angle({0, 1, 0}, 2);
  const Cylinder<T> wheel{{0, 0, -1}, {0, 0, 1}, 1};
  for (const Shape<3, T>& floor : {Shape<3, T>(tiles), Shape<3, T>(block<3, T>(-5, -1, 5, 0)),
                                   Shape<3, T>(HalfSpace<3, T>())}) {
    for (const T height : {T(1), T(0.99)}) {
      const Pose<3, T> start{{0, height, 0}};
      EXPECT_FALSE(sweep_turning(cube<3, T>(0, 0, 1), start, {{2, height, 0}, yaw}, floor));
      EXPECT_FALSE(sweep_turning(wheel, start, {{1, height, 0}, turn<3, T>(-1)}, floor));
      const auto tipped =
          sweep_turning(cube<3, T>(0, 0, 1), start, {start.position, turn<3, T>(1)}, floor);
      ASSERT_TRUE(tipped);
      EXPECT_EQ(tipped->t, 0);
      EXPECT_LT(glm::distance(tipped->normal, Vec<3, T>(0, -1, 0)), 1e-3);
    }
  }
}

/// A blade swings down in the plane of a seam, and a tilted cone slides on its tip as it spins.
TEST_EACH_SCALAR(Turning, SeamsNeitherLetABladeThroughNorStopATip) {
  const Shape<3, T> boxes = *Compound<3, T>::create(
      {Aabb<3, T>{{-8, -2, -8}, {8, 0, 0}}, Aabb<3, T>{{-8, -2, 0}, {8, 0, 8}}});
  const Shape<3, T> field =
      transformed(*HeightField<T>::create(std::vector<T>(81, 0), 9, {2, 2}), {{-8, 0, -8}});
  const Capsule<3, T> blade{{0, 0, 0}, {2, 0, 0}, 0};
  const Cone<T> cone{vec<3, T>(1.7, 1.25, 0.4), vec<3, T>(-1.7, -0.001, -0.4), T(0.7)};
  for (const Shape<3, T>& floor : {boxes, field}) {
    const auto hit = sweep_turning(blade, {{0, 1, 0}}, {{0, 1, 0}, turn<3, T>(-1.5)}, floor);
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->t, std::asin(0.5) / 1.5, 1e-4);
    EXPECT_TRUE(near(hit->normal, {0, -1, 0}, 100));
    for_seeds(100, [&](Dice& dice) {
      const auto x = static_cast<T>(dice.whole(-8, 8) / 4);
      const auto yaw =
          Rotation<3, T>::from_axis_angle({0, 1, 0}, static_cast<T>(dice.uniform(-3, 3)));
      require(!sweep_turning(cone, {{x, 0, 0}}, {{x - 1, 0, 0}, yaw}, floor), "the cone slides");
      require(!sweep_turning(blade, {{x, 0, 0}}, {{x - 1, 0, 0}, yaw}, floor), "the blade slides");
    });
  }
}

TEST(Turning, TheTipThatGlancesABallFarFromTheOriginIsAtThePointOfImpact) {
  const Vec<2> pivot(1000, 1000);
  const Capsule<2> blade{{0, 0}, {1, 0}, 0};
  for_seeds(200, [&](Dice& dice) {
    const Circle round{pivot + vec<2, float>(0, dice.uniform(1.99, 1.999)), 1};
    const auto hit = sweep_turning(blade, {pivot}, {pivot, turn<2, float>(3)}, round).value();
    require_at_most(glm::distance(hit.point - pivot, turn<2, float>(3 * hit.t) * blade.b), 1e-3,
                    "the gap from the tip to the point");
  });
}

/// It starts beside the floor, and farther below its plane than it ends.
TEST_EACH_SCALAR(Turning, ABladeThatSwingsOverTheBorderLandsOnASeam) {
  const Shape<3, T> floor =
      transformed(terrain<T>(2, [](double, double) { return 0; }), {{-2, 0, -1}});
  const Capsule<3, T> blade{{T(0.25), 0, 0}, {T(0.375), 0, 0}, 0};
  const Vec<3, T> pivot = vec<3, T>(0, -0.125);
  const auto hit = sweep_turning(blade, {pivot}, {pivot, turn<3, T>(2.9)}, floor);
  ASSERT_TRUE(hit);
  EXPECT_NEAR(hit->t, (std::numbers::pi - std::asin(0.5)) / 2.9, 1e-4);
}

}  // namespace
}  // namespace choque::test
