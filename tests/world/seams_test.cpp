#include "support/reference.hpp"
#include "support/testing.hpp"

/// Tiles as separate static bodies, held against plain arithmetic and the same tiles in a compound.
namespace choque::test {
namespace {

/// A floor at y = 0, with a step of height 1 from x = 2 on. Some tiles are compounds of two halves.
template <int D, class T>
struct Tiles {
  explicit Tiles(bool with_manifolds)
      : world(*World<D, T>::create({.manifolds = with_manifolds})), whole(build()) {}

  Compound<D, T> build() {
    std::vector<Shape<D, T>> all;
    for (int x = -4; x < 4; ++x) {
      for (int z = -2; z < (D == 2 ? -1 : 2); ++z) {
        for (int y = -1; y < (x < 2 ? 0 : 1); ++y) {
          const auto part = [&](double from, double to) {
            return Aabb<D, T>{vec<D, T>(x + from, y, z), vec<D, T>(x + to, y + 1, z + 1)};
          };
          all.push_back(x % 2 == 0 ? Shape<D, T>(part(0, 1))
                                   : *Compound<D, T>::create({part(0, 0.5), part(0.5, 1)}));
          world.add(all.back(), {}, {.kind = BodyKind::Static}).value();
        }
      }
    }
    return *Compound<D, T>::create(all);
  }

