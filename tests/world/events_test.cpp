#include "support/testing.hpp"

namespace choque::test {
namespace {

/// The events of the next update: E and X for a trigger's entry and exit, e and x for a solid's.
template <int D, class T>
std::string events_of(World<D, T>& world) {
  world.update();
  std::string events;
  for (const BodyPair& pair : world.exited()) events += pair.trigger ? 'X' : 'x';
  for (const BodyPair& pair : world.entered()) events += pair.trigger ? 'E' : 'e';
  return events;
}

template <std::floating_point T>
Mesh<T> zone(bool one_sided) {
  const Mesh<T> sides = surface_of(cube<3, T>(0, 0, 5));
  std::vector<Vec<3, T>> vertices;
  std::vector<std::size_t> indices;
  for (std::size_t i = 0; i < sides.triangle_count(); ++i) {
    const auto [a, b, c] = sides.triangle(i);
    vertices.insert(vertices.end(), {a, b, c});
    indices.insert(indices.end(), {3 * i, 3 * i + 1, 3 * i + 2});
  }
  return *Mesh<T>::create(vertices, indices, {.one_sided = one_sided});
}

TEST_EACH_SCALAR(Events, AClosedMeshTriggerIsEnteredAndLeftOnce) {
  const Box<3, T> crate = cube<3, T>(0, 0, 0.5, 0.3);
  const std::vector<Shape<3, T>> visitors{
      ball<3, T>(0, 0, 0.5),
      crate,
      hull_of(crate),
      surface_of(crate),
      Cone<T>{{0, 0, 0}, {1, 0, 0}, 1},
      *Compound<3, T>::create({ball<3, T>(-2, 0, 0.5), ball<3, T>(2, 0, 0.5)})};
  for (const Shape<3, T>& visitor : visitors) {
    for (int variant = 0; variant < 4; ++variant) {
      World<3, T> world = *World<3, T>::create({.manifolds = true});
      std::optional<Id> mover;
      if (variant % 2 == 0) mover = *world.add(visitor);
      world
          .add(zone<T>(variant >= 2), {vec<3, T>(20, 0), turn<3, T>(0.1)},
               {.kind = BodyKind::Trigger})
          .value();
      if (!mover) mover = *world.add(visitor);
      std::string events;
      for (int step = 40; step < 120; ++step) {
        world.set_position(*mover, vec<3, T>(step / 4.0, 0)).value();
        events += events_of(world);
      }
      EXPECT_EQ(events, "EX") << static_cast<int>(visitor.kind()) << ' ' << variant;
    }
  }
}

TEST_EACH_SCALAR(Events, AVolumeAnswersForItsInside) {
  World<3, T> world;
  const Id volume = *world.add(zone<T>(false), {}, {.kind = BodyKind::Trigger});
  const Sphere<3, T> inside = ball<3, T>(3, 0, 0.5);
  const QueryFilter triggers{.triggers = true};
  EXPECT_EQ(world.overlapping(inside, triggers).size(), 1U);
  EXPECT_EQ(world.nearest(inside, triggers)->distance, 0);
  EXPECT_EQ(world.raycast({inside.center, {1, 0, 0}}, triggers)->t, 0);
  EXPECT_EQ(world.sweep(inside, {-1, 0, 0}, triggers)->t, 0);
  EXPECT_FALSE(world.sweep(inside, {9, 0, 0}, triggers));
  EXPECT_NEAR(world.raycast({{9, 0, 0}, {-1, 0, 0}}, triggers)->t, 4, accuracy<T>);

  world.add(inside).value();
  EXPECT_EQ(events_of(world), "E");
  EXPECT_TRUE((pushes<3, T>(world.contacts()[0], {1, 0, 0}, 2.5, 10)));
  world.set_options(volume, {.kind = BodyKind::Static}).value();
  EXPECT_EQ(events_of(world), "X");
}

TEST_EACH_SPACE(Events, APairExitsAsWhatItWasAndEntersAsWhatItIs) {
  for (const bool manifolds : {false, true}) {
    World<D, T> world = *World<D, T>::create({.manifolds = manifolds});
    const Id floor = *world.add(block<D, T>(-9, -1, 9, 0), {}, {.kind = BodyKind::Static});
    world.add(ball<D, T>(-3, 0, 1)).value();
    world.add(ball<D, T>(3, 0, 1)).value();
    EXPECT_EQ(events_of(world), "ee");
    world.set_options(floor, {.kind = BodyKind::Trigger}).value();
    EXPECT_EQ(events_of(world), "xxEE");
    EXPECT_TRUE(world.manifolds().empty());
    world.set_options(floor, {.kind = BodyKind::Dynamic}).value();
    EXPECT_EQ(events_of(world), "XXee");
    world.set_options(floor, {.kind = BodyKind::Static, .user_data = 7}).value();
    EXPECT_EQ(events_of(world), "");
  }
}

TEST_EACH_SPACE(Events, ClearingMakesEveryIdStale) {
  World<D, T> world = *World<D, T>::create({.margin = T(0.1)});
  std::vector<Id> old;
  for (int round = 0; round < 3; ++round) {
    std::vector<Id> ids{*world.add(HalfSpace<D, T>{}, {}, {.kind = BodyKind::Static})};
    for (int i = 0; i < 100; ++i)
      ids.push_back(*world.add(ball<D, T>(3 * i, 0, 1), {},
                               {.kind = i % 2 == 0 ? BodyKind::Dynamic : BodyKind::Static}));
    for (const Id id : old) EXPECT_TRUE(refused(world.remove(id), ErrorCode::StaleId, "stale"));
    EXPECT_EQ(events_of(world), std::string(round == 1 ? 50 : 0, 'x') + std::string(50, 'e'));
    EXPECT_EQ(world.manifolds().size(), 50U);
    EXPECT_EQ(world.overlapping(block<D, T>(-9, 0.5, 400, 9)).size(), 100U);

    world.remove(ids[2]).value();
    world.clear();
    old.insert(old.end(), ids.begin(), ids.end());
    EXPECT_TRUE(world.size() == 0 && world.ids().empty() && !world.nearest(vec<D, T>(0, 0)));
    if (round == 0) continue;
    EXPECT_EQ(events_of(world), std::string(50, 'x'));
    EXPECT_TRUE(world.contacts().empty() && world.manifolds().empty());
  }
}

TEST_EACH_SPACE(Events, AMarginSwitchesManifoldsOn) {
  World<D, T> world = *World<D, T>::create({.margin = T(0.5)});
  world.add(ball<D, T>(0, 0, 1)).value();
  world.add(ball<D, T>(2.25, 0, 1)).value();
  EXPECT_EQ(events_of(world), "");
  ASSERT_EQ(world.manifolds().size(), 1U);
  EXPECT_NEAR(world.manifolds()[0].depth, -0.25, accuracy<T>);
}

}  // namespace
}  // namespace choque::test
