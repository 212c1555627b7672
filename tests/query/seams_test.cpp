#include "support/testing.hpp"

namespace choque::test {
namespace {

/// Flat floors at y = 0, from x = 0 to 8 and, in 3D, from z = -4 to 4.
template <int D, class T>
std::vector<Shape<D, T>> floors() {
  std::vector<Shape<D, T>> tiles;
  tiles.reserve(8);
  for (int x = 0; x < 8; ++x) tiles.emplace_back(block<D, T>(x, -1, x + 1, 0));
  const Shape<D, T> tiled = Compound<D, T>::create(tiles).value();
  if constexpr (D == 2) {
    return {tiled,
            *Compound<2, T>::from_outline(
                {{0, 0}, {0, -3}, {2, -1}, {3, -3}, {4, -1}, {5, -3}, {6, -1}, {8, -3}, {8, 0}})};
  } else {
    return {tiled, shifted(terrain<T>(8, [](double, double) { return 0; }), {0, 0, -4})};
  }
}

/// Each has its lowest point at the origin.
template <int D, class T>
std::vector<Shape<D, T>> walkers() {
  return {cube<D, T>(0, 0.25, 0.25), hull_of(cube<D, T>(0, 0.5, 0.5)), ball<D, T>(0, 0.5, 0.5),
          Capsule<D, T>{vec<D, T>(0, 0.25), vec<D, T>(0, 1), T(0.25)}};
}

template <int D, class T>
void on_every_floor(const std::invocable<Shape<D, T>, Shape<D, T>, Pose<D, T>, Dice&> auto& check) {
  for (const Shape<D, T>& floor : floors<D, T>()) {
    for (const Shape<D, T>& walker : walkers<D, T>()) {
      for_seeds(60, [&](Dice& dice) {
        Pose<D, T> pose;
        if (dice.one_in(2)) pose = {dice.point<D, T>(-5, 5), dice.rotation<D, T>()};
        Vec<D, T> place = dice.grid_point<D, T>(-4, 4) / T(4) + vec<D, T>(4, 0);
        place += dice.times(dice.point<D, T>(), {0, T(0.002), T(0.2)});
        place.y = 0;
        SCOPED_TRACE("a shape of kind " + text(static_cast<int>(walker.kind())) + " at " +
                     text(place));
        check(transformed(floor, pose), transformed(shifted(walker, place), pose), pose, dice);
      });
    }
  }
}

TEST_EACH_SPACE(Seams, EveryContactWithAFlatFloorHasItsNormal) {
  on_every_floor<D, T>(
      [](const Shape<D, T>& floor, const Shape<D, T>& walker, const Pose<D, T>& pose, Dice& dice) {
        const T depth = dice.pick({T(0.01), T(0.1)});
        const Vec<D, T> up = pose.rotation.matrix()[1];
        const Shape<D, T> sunk = shifted(walker, -up * depth);
        const Contact<D, T> contact = collide(floor, sunk).value();
        require_near(contact.depth, depth, 10 * accuracy<T>, "the depth");
        std::vector<Manifold<D, T>> all;
        manifolds(sunk, floor, all);
        EXPECT_TRUE(near(contact.normal, up, 100));
        for (const Manifold<D, T>& each : all)
          EXPECT_TRUE(near(each.normal, -up, 100))
              << "part " << each.part_b << ", depth " << each.depth;
      });
}

TEST_EACH_SPACE(Seams, NothingCatchesOnAFlatFloor) {
  on_every_floor<D, T>([](const Shape<D, T>& floor, const Shape<D, T>& walker,
                          const Pose<D, T>& pose, Dice& dice) {
    Vec<D, T> motion = dice.point<D, T>(-2, 2);
    motion.y = 0;
    const Shape<D, T> sunk = shifted(walker, pose.rotation * vec<D, T>(0, dice.pick({0.0, -0.01})));
    if (const auto hit = sweep(sunk, pose.rotation * motion, floor))
      ADD_FAILURE() << text(motion) << " catches at " << text(inverse(pose) * hit->point) << " on "
                    << text(inverse(pose.rotation) * hit->normal) << ", t = " << hit->t;
  });
}

TEST_EACH_SCALAR(Seams, NothingCatchesNearAVertexOfAMesh) {
  const Shape<3, T> floor = floors<3, T>()[1];
  const std::vector<Shape<3, T>> shapes = walkers<3, T>();
  for_seeds(1000, [&](Dice& dice) {
    const Pose<3, T> pose{dice.point<3, T>(-5, 5), dice.rotation<3, T>()};
    Vec<2, T> at = dice.point<2, T>(-0.002, 0.002);
    at += dice.pick<T>({0, T(0.25), T(0.5)});
    const Vec<2, T> motion = dice.point<2, T>(-2, 2);
    const Shape<3, T>& shape = shapes[dice.below(shapes.size())];
    const Shape<3, T> sunk = shifted(shape, {3 + at.x, dice.pick<T>({0, T(-0.01)}), at.y});
    require(!sweep(transformed(sunk, pose), pose.rotation * Vec<3, T>(motion.x, 0, motion.y),
                   transformed(floor, pose)),
            "it slides freely");
  });
}

TEST_EACH_SCALAR(Seams, ABoxBarelyOverTheSeamOfAConcaveFloor) {
  const auto floor = *Compound<2, T>::from_outline(std::vector<Vec<2, double>>{
      {0, 0}, {0.9, 0}, {1, 0.8}, {1.1, 0}, {2, 0}, {2, 1}, {1, 1}, {0, 1}});
  EXPECT_TRUE(pushes(collide(floor, cube<2, T>(0.752, 1.24, 0.25)), {0, 1}, 0.01));
}

TEST_EACH_SCALAR(Seams, ATipInAHollowCornerIsNotDeep) {
  const auto corner =
      *Compound<2, T>::create({block<2, T>(-1, -1, 9, 0), block<2, T>(-1, 0, 0, 9)});
  for_seeds(300, [&](Dice& dice) {
    const auto sunk = static_cast<T>(dice.pick({accuracy<T> / 10, 0.01}));
    const Vec<2, T> tip = dice.point<2, T>() * sunk;
    const auto contact = collide(corner, *Convex<2, T>::hull({tip, {2, 1}, {1, 2}}));
    require_at_most(contact ? contact->depth : 0, sunk + 9 * accuracy<T>, "the depth");
  });
}

TEST_EACH_SPACE(Seams, ManifoldsGiveFloorAndWallAtOnce) {
  const auto corner =
      *Compound<D, T>::create({block<D, T>(0, -1, 9, 0), block<D, T>(-1, -1, 0, 9)});
  std::vector<Manifold<D, T>> all;
  manifolds(corner, cube<D, T>(0.75, 0.875, 1), all);
  ASSERT_EQ(all.size(), 2U);
  EXPECT_TRUE((pushes<D, T>(all[0], vec<D, T>(0, 1), 0.125)));
  EXPECT_TRUE((pushes<D, T>(all[1], vec<D, T>(1, 0), 0.25)));
  EXPECT_EQ(all[1].part_a, 1U);
}

TEST_EACH_SPACE(Seams, APointCannotSlipBetweenPieces) {
  for (const Shape<D, T>& floor : floors<D, T>()) {
    EXPECT_TRUE(
        near(raycast(floor, {vec<D, T>(4, 1), vec<D, T>(0, -1)}).value().normal, vec<D, T>(0, 1)));
    EXPECT_NEAR(sweep(ball<D, T>(4, 1, 0), vec<D, T>(0, -10), floor).value().t, 0.1, accuracy<T>);
  }
}

}  // namespace
}  // namespace choque::test
