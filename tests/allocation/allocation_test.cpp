#include "allocation/allocator.hpp"
#include "support/generators.hpp"
#include "support/scenes.hpp"
#include "support/testing.hpp"

namespace choque::test {
namespace {

TEST_EACH_SPACE(Allocation, NoneInConvexQueries) {
  for_seeds(1000, [](Dice& dice) {
    Stage<D, T> stage(dice);
    const Shape<D, T> a = any_shape(stage, convex_kinds<D>);
    const Shape<D, T> b = any_shape(stage, convex_kinds<D>);
    const Ray<D, T> ray{stage.place(), stage.offset()};
    const auto query = [&] {
      return std::tuple(overlaps(a, b), collide(a, b), manifold(a, b), distance(a, b),
                        sweep(a, ray.direction, b), raycast(a, ray), contains(a, ray.origin),
                        closest_point(a, ray.origin), bounds(a), transformed(a, {}));
    };
    require(allocations_in(query) == 0, "nothing is allocated");
  });
}

TEST_EACH_SCALAR(Allocation, NoneOnAMeshHoweverManyTrianglesTouch) {
  const Mesh<T> floor = terrain<T>(24, [](double, double) { return 0; });
  std::vector<Manifold<3, T>> merged(1);
  for (const T half : {T(0.25), T(3), T(10)}) {
    const Box<3, T> box{{12, half - T(0.01), 12}, Vec<3, T>(half)};
    const auto query = [&] {
      merged_manifolds(box, floor, merged, T(0.1));
      return std::tuple(manifold(box, floor), push_out(floor, box), sweep(box, {1, 0, 0}, floor));
    };
    EXPECT_EQ(allocations_in(query), 0U);
  }
}

TEST_EACH_SCALAR(Allocation, NoneInAWarmCharacter) {
  World<3, T> world;
  world.add(terrain<T>(12, [](double x, double) { return std::floor(x / 2) / 4; })).value();
  CharacterController<3, T> hero(*world.add(Capsule<3, T>{{0, 0.5, 0}, {0, 1.5, 0}, 0.5}));
  const auto walk = [&] {
    world.set_position(hero.id(), {1, 0, 6}).value();
    for (int frame = 0; frame < 40; ++frame) {
      hero.move(world, {0.125, -0.125, 0}).value();
      world.move_and_slide(hero.id(), {0.125, -0.125, 0}).value();
    }
  };
  walk();
  EXPECT_EQ(allocations_in(walk), 0U);
}

TEST_EACH_SCALAR(Allocation, NoneInBatchesWhoseOutputsAreWarm) {
  const std::vector<Aabb<3, T>> boxes = scene_of<3, T>(Layout::Uniform, 1003);
  const AabbBatch<3, T> batch(boxes);
  const Bvh<3, T> tree = *Bvh<3, T>::create(boxes);
  const Mesh<T> ground = terrain<T>(12, std::minus());
  const Convex<3, T> hull = hull_of(cube<3, T>(3, 3, 2, 1));
  const std::vector rays(21, Ray<3, T>{{5, 9, 5}, {0, -1, 0}});
  HitMask hits;
  std::vector<BatchContact<3, T>> contacts;
  std::vector<std::optional<RayHit<3, T>>> ray_hits;
  const auto query = [&] {
    tree.overlapping(Frustum<T>(), [](std::uint32_t) {});
    return std::tuple(overlaps(hull, batch, hits), overlaps(ground, batch, hits),
                      cull(Frustum<T>(), batch, hits), collide(hull, batch, contacts),
                      *collide_each(batch, batch, contacts), raycast(batch, rays[0]),
                      raycast_each(ground, rays, ray_hits));
  };
  query();
  EXPECT_EQ(allocations_in(query), 0U);
}

TEST_EACH_SPACE(Allocation, NoneInWarmBatchesFindersAndWorlds) {
  const std::vector<Aabb<D, T>> boxes = scene_of<D, T>(Layout::Uniform, 1000);
  const AabbBatch<D, T> batch(boxes);
  HitMask hits;
  PairFinder<D, T> finder;
  World<D, T> world;
  std::vector<Id> ids;
  ids.reserve(boxes.size());
  for (const Aabb<D, T>& box : boxes) ids.push_back(*world.add(box));
  Dice dice(1);
  for (int frame = 0; frame < 20; ++frame) {
    for (const Id id : ids) world.set_pose(id, {dice.point<D, T>(-0.3, 0.3)}).value();
    const std::size_t count = allocations_in([&] {
      overlaps(boxes[0], batch, hits);
      finder.find_pairs(boxes).value();
      world.update();
    });
    EXPECT_TRUE(frame == 0 || count == 0) << frame;
  }
}

}  // namespace
}  // namespace choque::test
