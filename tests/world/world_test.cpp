#include <thread>

#include "support/generators.hpp"
#include "support/scenes.hpp"
#include "support/testing.hpp"
#include "world/errors.hpp"

namespace choque::test {
namespace {

TEST_EACH_SPACE(World, RemovalReportsAnExitWithItsUserData) {
  World<D, T> world;
  const Id zone =
      *world.add(block<D, T>(0, 0, 4, 4), {}, {.kind = BodyKind::Trigger, .user_data = 7});
  const Id visitor = *world.add(ball<D, T>(0, 0, 1), {vec<D, T>(2, 2)}, {.user_data = 8});
  world.update();
  ASSERT_EQ(world.entered().size(), 1U);
  EXPECT_TRUE(world.entered()[0].trigger);
  world.update();
  EXPECT_TRUE(world.entered().empty());
  EXPECT_EQ(world.contacts().size(), 1U);

  EXPECT_TRUE(world.remove(visitor));
  EXPECT_NE(*world.add(ball<D, T>(20, 0, 1), {}, {.user_data = 9}), visitor);
  world.update();
  ASSERT_EQ(world.exited().size(), 1U);
  EXPECT_EQ(world.exited()[0].a, zone);
  EXPECT_EQ(world.exited()[0].user_data_b, 8U);
}

TEST_EACH_SPACE(World, SaysWhyItRefuses) {
  World<D, T> world;
  const Id id = *world.add(ball<D, T>(0, 0, 1));
  EXPECT_TRUE(refused(world.add(ball<D, T>(0, 0, -1)), ErrorCode::NegativeSize, "radius"));
  EXPECT_TRUE(refused(world.set_pose(id, {vec<D, T>(not_a_number<T>, 0)}), ErrorCode::NotFinite,
                      "position"));
  EXPECT_TRUE(refused(world.set_pose(id, {vec<D, T>(0, 0), turn<D, T>(endless<T>)}),
                      ErrorCode::InvalidRotation, "rotation"));
  EXPECT_TRUE(refused(world.move_and_slide(id, vec<D, T>(1, 0), {.max_slope = 45}),
                      ErrorCode::InvalidOption, "radians"));
  EXPECT_TRUE(refused(world.remove({}), ErrorCode::StaleId, "stale"));
  EXPECT_EQ(world.pose(id)->position, (Vec<D, T>(0)));
}

TEST(World, ARayThatGrazesACornerHitsAsItDoesAlone) {
  for_seeds(300, [](Dice& dice) {
    const Vec<2, double> corner = dice.point<2, double>();
    const Triangle<2, double> shape{corner, corner + Vec<2, double>(-1, 0),
                                    corner + Vec<2, double>(0, -1)};
    const Vec<2, double> direction{dice.uniform(-1, -0.1), dice.uniform(0.1, 1)};
    const Ray<2, double> ray{corner - direction * 100.0 + dice.uniform(0, 2e-13), direction};
    World<2, double> world;
    world.add(shape).value();
    require(world.raycast(ray).has_value() == raycast(shape, ray).has_value(), "one verdict");
  });
}

TEST_EACH_SPACE(World, NearestKeepsWithinItsDistance) {
  World<D, T> world;
  const Id close = *world.add(ball<D, T>(3, 0, 1));
  const Id distant = *world.add(block<D, T>(-9, -1, -5, 1), {}, {.kind = BodyKind::Static});
  const Vec<D, T> origin(0);
  EXPECT_TRUE(near(world.nearest(origin, {}, 2).value().point_b, vec<D, T>(2, 0)));
  EXPECT_FALSE(world.nearest(origin, {}, T(1.9)));
  EXPECT_EQ(world.nearest(origin, {.accept = [&](const BodyHit& body) { return body.id != close; }})
                .value()
                .id,
            distant);
}

/// So many bodies would not fit in memory, so the test tells the check that they are there.
TEST(Limits, AWorldThatIsFullRefusesABody) {
  EXPECT_TRUE(detail::check_room_for_body(limits::max_elements - 1));
  EXPECT_TRUE(refused(detail::check_room_for_body(limits::max_elements), ErrorCode::LimitExceeded,
                      "bodies"));
}

TEST(World, CopiesAreIndependent) {
  World<2> world;
  const Id id = *world.add(Circle{{0, 0}, 1});
  const World<2> copy = world;
  EXPECT_TRUE(world.remove(id));
  EXPECT_EQ(copy.overlapping({0, 0}).size(), 1U);
  EXPECT_TRUE(world.overlapping({0, 0}).empty());
}

TEST_EACH_SPACE(World, ManyMovingBodiesKeepTheirPairs) {
  std::vector<Aabb<D, T>> boxes = scene_of<D, T>(Layout::Uniform, 1500);
  const std::vector<Aabb<D, T>> shapes = boxes;
  std::vector<Pose<D, T>> poses(boxes.size());
  World<D, T> world;
  std::vector<Id> ids;
  ids.reserve(boxes.size());
  for (const Aabb<D, T>& box : boxes) ids.push_back(*world.add(box));
  for_seeds(20, [&](Dice& dice) {
    const std::size_t stride = dice.pick<std::size_t>({1, 3, 100});
    for (std::size_t i = 0; i < boxes.size(); i += stride) {
      poses[i].position += dice.point<D, T>();
      boxes[i] = {shapes[i].min + poses[i].position, shapes[i].max + poses[i].position};
      world.set_pose(ids[i], poses[i]).value();
    }
    world.update();
    std::vector<Pair> expected = *find_pairs(boxes);
    std::ranges::sort(expected);
    require(
        std::ranges::equal(world.contacts(), expected, {},
                           [](const BodyPair& pair) { return Pair{pair.a.index, pair.b.index}; }),
        "the contacts");
  });
}

/// The thread sanitizer's preset runs this too.
TEST_EACH_SPACE(Threads, ConstQueriesGiveOneAnswer) {
  Dice dice(5);
  Stage<D, T> stage(dice);
  World<D, T> building;
  for (int i = 0; i < 60; ++i) building.add(any_shape(stage)).value();
  const World<D, T>& world = building;
  const Shape<D, T> probe = any_shape(stage);
  const Ray<D, T> ray{stage.place(), stage.offset()};
  const AabbBatch<D, T> batch(scene_of<D, T>(Layout::Uniform, 100));
  const auto ask = [&] {
    HitMask hits;
    std::size_t sum = 0;
    for (int i = 0; i < 10; ++i) {
      sum += world.overlapping(probe).size() + world.raycast_all(ray).size() +
             overlaps(ball<D, T>(0, 0, 4), batch, hits);
      sum += world.sweep(probe, ray.direction).value_or(BodySweepHit<D, T>()).id.index;
    }
    return sum;
  };
  std::array<std::size_t, 4> answers{};
  std::vector<std::thread> threads;
  threads.reserve(answers.size());
  for (std::size_t& answer : answers) threads.emplace_back([&] { answer = ask(); });
  for (std::thread& thread : threads) thread.join();
  for (const std::size_t answer : answers) EXPECT_EQ(answer, ask());
  EXPECT_GT(answers[0], 0U);
}

}  // namespace
}  // namespace choque::test
