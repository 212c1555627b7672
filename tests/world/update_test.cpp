#include <atomic>
#include <functional>
#include <thread>

#include "support/scenes.hpp"
#include "support/testing.hpp"

namespace choque::test {
namespace {

void backwards(std::size_t count, const std::function<void(std::size_t)>& task) {
  while (count-- > 0) task(count);
}

void on_three_threads(std::size_t count, WorldTask task) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < count; i = next++) task(i);
  };
  std::array helpers{std::thread(work), std::thread(work)};
  work();
  for (std::thread& helper : helpers) helper.join();
}

/// Every number that an update gives, in order.
template <int D, class T>
std::vector<double> results_of(const World<D, T>& world) {
  std::vector<double> all;
  const auto add = [&](const auto&... numbers) {
    (all.push_back(static_cast<double>(numbers)), ...);
  };
  for (const auto& each : world.contacts())
    add(each.a.index, each.b.index, each.depth, each.normal.x);
  for (const auto& each : world.manifolds()) {
    for (const auto& point : each.points)
      add(each.a.index, each.b.index, point.position.y, point.id);
  }
  for (const BodyPair& each : world.entered()) add(1, each.a.index, each.b.index);
  for (const BodyPair& each : world.exited()) add(2, each.a.index, each.b.index);
  return all;
}

/// The thread sanitizer's preset runs this too.
TEST_EACH_SPACE(Threads, AnUpdateIsTheSameOnAnyJobSystem) {
  World<D, T> plain = *World<D, T>::create({.manifolds = true, .margin = T(0.05)});
  Dice dice(3);
  for (const Aabb<D, T>& box : scene_of<D, T>(Layout::Uniform, 4500))
    plain.add(box, {}, {.kind = dice.one_in(4) ? BodyKind::Static : BodyKind::Dynamic}).value();
  World<D, T> reversed = plain;
  World<D, T> threaded = plain;
  for (const std::size_t stride : {1U, 15U, 2U}) {
    for (const Id id : plain.ids()) {
      const Vec<D, T> position = dice.point<D, T>(-0.2, 0.2);
      for (World<D, T>* world : {&plain, &reversed, &threaded}) {
        if (id.index % stride == 0) world->set_position(id, position).value();
      }
    }
    plain.update();
    ASSERT_TRUE(reversed.update(backwards) && threaded.update(on_three_threads));
    ASSERT_FALSE(plain.entered().empty());
    EXPECT_EQ(results_of(reversed), results_of(plain));
    EXPECT_EQ(results_of(threaded), results_of(plain));
  }
}

/// Boxes on a grid touch exactly on the cuts between cells.
TEST_EACH_SPACE(Update, EachWayOfSearchingFindsWhatBruteForceDoes) {
  for_seeds(2, [](Dice& dice) {
    const MaskRule rule = dice.pick({MaskRule::Either, MaskRule::Both});
    World<D, T> world = *World<D, T>::create({.mask_rule = rule});
    std::vector<std::tuple<Id, Aabb<D, T>, BodyOptions>> bodies(effort(4200) + 100);
    for (const std::size_t stride : {1U, 40U, 3U, 9U}) {
      for (std::size_t i = 0; i < bodies.size(); i += stride) {
        auto& [id, box, options] = bodies[i];
        if (world.contains(id)) world.remove(id).value();
        box.min = dice.grid_point<D, T>(0, D == 2 ? 120 : 30);
        box.max = box.min + dice.grid_point<D, T>(0, dice.one_in(500) ? 30 : 1);
        options = {dice.pick({1U, 2U}), dice.pick({0U, 1U, 3U}),
                   dice.pick({BodyKind::Dynamic, BodyKind::Static})};
        id = dice.one_in(9) ? Id{} : *world.add(box, {}, options);
      }
      world.update();
      std::vector<std::pair<Id, Id>> expected;
      for (const auto& [a, first, x] : bodies) {
        for (const auto& [b, second, y] : bodies) {
          if (!(first.min.x <= second.max.x && second.min.x <= first.max.x && Id{} < a && a < b))
            continue;
          const int looks = ((x.mask & y.layer) != 0 ? 1 : 0) + ((y.mask & x.layer) != 0 ? 1 : 0);
          if (looks > (rule == MaskRule::Both ? 1 : 0) && overlaps(first, second) &&
              (x.kind == BodyKind::Dynamic || y.kind == BodyKind::Dynamic))
            expected.emplace_back(a, b);
        }
      }
      std::ranges::sort(expected);
      require(std::ranges::equal(world.contacts(), expected, {},
                                 [](const BodyPair& pair) { return std::pair(pair.a, pair.b); }),
              "the contacts");
    }
  });
}

TEST(Update, FindsTheFewPairsInACrowdThatIsMasked) {
  World<3> world;
  for (int i = 0; i < 3000; ++i) world.add(Sphere<3>{{}, 1}, {}, {.layer = 1, .mask = 2}).value();
  world.add(Sphere<3>{{}, 1}, {}, {.layer = 2, .mask = 0}).value();
  world.update();
  EXPECT_EQ(world.contacts().size(), 3000U);
}

/// The trees give up on this crowd part of the way, and the pairs that they found count only once.
TEST(Update, FindsThePairsOfAFewThatMoveInACrowd) {
  constexpr std::size_t crowd = 3000;
  World<3> world = *World<3>::create({.max_pairs = crowd});
  const Id stranger = *world.add(Sphere<3>{{}, 1});
  std::vector<Id> ids(crowd);
  for (Id& id : ids) id = *world.add(Sphere<3>{{}, 1}, {}, {.group = 1});
  world.update();
  for (std::size_t i = 0; i < crowd / 10; ++i)
    world.set_position(ids[i], {i % 2 == 0 ? 1 : 5, 0, 0}).value();
  world.set_position(stranger, {0, 1, 0}).value();
  world.update();
  EXPECT_EQ(world.contacts().size(), crowd - crowd / 20);
  EXPECT_EQ(world.exited().size(), crowd / 20);
  EXPECT_TRUE(world.entered().empty());
}

