#include <numbers>
#include <set>

#include "support/testing.hpp"

namespace choque::test {
namespace {

template <int D, class T>
std::set<std::uint32_t> ids_of(const Manifold<D, T>& found) {
  std::set<std::uint32_t> ids;
  for (const ContactPoint<D, T>& point : found.points) ids.insert(point.id);
  return ids;
}

template <int D, class T>
void expect_points(const std::optional<Manifold<D, T>>& found,
                   const std::ranges::sized_range auto& expected, double depth) {
  ASSERT_EQ(found.value().points.size(), expected.size());
  for (const Vec<D, T>& place : expected) {
    const auto is_there = [&](const ContactPoint<D, T>& point) {
      return near(point.position, place, 10) && std::abs(point.depth - depth) <= 10 * accuracy<T>;
    };
    EXPECT_TRUE(std::ranges::any_of(found->points, is_there)) << text(place);
  }
}

TEST_EACH_SPACE(Manifold, ABoxOnABoxGivesTheCornersOfTheirSharedArea) {
  const Box<D, T> lower = cube<D, T>(0, 0, 1);
  const Box<D, T> upper{vec<D, T>(0.5, 1.75, 0.25), vec<D, T>(1, 1, 1)};
  std::vector corners{vec<D, T>(-0.5, 0.875, 1), vec<D, T>(1, 0.875, 1)};
  if (D == 3)
    corners.insert(corners.end(), {vec<D, T>(-0.5, 0.875, -0.75), vec<D, T>(1, 0.875, -0.75)});
  expect_points(manifold(lower, upper), corners, 0.25);
  expect_points(manifold(upper, bounds(lower)), corners, 0.25);
  expect_points(manifold(hull_of(lower), hull_of(upper)), corners, 0.25);
}

TEST_EACH_SPACE(Manifold, ALyingCapsuleGivesTwoPoints) {
  const Capsule<D, T> log{vec<D, T>(-1, 0.25), vec<D, T>(2, 0.25), T(0.5)};
  const std::array ends{vec<D, T>(-1, -0.125), vec<D, T>(2, -0.125)};
  expect_points(manifold(block<D, T>(-9, -1, 9, 0), log), ends, 0.25);
  expect_points(manifold(log, Capsule<D, T>{vec<D, T>(-5, -1), vec<D, T>(5, -1), 1}), ends, 0.25);
}

TEST_EACH_SCALAR(Manifold, CrossedEdgesGiveOnePoint) {
  const Box<3, T> a{
      {0, 0, 0}, {1, 1, 1}, Rotation<3, T>::from_axis_angle({1, 0, 0}, std::numbers::pi_v<T> / 4)};
  const Box<3, T> b = cube<3, T>(0, 2.7, 1, std::numbers::pi / 4);
  expect_points(manifold(a, b), std::array{vec<3, T>(0, 1.35)}, 2 * std::numbers::sqrt2 - 2.7);
}

TEST_EACH_SCALAR(Manifold, AnOctagonOfContactIsSpannedByFourPoints) {
  const Box<3, T> twisted{vec<3, T>(0, 0, 1.9), {1, 1, 1}, turn<3, T>(std::numbers::pi / 4)};
  const Manifold<3, T> found = manifold(cube<3, T>(0, 0, 1), twisted).value();
  ASSERT_EQ(found.points.size(), 4U);
  Vec<3, T> sum(0);
  for (const ContactPoint<3, T>& point : found.points) sum += point.position;
  EXPECT_TRUE(near(sum / T(4), vec<3, T>(0, 0, 0.95)));
}

TEST_EACH_SPACE(Manifold, IdsSurviveSmallMotions) {
  for (const double x : {0.0, 1.8}) {
    const Box<D, T> floor = cube<D, T>(0, -2, 2);
    const Box<D, T> box = cube<D, T>(x, 0.45, 0.5);
    const Capsule<D, T> log{vec<D, T>(x - 0.5, 0.45), vec<D, T>(x + 0.5, 0.45), T(0.5)};
    for (const Shape<D, T>& resting : std::vector<Shape<D, T>>{box, hull_of(box), log}) {
      const auto ids = ids_of(manifold(floor, resting).value());
      for_seeds(100, [&](Dice& dice) {
        const Pose<D, T> jitter{dice.point<D, T>(-0.01, 0.01),
                                turn<D, T>(dice.uniform(-0.005, 0.005))};
        require(ids_of(manifold(floor, transformed(resting, jitter)).value()) == ids,
                "the same ids");
      });
    }
  }
}

TEST_EACH_SPACE(Manifold, EqualStackedCubesKeepTheirIds) {
  const Box<D, T> low = cube<D, T>(0, 0, 0.5);
  for (const double x : {0.0, 0.3}) {
    for (const bool as_hulls : {false, true}) {
      const Box<D, T> high = cube<D, T>(x, 0.995, 0.5);
      const Shape<D, T> a = as_hulls ? Shape<D, T>(hull_of(low)) : low;
      const Shape<D, T> b = as_hulls ? Shape<D, T>(hull_of(high)) : high;
      const auto ids = ids_of(manifold(a, b).value());
      EXPECT_EQ(ids.size(), (ContactPoints<D, T>::capacity));
      for_seeds(2000, [&](Dice& dice) {
        const Rotation<D, T> frame = dice.rotation<D, T>();
        const Pose<D, T> jolt{dice.point<D, T>(-1e-4, 1e-4),
                              frame * turn<D, T>(1e-4) * inverse(frame)};
        const Manifold<D, T> found = manifold(a, transformed(b, jolt)).value();
        // The deepest point is always kept. In double, once in 20,000 jolts, it is where two nearly
        // coincident sides cross, 1e-8 deeper than their ends.
        const auto deepest = std::ranges::max(found.points, {}, &ContactPoint<D, T>::depth);
        if (std::same_as<T, double> && deepest.id >= 1U << 31U) return;
        require(ids_of(found) == ids, "the same ids");
      });
    }
  }
}

TEST_EACH_SPACE(Margin, ATiltedBoxGetsEveryCornerOfItsFace) {
  const Aabb<D, T> floor = block<D, T>(-9, -1, 9, 0);
  const Box<D, T> tilted = cube<D, T>(0, 0.5, 0.5, 0.001);
  constexpr std::size_t corners = ContactPoints<D, T>::capacity;
  EXPECT_EQ(manifold(floor, tilted).value().points.size(), corners / 2);
  for (const double lift : {0.0, 0.005}) {
    const Manifold<D, T> found =
        manifold(floor, shifted(tilted, vec<D, T>(0, lift)), T(0.01)).value();
    ASSERT_EQ(found.points.size(), corners);
    for (const ContactPoint<D, T>& point : found.points)
      EXPECT_NEAR(point.depth, (point.position.x < 0 ? 0.0005 : -0.0005) - lift, 1e-5);
  }
}

TEST_EACH_SPACE(Margin, GivesTheGapAsANegativeDepth) {
  const Sphere<D, T> a = ball<D, T>(0, 0, 1);
  const Sphere<D, T> b = ball<D, T>(2.5, 0, 1);
  EXPECT_TRUE(pushes(collide(a, b, T(0.5)), vec<D, T>(1, 0), -0.5));
  EXPECT_TRUE(pushes(collide(a, *Compound<D, T>::create({b}), endless<T>), vec<D, T>(1, 0), -0.5));
  EXPECT_FALSE(collide(a, b, T(0.4)));
  for (const T useless : {T(-1), not_a_number<T>}) {
    EXPECT_FALSE(manifold(a, b, useless));
    EXPECT_TRUE(pushes(collide(a, ball<D, T>(1.5, 0, 1), useless), vec<D, T>(1, 0), 0.5));
  }
}

}  // namespace
}  // namespace choque::test
