#include "support/reference.hpp"
#include "support/testing.hpp"

namespace choque::test {
namespace {

TEST_EACH_SPACE(WorldCollide, GivesEachBodysManifoldsAndHidesSeams) {
  World<D, T> world;
  const Id left = *world.add(block<D, T>(-4, -1, 0, 0), {}, {.kind = BodyKind::Static});
  const Id right = *world.add(block<D, T>(0, -1, 4, 0), {}, {.kind = BodyKind::Static});
  const Id above = *world.add(ball<D, T>(-0.5, 2.25, 1), {}, {.user_data = 7});
  const Box<D, T> crate = cube<D, T>(-0.495, 0.49, 0.5);
  std::vector<BodyShapeManifold<D, T>> found(1);
  world.collide(crate, found);
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(std::pair(found[0].id, found[1].id), std::pair(left, right));
  for (const Contact<D, T>& each : found) EXPECT_TRUE((pushes<D, T>(each, vec<D, T>(0, -1), 0.01)));
  for (const T margin : {T(0.5), endless<T>}) {
    world.collide(crate, found, {.ignore = right}, margin);
    ASSERT_EQ(found.size(), 2U);
    EXPECT_EQ(std::pair(found[1].id, found[1].user_data), std::pair(above, std::uint64_t{7}));
    EXPECT_TRUE((pushes<D, T>(found[1], vec<D, T>(0, 1), -0.26)));
  }
}

/// A body of which every other part is accepted answers as those parts do.
TEST_EACH_SPACE(AcceptPart, LeavesOutTheOtherPartsInEveryQuery) {
  for_seeds(150, [](Dice& dice) {
    std::vector<Shape<D, T>> parts(6);
    for (Shape<D, T>& part : parts) {
      const Vec<D, T> centre = dice.point<D, T>(-2, 2);
      part = Box<D, T>{centre, dice.point<D, T>(0.2, 0.6), dice.rotation<D, T>()};
    }
    Shape<D, T> whole = *Compound<D, T>::create(parts);
    if constexpr (D == 3) {
      if (dice.one_in(2))
        whole =
            shifted(terrain<T>(3, [&](double, double) { return dice.uniform(); }), {-1.5, 0, -1.5});
    }
    const Solids all = solids_of(whole);
    Solids even;
    for (std::size_t i = 0; i < all.size(); i += 2) even.push_back(all[i]);
    World<D, T> world;
    world.add(whole, {}, {.kind = dice.pick({BodyKind::Static, BodyKind::Dynamic})}).value();
    world.add(ball<D, T>(0, 0, 9), {}, {.kind = BodyKind::Static, .user_data = 1}).value();
    const QueryFilter filter{.accept_part = [](const BodyHit& body, std::uint32_t part) {
      return body.user_data == 0 && part % 2 == 0;
    }};

    const Sphere<D, T> probe{dice.point<D, T>(-2, 2), T(0.4)};
    const Real apart = gap(even, solids_of<D, T>(probe)).length;
    const Real error = 20 * accuracy<T>;
    require(world.overlapping(probe, filter).empty() == (apart > 0), "overlapping");
    require(world.overlapping(probe.center, filter).empty() == (gap(even, spot(probe.center)) > 0),
            "overlapping a point");
    require_near(world.nearest(probe, filter).value().distance, std::max(apart, Real{0}), error,
                 "the distance");
    std::vector<BodyShapeManifold<D, T>> found;
    world.collide(probe, found, filter);
    require(found.empty() == (apart > 0), "collide");
    if (apart <= 0) return;

    const Vec<D, T> motion = dice.point<D, T>(-1, 1) - probe.center;
    const auto check = [&](const Solids& mover, const auto& hit, std::uint32_t part) {
      const Real left = gap(even, swept(mover, spot(motion) * Real{hit ? hit->t : 1})).length;
      require(left >= -error && (!hit || (left <= error && part % 2 == 0)), "the first hit");
    };
    const auto swept_hit = world.sweep(probe, motion, filter);
    check(solids_of<D, T>(probe), swept_hit, swept_hit ? swept_hit->part_b : 0);
    const auto ray_hit = world.raycast({probe.center, motion, 1}, filter);
    check(Solids{{D, {spot(probe.center)}}}, ray_hit, ray_hit ? ray_hit->part : 0);
  });
}

}  // namespace
}  // namespace choque::test