TEST_EACH_SPACE(Update, PastTheLimitOnPairsChangesNothing) {
  for (const bool manifolds : {false, true}) {
    World<D, T> world =
        *World<D, T>::create({.manifolds = manifolds, .margin = T(0.5), .max_pairs = 7});
    for (int i = 0; i < 4; ++i) world.add(ball<D, T>(0, 0, 1)).value();
    world.add(ball<D, T>(9, 0, 1)).value();
    const Id near = *world.add(ball<D, T>(manifolds ? 11.25 : 11, 0, 1));
    world.update();
    const std::vector<double> before = results_of(world);
    const Id extra = *world.add(ball<D, T>(7, 0, 1));
    EXPECT_TRUE(refused(world.update(backwards), ErrorCode::LimitExceeded, "max_pairs"));
    EXPECT_THROW(world.update(), ResultError);
    EXPECT_EQ(results_of(world), before);
    world.remove(near).value();
    world.update();
    ASSERT_EQ(world.entered().size(), 1U);
    EXPECT_EQ(world.entered()[0].b, extra);
  }
}

TEST(Update, RefusesAJobSystemThatSkipsTasksAndABadMargin) {
  World<2> world;
  for (const Aabb<2>& box : scene_of<2, float>(Layout::Uniform, 3000)) world.add(box).value();
  EXPECT_TRUE(refused(world.update([](std::size_t, WorldTask task) { task(0); }),
                      ErrorCode::InvalidOption, "job system"));
  EXPECT_TRUE(world.contacts().empty());
  for (const float margin : {-1.0F, not_a_number<float>, endless<float>})
    EXPECT_TRUE(refused(World<2>::create({.margin = margin}), ErrorCode::InvalidOption, "margin"));
}

/// Unit tiles, with their tops at y = 0.
template <int D, class T>
Shape<D, T> tile(int x, int z, std::size_t style) {
  const Box<D, T> box{vec<D, T>(x + 0.5, -0.5, z + 0.5), vec<D, T>(0.5, 0.5, 0.5)};
  if (style == 0) return bounds(box);
  if constexpr (D == 3) {
    if (style == 1)
      return shifted(terrain<T>(1, [](double, double) { return 0; }), vec<3, T>(x, 0, z));
  }
  return hull_of(box);
}

TEST_EACH_SPACE(Seams, AFloorOfSeparateBodiesIsFlat) {
  for_seeds(600, [](Dice& dice) {
    World<D, T> world = *World<D, T>::create({.manifolds = true, .margin = T(0.05)});
    const Pose<D, T> frame{Vec<D, T>(0), dice.one_in(2) ? dice.rotation<D, T>() : Rotation<D, T>()};
    const std::size_t style = dice.below(3);
    const Id mover = *world.add({});
    for (int x = -2; x < 2; ++x) {
      for (int z = -2; z < (D == 2 ? -1 : 2); ++z)
        world.add(tile<D, T>(x, z, style), frame, {.kind = BodyKind::Static}).value();
    }
    const Shape<D, T> shape = dice.pick<Shape<D, T>>(
        {ball<D, T>(0, 0, 0.1), ball<D, T>(0, 0, 0.6), cube<D, T>(0, 0, 0.5),
         cube<D, T>(0, 0, 0.3, 0.6), Capsule<D, T>{vec<D, T>(-0.5, 0), vec<D, T>(0.5, 0), T(0.2)}});
    const T sunk = dice.pick({T(0.01), T(0.001), T(-0.01)});
    Vec<D, T> place = dice.grid_point<D, T>(-1, 1) / T(2);
    place += dice.times(dice.point<D, T>(), {0, T(0.004), T(0.1)});
    place.y = -bounds(shape).min.y - sunk;
    world.set_shape(mover, transformed(shifted(shape, place), frame)).value();
    world.update();
    require(!world.manifolds().empty() && world.contacts().empty() == (sunk < 0), "it is found");
    const auto check = [&](const Contact<D, T>& contact) {
      require_near(glm::dot(contact.normal, frame.rotation.matrix()[1]), -1, 1e-5, "the normal");
      require_at_most(contact.depth, sunk + 10 * accuracy<T>, "the depth");
    };
    std::ranges::for_each(world.contacts(), check);
    std::ranges::for_each(world.manifolds(), check);
  });
}

TEST_EACH_SPACE(Seams, AnEdgeShowsOnceItsNeighbourIsGoneAndAWallAlways) {
  World<D, T> world;
  const Id left = *world.add(block<D, T>(-2, -1, 0, 0), {}, {.kind = BodyKind::Static});
  world.add(block<D, T>(0, -1, 2, 0), {}, {.kind = BodyKind::Static}).value();
  world.add(block<D, T>(0.9, 0, 2, 3), {}, {.kind = BodyKind::Static}).value();
  world.add(ball<D, T>(-0.3, 1, 1.25)).value();
  world.update();
  ASSERT_EQ(world.contacts().size(), 3U);
  EXPECT_TRUE(near(world.contacts()[1].normal, vec<D, T>(0, 1)));
  EXPECT_TRUE(near(world.contacts()[2].normal, vec<D, T>(-1, 0)));
  world.remove(left).value();
  world.update();
  EXPECT_TRUE(near(world.contacts()[0].normal, glm::normalize(vec<D, T>(-0.3, 1))));
}

}  // namespace
}  // namespace choque::test
