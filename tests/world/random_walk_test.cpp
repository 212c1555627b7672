#include "world/course.hpp"

namespace choque::test {
namespace {

/// A closed hall with thin walls, whose floor has steps, ramps and steep slopes, under low beams.
std::vector<Outline> hall(Dice& dice) {
  std::vector<Outline> all{slab(-0.05, -9, 0, 9), slab(-1, 6, 30, 6.05)};
  Spot2 end(0, 0);
  while (end.x < 12) {
    const Spot2 from = end + Spot2(0, dice.pick({0.0, 0.0, 0.05, 0.3, -0.3, 0.6}));
    const double run = dice.pick({0.25, 0.6, 1.5});
    end = from + Spot2(run, run * tan_of(dice.pick({0.0, 0.0, 20.0, 40.0, 55.0})) *
                                (from.y > 0.5 ? -1 : 1));
    all.push_back(slope(from, end));
    if (from.x > 2 && dice.one_in(5))
      all.push_back({from + Spot2(0, 2.4),
                     end + Spot2(0, dice.pick({1.7, 1.9, 2.2})),
                     {end.x, 6},
                     {from.x, 6}});
  }
  all.push_back(slab(end.x, -9, end.x + 0.05, 9));
  return all;
}

template <int D, class T>
void check_floor_is_not_lost(Course<D, T>& course) {
  const Shape<D, T> shape =
      transformed(*course.world.shape(course.hero.id()), *course.world.pose(course.hero.id()));
  // A floor that it only grazes does not count.
  const auto has_floor = [&](double aside) {
    const auto below = course.world.sweep(shifted(shape, course.to_motion(aside, 0)),
                                          course.to_motion(0, -0.35), {.ignore = course.hero.id()});
    return below && glm::dot(below->normal, glm::normalize(course.to_motion(0, -1))) > 0.72;
  };
  require(!has_floor(0) || !has_floor(course.error()) || !has_floor(-course.error()),
          "no floor is within the distance to snap");
}

TEST_EACH_SPACE(RandomWalk, NeverCrossesASurfaceJittersOrLosesTheFloor) {
  for_seeds(16, [](Dice& dice) {
    Course<D, T> course(dice);
    course.build(hall(dice), {.kind = BodyKind::Static}, 40);
    course.put(0.4, 3);
    const bool controlled = !dice.one_in(3);
    const auto move = [&](const Vec<3, double>& v) -> SlideResult<D, T> {
      return controlled ? course.walk(v.x, v.y, v.z) : course.slide(v.x, v.y, v.z);
    };
    Vec<3, double> velocity(0);
    bool grounded = false;
    for (int frame = 0; frame < 600; ++frame) {
      if (frame % 20 == 0) {
        velocity.x = dice.pick({-6.0, -1.0, 0.01, 2.0, 6.0, 6.0, 25.0});
        velocity.z = dice.pick({0.0, 1.0, -1.0});
        if (grounded && dice.one_in(4)) velocity.y = 6;
      }
      velocity.y -= 20 * course.tick;
      const SlideResult<D, T> moved = move(velocity);
      require(!moved.crushed, "it never squeezes itself");
      require(course.at().x > 0 && course.at().y > -8 && course.at().y < 6, "it is in the hall");
      if (frame % 4 == 0)
        require_at_most(course.depth(), course.error() + 40 * accuracy<double>, "the depth");
      if (controlled && grounded && velocity.y <= 0 && !moved.on_floor)
        check_floor_is_not_lost(course);
      grounded = moved.on_floor;
      if (grounded || moved.on_ceiling) velocity.y = std::min(velocity.y, 0.0) * (grounded ? 0 : 1);
      if (!grounded || frame % 20 != 19) continue;
      const SlideResult<D, T> rest = move({0, -1, 0});
      for (int still = 0; still < 3 && rest.on_floor; ++still)
        require(move({0, -1, 0}).position == rest.position,
                "at rest, it stays exactly where it is");
    }
  });
}

TEST(RandomWalk, StaysInAClutteredRoomFarFromTheOrigin) {
  for_seeds(40, [](Dice& dice) {
    const Vec<3> middle(1e6F);
    World<3> world;
    world.add(surface_of(Box<3>{middle, Vec<3>(3)})).value();
    for (int i = 0; i < 12; ++i) {
      const Vec<3> place = middle + dice.point<3, float>(-3, 3);
      const Vec<3> half = dice.point<3, float>(0.1, 0.8);
      if (glm::distance(place, middle) > 2.3)
        world.add(Box<3>{place, half, dice.rotation<3, float>()}).value();
    }
    const Id id = *world.add(dice.pick<Shape<3>>({Capsule<3>{{0, -0.5F, 0}, {0, 0.5F, 0}, 0.4F},
                                                  Box<3>{{}, {0.4F, 0.8F, 0.4F}}}),
                             {middle});
    for (int frame = 0; frame < 300; ++frame) {
      const Vec<3> at = world.move_and_slide(id, dice.point<3, float>(-2, 2))->position;
      require(contains(Aabb<3>{middle - 3.0F, middle + 3.0F}, at), "it is in the room");
    }
  });
}

}  // namespace
}  // namespace choque::test
