#include <numbers>

#include "support/levels.hpp"
#include "support/testing.hpp"

namespace choque::test {
namespace {

template <int D, class T>
std::vector<Shape<D, T>> flat_floors() {
  if constexpr (D == 2)
    return {tiles<2, T>()};
  else
    return {tiles<3, T>(), patchwork<T>().mesh(), fan<T>(200, 0).mesh(),
            shifted(terrain<T>(12, [](double, double) { return 0; }), {-6, 0, -6})};
}

template <int D, class T>
std::vector<std::uint32_t> ids_of(const Manifold<D, T>& found) {
  std::vector<std::uint32_t> ids;
  for (const ContactPoint<D, T>& point : found.points) ids.push_back(point.id);
  std::ranges::sort(ids);
  return ids;
}

TEST_EACH_SPACE(Merged, AFlatFloorIsAsOneSlab) {
  const Aabb<D, T> slab = block<D, T>(-9, -9, 9, 0);
  const std::vector<Shape<D, T>> shapes{
      cube<D, T>(0, 1.49, 1.5), cube<D, T>(0, 0.25, 0.25, 0.001),
      cube<D, T>(0, 1.01, 1),   cube<D, T>(0, 1.1, 1, 0.2),
      ball<D, T>(0, 0.95, 1),   Capsule<D, T>{vec<D, T>(-1, 0.49), vec<D, T>(1, 0.49), T(0.5)}};
  for (const Shape<D, T>& floor : flat_floors<D, T>()) {
    for_seeds(200, [&](Dice& dice) {
      Vec<D, T> place = dice.grid_point<D, T>(-4, 4) / T(4);
      place += dice.times(dice.point<D, T>(), {0, T(0.002), 1});
      const Shape<D, T> shape =
          shifted(shapes[dice.below(shapes.size())], place * vec<D, T>(1, 0, 1));
      const Manifold<D, T> expected = manifold(slab, shape, T(0.02)).value();
      std::vector<Manifold<D, T>> all;
      merged_manifolds(floor, shape, all, T(0.02));
      require(all.size() == 1 && ids_of(all[0]) == ids_of(expected),
              "one manifold, with the slab's ids");
      require_near(all[0].depth, expected.depth, 10 * accuracy<T>, "the depth");
      require_near(all[0].normal.y, 1, accuracy<T>, "the normal");
    });
  }
}

TEST_EACH_SCALAR(Merged, ABoxOverTheBorderKeepsWhatIsUnderIt) {
  std::vector<Manifold<3, T>> all;
  merged_manifolds(Box<3, T>{{0, T(1.99), 4}, {2.5, 2, 2.5}},
                   terrain<T>(8, [](double, double) { return 0; }), all);
  ASSERT_EQ(all.size(), 1U);
  ASSERT_EQ(all[0].points.size(), 4U);
  for (const ContactPoint<3, T>& point : all[0].points) {
    EXPECT_NEAR(std::abs(point.position.x - T(1.25)), 1.25, 10 * accuracy<T>);
    EXPECT_NEAR(std::abs(point.position.z - 4), 2.5, 10 * accuracy<T>);
  }
}

TEST_EACH_SPACE(PushOut, LeavesACornerAndABuriedPlace) {
  const auto corner =
      *Compound<D, T>::create({block<D, T>(0, -1, 9, 0), block<D, T>(-1, -1, 0, 9)});
  EXPECT_TRUE(
      near(push_out(corner, cube<D, T>(0.75, 0.875, 1)).value(), vec<D, T>(0.25, 0.125), 10));
  EXPECT_TRUE(
      near(push_out(tiles<D, T>(), ball<D, T>(0, -0.25, 0.125)).value(), vec<D, T>(0, 0.375), 10));
  EXPECT_TRUE(
      near(push_out(ball<D, T>(0, 0, 1), ball<D, T>(1, 0, 1)).value(), vec<D, T>(1, 0), 10));
  EXPECT_FALSE(push_out(corner, ball<D, T>(2, 2, 1)));
}

TEST_EACH_SCALAR(PushOut, PartsAnyTwoMeshes) {
  const Shape<3, T> ring = levels<3, T>().back().shape;
  for_seeds(6, [&](Dice& dice) {
    const Shape<3, T> other = transformed(ring, {dice.point<3, T>(-2, 2), dice.rotation<3, T>()});
    const std::optional<Vec<3, T>> push = push_out(ring, other);
    require(push.has_value() == overlaps(ring, other), "a push for each overlap");
    if (push)
      require(
          !overlaps(ring, shifted(other, *push)) && overlaps(ring, shifted(other, *push * T(0.99))),
          "it only just parts them");
  });
}

TEST_EACH_SCALAR(Depth, OfTwoMeshesInLine) {
  const Mesh<T> cube_mesh = surface_of(cube<3, T>(0, 0, 1));
  EXPECT_TRUE(pushes(collide(cube_mesh, shifted(cube_mesh, {1.5, 0, 0})), {1, 0, 0}, 0.5, 4));
  EXPECT_FALSE(penetrates(cube_mesh, shifted(cube_mesh, {2, 0, 0})));
  EXPECT_FALSE(penetrates(cube_mesh, shifted(cube_mesh, {2, 1, 0})));
}

TEST_EACH_SCALAR(Depth, OfACornerThatTwoTrianglesShare) {
  const auto mesh = *Mesh<T>::create(
      {{T(0.99), T(0.99), 0}, {2.5, 0, 1.5}, {2.5, 3, -0.5}, {0.5, 2, -1.5}}, {0, 1, 2, 0, 2, 3});
  EXPECT_LE(collide(mesh, cube<3, T>(0, 0, 1)).value().depth, 0.02 / std::sqrt(2.0));
}

TEST_EACH_SCALAR(ThinMovers, StopOnASeamAndSlideOverIt) {
  Soup<T> door;
  door.panel({0, 0, -0.5}, {0, 1, 0}, {0, 0, 1});
  const std::vector<Shape<3, T>> movers{door.mesh(),
                                        door.mesh().triangle(0),
                                        ball<3, T>(0, 0, 0),
                                        Capsule<3, T>{{0, 0, 0}, {0, 1, 0}, 0},
                                        Box<3, T>{{0, 1, 0}, {0, 1, 1}},
                                        surface_of(cube<3, T>(0, 1, 1))};
  for (const Shape<3, T>& floor : flat_floors<3, T>()) {
    for (const Shape<3, T>& mover : movers) {
      const SweepHit<3, T> hit = sweep(shifted(mover, {0, 1, 0}), {0, -4, 0}, floor).value();
      EXPECT_NEAR(hit.t, 0.25, accuracy<T>);
      EXPECT_TRUE(near(hit.normal, {0, -1, 0}));
      EXPECT_LE(sweep(shifted(mover, {0, 1 - 4 * hit.t, 0}), {0, -4, 0}, floor).value().t,
                accuracy<T>);
      // A point in a two-sided mesh is on neither side of it.
      const bool has_a_side = floor.kind() != ShapeKind::Mesh || mover.kind() != ShapeKind::Sphere;
      for (const T height : {T(0), T(accuracy<T> / 100), T(-accuracy<T> / 100)}) {
        const auto touching = sweep(shifted(mover, {0, height, 0}), {0, -4, 0}, floor);
        EXPECT_EQ(touching && touching->t <= accuracy<T>, has_a_side);
      }
      EXPECT_FALSE(sweep(mover, {2, 0, 1}, floor));
      EXPECT_FALSE(sweep(mover, {0, 1, 0}, floor));
    }
  }
}

TEST_EACH_SCALAR(Surface, ATipUnderATriangleThatItMissesHasItsDepth) {
  const auto spike =
      *Convex<3, T>::hull({vec<3, T>(2.436, -0.026, 0.589), vec<3, T>(1.491, 0.767, 0.016),
                           vec<3, T>(1.216, 0.087, 0.242), vec<3, T>(1.54, 0.154, -0.268)});
  EXPECT_TRUE(pushes(collide(patchwork<T>().mesh(), spike), {0, 1, 0}, 0.026));
}

TEST_EACH_SCALAR(Surface, AnEdgeDroppedOnTheNoseOfAStepGetsItsNormal) {
  Soup<T> step;
  step.panel({0, -1, -6}, {0, 0, 12}, {0, 1, 0}, 2);
  step.panel({0, 0, -6}, {0, 0, 12}, {1, 0, 0}, 2);
  for (const double angle : {1, 3, 5, 7}) {
    const Box<3, T> diamond = cube<3, T>(0, 2, 0.5, angle * std::numbers::pi / 4);
    EXPECT_GE(sweep(diamond, {0, -5, 0}, step.mesh()).value().normal.x, -accuracy<T>);
  }
}

TEST_EACH_SCALAR(Measure, OfAMeshWithLeavesThatAreNotFull) {
  using Corner = Vec<3, double>;
  Soup<T> soup;
  for (int axis = 0; axis < 3; ++axis) {
    const Mat<3, double> unit(2);
    soup.panel(unit[axis], unit[(axis + 1) % 3], unit[(axis + 2) % 3], 3 + axis);
    soup.panel(Corner(0), unit[(axis + 2) % 3], unit[(axis + 1) % 3], 5);
  }
  EXPECT_NEAR(measure(soup.mesh()), 8, 8 * accuracy<T>);
}

TEST_EACH_SCALAR(OneSided, OnlyTheFrontStopsAnything) {
  const Mesh<T> floor = patchwork<T>().mesh({.one_sided = true});
  EXPECT_TRUE(raycast(floor, {{0, 1, 0}, {0, -1, 0}}));
  EXPECT_FALSE(raycast(floor, {{0, -1, 0}, {0, 1, 0}}));
  for (const Shape<3, T>& shape :
       {Shape<3, T>(cube<3, T>(0, 0, 1)), Shape<3, T>(ball<3, T>(0, 0, 1))}) {
    EXPECT_NEAR(sweep(shifted(shape, {0, 2, 0}), {1, -4, 0}, floor).value().t, 0.25, accuracy<T>);
    EXPECT_FALSE(sweep(shifted(shape, {0, -2, 0}), {3, 4, 1}, floor));
    EXPECT_FALSE(sweep(shifted(shape, {0, -0.5, 0}), {1, -4, 0}, floor));
    EXPECT_TRUE(pushes(collide(floor, shifted(shape, {0, 0.75, 0})), {0, 1, 0}, 0.25));
    EXPECT_FALSE(collide(floor, shifted(shape, {0, -0.75, 0})));
  }
}

template <int D, class T>
std::vector<T> times_on(const Shape<D, T>& shape, const Ray<D, T>& ray) {
  std::vector<RayHit<D, T>> hits(1);
  raycast_all(shape, ray, hits);
  std::vector<T> times(hits.size());
  std::ranges::transform(hits, times.begin(), &RayHit<D, T>::t);
  return times;
}

TEST_EACH_SPACE(RaycastAll, CountsEachSurfaceOnce) {
  using Times = std::vector<T>;
  const Ray<D, T> across{vec<D, T>(-2, 0), vec<D, T>(1, 0)};
  const Shape<D, T> walls =
      *Compound<D, T>::create({block<D, T>(6, -1, 7, 1), block<D, T>(0, -1, 1, 1),
                               block<D, T>(1, -1, 3, 1), block<D, T>(2, -1, 4, 1)});
  EXPECT_EQ(times_on(walls, across), (Times{2, 8}));
  EXPECT_EQ(times_on(walls, {across.origin, across.direction, 7}), (Times{2}));
  EXPECT_EQ(times_on(walls, {vec<D, T>(0.5, 0), vec<D, T>(2, 0)}), (Times{0, 2.75}));
  EXPECT_EQ((times_on<D, T>(ball<D, T>(0, 0, 1), across)), (Times{1}));
  for (const Shape<D, T>& floor : flat_floors<D, T>())
    EXPECT_EQ(times_on(floor, {vec<D, T>(0, 1), vec<D, T>(0, -1)}), (Times{1}));
  if constexpr (D == 3) {
    EXPECT_EQ((times_on<3, T>(surface_of(cube<3, T>(0, 0, 1)), across)), (Times{1, 3}));
  }
}

TEST_EACH_SPACE(SignedDistance, IgnoresSeams) {
  EXPECT_NEAR(signed_distance(ball<D, T>(0, 0, 2), vec<D, T>(0.5, 0)), -1.5, accuracy<T>);
  EXPECT_NEAR(signed_distance(cube<D, T>(0, 0, 1), vec<D, T>(4, 5)), 5, accuracy<T>);
  EXPECT_NEAR(signed_distance(tiles<D, T>(), vec<D, T>(0, -0.25)), -0.25, accuracy<T>);
  const auto cross =
      *Compound<D, T>::create({block<D, T>(-5, -3, 5, 3), block<D, T>(-4, -6, 4, 6)});
  EXPECT_NEAR(signed_distance(cross, vec<D, T>(0, 0)), -5, accuracy<T>);
  const auto rounded = *Compound<D, T>::create({block<D, T>(-3, -3, 0, 3), ball<D, T>(0, 0, 2)});
  EXPECT_NEAR(signed_distance(rounded, vec<D, T>(0.5, 0)), -1.5, 10 * accuracy<T>);
  if constexpr (D == 3) {
    EXPECT_NEAR(signed_distance(surface_of(cube<3, T>(0, 0, 1)), {0.25, 0, 0}), -0.75, accuracy<T>);
    EXPECT_NEAR(signed_distance(patchwork<T>().mesh(), {1, -2, 1}), 2, accuracy<T>);
  }
}

TEST_EACH_SCALAR(SignedDistance, IsZeroAtATriangleThatHasCollapsed) {
  const auto parts =
      *Compound<2, T>::create({Triangle<2, T>{{0, 0}, {0, 0}, {0, 0}}, block<2, T>(-3, -3, -2, -2),
                               block<2, T>(2, 2, 3, 3)});
  EXPECT_EQ(signed_distance(parts, {0, 0}), 0);
}

TEST(Composite, TheSearchForAWayOutEndsWhereNoStepMakesProgress) {
  const auto marked =
      *Compound<2>::create({Circle{{0, 0}, 0}, Box<2>{{1, 1}, {2, 0.1F}, turn<2, float>(-1)}});
  EXPECT_LT(glm::length(push_out(Circle{{1e-30F, 0}, 0}, marked).value()), 1e-4);
  const auto corner =
      *Compound<2, double>::from_outline({{0, 0}, {4, 0}, {4, 1}, {1, 1}, {1, 4}, {0, 4}});
  EXPECT_TRUE(std::isfinite(
      collide(Capsule<2, double>{{4.6, 2.2}, {-0.5, -0.2}, -0.2}, corner).value().depth));
}

TEST_EACH_SCALAR(Composite, TheWayOutOfRoundPartsMayLeadThroughTwoCaps) {
  const auto both = *Compound<3, T>::create(
      {Cylinder<T>{vec<3, T>(0.5, -1.5, 0), vec<3, T>(0.5, -1.5, -1), T(1.5)},
       Cylinder<T>{vec<3, T>(0, -0.5), vec<3, T>(0, 0.5), 2}});
  EXPECT_NEAR(signed_distance(both, vec<3, T>(0, -0.5, -0.5)), -0.5, 1e-4);
}

/// The tip is so near the corner that its contacts may be hidden, or be gaps that rounding made.
TEST_EACH_SCALAR(Composite, ATipInACornerIsNotDeep) {
  const auto disc = *Custom<2, T>::create([](const Vec<2, T>& way) { return glm::normalize(way); });
  const Shape<2, T> wedge = Triangle<2, T>{{0, -1}, {0, -3}, {2, -2}};
  for_seeds(600, [&](Dice& dice) {
    const auto roof = dice.pick<Shape<2, T>>({disc, block<2, T>(-2, -1, 2, 0)});
    const Shape<2, T> corner = *Compound<2, T>::create({roof, block<2, T>(-2, -3, 0, 0)});
    const Pose<2, T> pose{{}, dice.rotation<2, T>()};
    const Vec<2, T> sunk = dice.point<2, T>(-accuracy<T> / 2, accuracy<T> / 2);
    const auto push = push_out(transformed(corner, pose), transformed(shifted(wedge, sunk), pose));
    require_at_most(glm::length(push.value_or(Vec<2, T>(0))), 1e-3, "the push");
  });
}

/// The cap's polygon misses its deepest point, and the second part keeps the patch from being
/// level.
TEST_EACH_SCALAR(Merged, ANearlyLevelCapKeepsItsDepthBesideASteeperPart) {
  const Aabb<3, T> floor = block<3, T>(-9, -1, 9, 0);
  for_seeds(100, [&](Dice& dice) {
    const Vec<3, T> lean = dice.point<3, T>(-0.01, 0.01);
    const Cylinder<T> post{vec<3, T>(0, -0.05), vec<3, T>(0, 1) + lean, 1};
    const auto both = *Compound<3, T>::create({post, ball<3, T>(1.1, 0.99, 1)});
    std::vector<Manifold<3, T>> all;
    merged_manifolds(floor, both, all);
    require_near(std::ranges::max(all, {}, &Manifold<3, T>::depth).depth, -bounds(post).min.y,
                 accuracy<T>, "the depth");
  });
}

TEST_EACH_SCALAR(Composite, ACylinderThatTouchesAStepIsNotPushedUpIt) {
  for (const Level<3, T>& level : levels<3, T>()) {
    if (level.name != "stairs") continue;
    const Cylinder<T> high{vec<3, T>(-0.5, 2), vec<3, T>(-0.5, 2.7), T(0.5)};
    const Shape<3, T> sunk =
        shifted(high, vec<3, T>(0, -5 * sweep(high, {0, -5, 0}, level.shape).value().t - 0.002));
    const Vec<3, T> push = push_out(level.shape, sunk).value();
    EXPECT_NEAR(glm::length(push), 0.002, 1e-4);
    EXPECT_FALSE(overlaps(level.shape, shifted(sunk, push)));
  }
}

TEST_EACH_SCALAR(Composite, AnUnevenScaleHidesNoContact) {
  const auto field =
      *HeightField<T>::create({2, 0, 0, 1, 2, 2, 2, 1, 0, 0, 1, 0, 0, 0, 2, 2}, 4, {1, 1});
  std::vector<Manifold<3, T>> all;
  merged_manifolds(*scaled(field, vec<3, T>(0.0625, 4, 0.0625)),
                   Sphere<3, T>{vec<3, T>(-0.4019, 5.5962, 1.0371), 1}, all, T(0.05));
  EXPECT_NEAR(std::ranges::max(all, {}, &Manifold<3, T>::depth).depth, 0.010055, 1e-5);
}

}  // namespace
}  // namespace choque::test
