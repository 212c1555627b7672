#include "support/testing.hpp"

/// Characters on half-spaces, height fields and round shapes, and as round shapes.
namespace choque::test {
namespace {

/// Each has its feet at its position.
template <std::floating_point T>
std::vector<Shape<3, T>> figures() {
  return {Capsule<3, T>{vec<3, T>(0, 0.3), vec<3, T>(0, 1.5), T(0.3)},
          Box<3, T>{vec<3, T>(0, 0.9), vec<3, T>(0.3, 0.9, 0.3)},
          Cylinder<T>{{0, 0, 0}, vec<3, T>(0, 1.8), T(0.3)},
          Cone<T>{{0, 0, 0}, vec<3, T>(0, 1.8), T(0.3)}};
}

template <std::floating_point T>
void walk_over(const Shape<3, T>& ground, const Shape<3, T>& figure, Dice& dice) {
  World<3, T> world;
  world.add(ground, {}, {.kind = BodyKind::Static}).value();
  CharacterController<3, T> hero(*world.add(figure, {{6, 4, 6}}));
  require(hero.move(world, {0, -9, 0})->on_floor, "it lands");
  const Vec<2, T> way = dice.direction<2, T>() / T(16);
  for (int frame = 0; frame < 60; ++frame) {
    const Vec<3, T> before = world.pose(hero.id())->position;
    const CharacterMove<3, T> moved = *hero.move(world, {way.x, T(-0.02), way.y});
    require(moved.on_floor && !moved.on_wall && !moved.crushed, "it stays on the floor");
    require_at_most(0.9 / 16, glm::distance(moved.position, before), "nine tenths of its pace");
    const auto contact = collide(transformed(figure, {moved.position}), ground, T(1));
    require_near(contact.value().depth, 0, 1e-4, "its depth");
  }
}

TEST_EACH_SCALAR(Grounds, EveryFigureKeepsItsPaceOnEveryGround) {
  std::vector<T> hills;
  for (int i = 0; i < 25 * 25; ++i) {
    const int row = i / 25;
    hills.push_back(static_cast<T>(std::sin(i % 25 * 0.4) * std::cos(row * 0.3) * 0.3));
  }
  const HeightField<T> field = *HeightField<T>::create(hills, 25, {T(0.5), T(0.5)});
  const std::vector<Shape<3, T>> grounds{HalfSpace<3, T>{vec<3, T>(0.2, 1, -0.1), 1},
                                         field,
                                         *scaled(field, {2, -1, 1}),
                                         Cylinder<T>{{6, -1, 6}, {6, 0, 6}, 9},
                                         Cylinder<T>{{-9, -20, 6}, {20, -20, 6}, 20},
                                         Cone<T>{{5, -2, 5}, {5, 1, 5}, 15}};
  for (std::size_t ground = 0; ground < grounds.size(); ++ground) {
    for (const Shape<3, T>& figure : figures<T>()) {
      SCOPED_TRACE(testing::Message()
                   << "ground " << ground << ", figure " << static_cast<int>(figure.kind()));
      for_seeds(4, [&](Dice& dice) { walk_over(grounds[ground], figure, dice); });
    }
  }
}

TEST_EACH_SCALAR(Grounds, EveryFigureClimbsAStepAndSlidesRoundAPillar) {
  for (const Shape<3, T>& figure : figures<T>()) {
    SCOPED_TRACE(static_cast<int>(figure.kind()));
    World<3, T> world;
    for (const Shape<3, T>& ground :
         std::vector<Shape<3, T>>{HalfSpace<3, T>(), Cylinder<T>{{5, 0, 0}, vec<3, T>(5, 0.25), 4},
                                  Cylinder<T>{vec<3, T>(4, 0, 0.4), vec<3, T>(4, 5, 0.4), T(0.5)},
                                  HalfSpace<3, T>{{-1, 0, 0}, -7}})
      world.add(ground, {}, {.kind = BodyKind::Static}).value();
    CharacterController<3, T> hero(*world.add(figure));
    CharacterMove<3, T> moved;
    for (int frame = 0; frame < 300; ++frame)
      moved = *hero.move(world, vec<3, T>(0.05, -0.02, frame < 150 ? -0.004 : 0));
    EXPECT_NEAR(moved.position.x, 6.7, 1e-4);
    EXPECT_NEAR(moved.position.y, 0.25, 1e-4);
    EXPECT_TRUE(moved.on_floor && moved.on_wall);
  }
}

TEST_EACH_SPACE(Grounds, AHalfSpaceHidesTheEdgeOfATileThatIsFlushWithIt) {
  World<D, T> world;
  world.add(block<D, T>(0, -1, 5, 0), {}, {.kind = BodyKind::Static}).value();
  world.add(cube<D, T>(-0.99, 0.9, 1)).value();
  world.update();
  EXPECT_TRUE(near(world.contacts()[0].normal, vec<D, T>(-1, 0)));
  const Id floor = *world.add(HalfSpace<D, T>(), {}, {.kind = BodyKind::Static});
  world.update();
  ASSERT_EQ(world.contacts().size(), 2U);
  EXPECT_TRUE(near(world.contacts()[0].normal, vec<D, T>(0, 1)));
  world.remove(floor).value();
  world.update();
  EXPECT_TRUE(near(world.contacts()[0].normal, vec<D, T>(-1, 0)));
}

}  // namespace
}  // namespace choque::test