  World<D, T> world;
  Compound<D, T> whole;
};

/// Any convex shape, with its lowest point at that height and well clear of the step.
template <int D, class T>
Shape<D, T> mover_at(Dice& dice, double height) {
  const Vec<D, T> tip = vec<D, T>(0, 0.4);
  const auto egg = *Custom<D, T>::create([](const Vec<D, T>& direction) {
    const Vec<D, T> radii = vec<D, T>(0.3, 0.5, 0.4);
    return radii * glm::normalize(radii * direction);
  });
  std::vector<Shape<D, T>> shapes{
      cube<D, T>(0, 0, 0.4),          Box<D, T>{Vec<D, T>(0), vec<D, T>(0.5, 0.125, 0.5)},
      ball<D, T>(0, 0, 0.5),          Capsule<D, T>{-tip, tip, T(0.25)},
      hull_of(cube<D, T>(0, 0, 0.3)), egg};
  if constexpr (D == 3)
    shapes.insert(shapes.end(), {Cylinder<T>{-tip, tip, T(0.5)}, Cone<T>{-tip, tip, T(0.5)}});
  const Shape<D, T>& upright = shapes[dice.below(shapes.size())];
  const Shape<D, T> turned =
      dice.one_in(3) ? upright : transformed(upright, {Vec<D, T>(0), dice.rotation<D, T>()});
  Vec<D, T> place = dice.grid_point<D, T>(-1, 1) / T(2);
  place += dice.times(dice.point<D, T>(), {0, T(0.02), T(0.4)});
  place.y = static_cast<T>(height) - bounds(turned).min.y;
  return shifted(turned, place);
}

/// The height is bisected, which leads to where the verdict changes.
TEST_EACH_SPACE(WorldSeams, ContactsAgreeWithOverlapsWithinRoundingOfTouching) {
  for_seeds(60, [](Dice& dice) {
    World<D, T> world = *World<D, T>::create({dice.one_in(2), dice.pick<T>({0, T(0.1)})});
    const Pose<D, T> pose{dice.point<D, T>(), dice.rotation<D, T>()};
    const Shape<D, T> tile = transformed(block<D, T>(-3, -1, 2, 0), pose);
    const Id ground = *world.add(tile, {}, {.kind = BodyKind::Static});
    world.add(block<D, T>(2, -1, 4, 0), pose, {.kind = BodyKind::Static}).value();
    const Shape<D, T> foot = mover_at<D, T>(dice, 0);
    const Shape<D, T> mover =
        dice.one_in(2) ? cube<D, T>(1.5, 1, 1)
                       : Shape<D, T>(*Compound<D, T>::create({foot, ball<D, T>(2, 3, 1)}));
    const Id id = *world.add(mover);
    double height = 0;
    for (int step = 0; step < 16; ++step) {
      const Pose<D, T> place{pose * vec<D, T>(0, height), pose.rotation};
      world.set_pose(id, place).value();
      world.update();
      const bool touches = overlaps(tile, transformed(mover, place));
      require(std::ranges::count(world.contacts(), ground, &BodyPair::a) == (touches ? 1 : 0),
              "contacts agree with overlaps");
      height += std::ldexp(touches ? accuracy<T> : -accuracy<T>, -step);
    }
  });
}

TEST_EACH_SPACE(WorldSeams, WhereANeighbourCameFromChangesNoManifold) {
  for_seeds(100, [](Dice& dice) {
    const Shape<D, T> mover = shifted(mover_at<D, T>(dice, -0.01), vec<D, T>(0.25, 0));
    const auto manifolds_after = [&](const Vec<D, T>& step) {
      World<D, T> world = *World<D, T>::create({.margin = T(0.02)});
      world.add(mover).value();
      world.add(block<D, T>(-3, -1, 2, 0), {}, {.kind = BodyKind::Static}).value();
      const Id wall = *world.add(block<D, T>(2.5, -1, 30, 30), {-step}, {.kind = BodyKind::Static});
      world.set_position(wall, Vec<D, T>(0)).value();
      world.update();
      return std::vector(world.manifolds().begin(), world.manifolds().end());
    };
    require(manifolds_after(vec<D, T>(-1, 0)) == manifolds_after(Vec<D, T>(0)), "the manifolds");
  });
}

/// The shortest way out is past the bounds of both bodies, which rounding makes larger than they
/// are.
TEST(WorldSeams, AWayOutPastAllTheBodiesEndsAtTheirSurface) {
  const Pose<2> far{{1000, 1000}};
  World<2> world;
  world.add(block<2, float>(0, 0, 1.5, 1), far, {.kind = BodyKind::Static}).value();
  world.add(Capsule<2>{{1.375F, 1.125F}, {2.375F, 0.25F}, 0.1875F}, far, {.kind = BodyKind::Static})
      .value();
  world.add(Capsule<2>{{0.25F, 1.5F}, {1.25F, -0.125F}, 0.25F}, far).value();
  world.update();
  ASSERT_FALSE(world.contacts().empty());
  const double corner_to_axis = (0.25 * 0.125 + 1.5 * 1.25) / std::hypot(1, 1.625);
  EXPECT_NEAR(world.contacts()[0].depth, corner_to_axis + 0.25, 1e-4);
}

TEST_EACH_SPACE(WorldSeams, EveryContactHasTheNormalAndAtMostTheDepthOfTheFloor) {
  for (const bool with_manifolds : {false, true}) {
    Tiles<D, T> tiles(with_manifolds);
    const Id id = *tiles.world.add(Shape<D, T>());
    for_seeds(400, [&](Dice& dice) {
      const double depth = dice.pick({0.002, 0.01, 0.05});
      const Shape<D, T> mover = mover_at<D, T>(dice, -depth);
      tiles.world.set_shape(id, mover).value();
      tiles.world.update();
      std::vector<Contact<D, T>> all(tiles.world.contacts().begin(), tiles.world.contacts().end());
      all.insert(all.end(), tiles.world.manifolds().begin(), tiles.world.manifolds().end());
      require(!all.empty(), "it touches");
      require_near(std::ranges::max(all, {}, &Contact<D, T>::depth).depth, depth,
                   4 * curved_accuracy, "the depth");
      all.push_back(collide(tiles.whole, mover).value());
      require_near(all.back().depth, depth, 4 * curved_accuracy, "the depth in the compound");
      for (const Contact<D, T>& contact : all)
        require_near(contact.normal.y, 1, 4 * curved_accuracy, "the normal's share upwards");
    });
  }
}

TEST_EACH_SPACE(WorldSeams, ASweepPassesTheSeamsAndStopsAtTheStep) {
  const Tiles<D, T> tiles(false);
  for_seeds(400, [&](Dice& dice) {
    const Shape<D, T> mover = mover_at<D, T>(dice, dice.pick({0.0, -0.005, 0.3}));
    require(!tiles.world.sweep(mover, vec<D, T>(-2, 0, 0.25)), "it slides freely");
    for (const Vec<D, T>& motion : {vec<D, T>(4, 0), vec<D, T>(-0.5, -0.5)}) {
      const auto hit = tiles.world.sweep(mover, motion).value();
      const auto expected = sweep(mover, motion, tiles.whole).value();
      require_near(hit.t, expected.t, 4 * curved_accuracy, "the time of impact");
      require_near(glm::dot(hit.normal, expected.normal), 1, 4 * curved_accuracy,
                   "the cosine between the normals");
      if (motion.y < 0)
        require_near(hit.normal.y, -1, 4 * curved_accuracy, "the normal's share upwards");
    }
  });
}

TEST_EACH_SPACE(WorldSeams, RaysAndPointsThatLandOnASeamMeetTheFloor) {
  const Tiles<D, T> tiles(false);
  for_seeds(200, [&](Dice& dice) {
    const Vec<D, T> target = dice.grid_point<D, T>(-2, 2) * vec<D, T>(0.5, 0, 0.5);
    const Vec<D, T> back = dice.grid_point<D, T>(-1, 1) * vec<D, T>(0.5, 0, 0.5) + vec<D, T>(0, 1);
    EXPECT_TRUE(near(tiles.world.raycast({target + back, -back}).value().normal, vec<D, T>(0, 1)));
    EXPECT_TRUE(near(raycast(tiles.whole, {target + back, -back}).value().normal, vec<D, T>(0, 1)));
    const auto hit = tiles.world.sweep(Sphere<D, T>{target + back, 0}, back * T(-2)).value();
    EXPECT_NEAR(hit.t, 0.5, 10 * accuracy<T>);
    EXPECT_TRUE(near(hit.normal, vec<D, T>(0, -1)));
  });
}

TEST_EACH_SCALAR(WorldSeams, OfTwoBodiesInOnePlaceASweepNamesTheFirst) {
  const auto floor = *HeightField<T>::create({0, 0, 0, 0}, 2, {1, 1});
  for (const BodyKind first : {BodyKind::Dynamic, BodyKind::Static}) {
    for (const BodyKind second : {BodyKind::Dynamic, BodyKind::Static}) {
      World<3, T> world;
      const Id lower = *world.add(floor, {}, {.kind = first});
      world.add(floor, {}, {.kind = second}).value();
      EXPECT_EQ(world.sweep(Sphere<3, T>{{0.25, 1, 0.25}, 0}, {0, -2, 0}).value().id, lower);
    }
  }
}

}  // namespace
}  // namespace choque::test
