#include "support/build.hpp"
#include "support/reference.hpp"
#include "support/require.hpp"
#include "trials/trials.hpp"

/// A character in a carriage of thin slabs. The carriage drives and rises at any speed, and its two
/// gates move within it. Every wall is square to an axis, so plain comparisons are the reference.
namespace choque::test {
namespace {

template <int D, class T>
class Carriage {
 public:
  explicit Carriage(Dice& dice) : dice_(dice), hero_(*world_.add(figure(), {vec<D, T>(0, 0.5)})) {
    const BodyKind kind = dice.pick({BodyKind::Static, BodyKind::Dynamic});
    floor_ = *world_.add(slab(-9, -0.05, 9, 0), {}, {.kind = kind, .one_way = dice.one_in(2)});
    gates_ = {*world_.add(slab(-0.05, -1, 0, 99), {}, {.kind = kind}),
              *world_.add(slab(0, -1, 0.05, 99), {}, {.kind = kind})};
    place_bodies();
  }

  void run(int frames) {
    Vec<D, double> velocity(0);
    Vec<3, double> own(0);
    std::array gate_speeds{0.0, 0.0};
    for (int frame = 0; frame < frames; ++frame) {
      if (frame % 10 == 1) {
        velocity.x = dice_.pick({0.0, 0.01, -0.3, 0.7});
        velocity.y = dice_.pick({0.0, 0.0, 0.04, 0.4, -0.1});
        own.x = dice_.pick({0.0, 0.05, -0.05, 0.4});
        own.y = dice_.pick({own.y, 0.15});
        for (double& speed : gate_speeds) speed = dice_.pick({0.0, 0.02, 0.36, -0.36, 0.9, -0.9});
      }
      origin_ += velocity;
      ends_[0] = std::max(std::min(ends_[0] + gate_speeds[0], ends_[1] - 0.7), -6.0);
      ends_[1] = std::min(std::max(ends_[1] + gate_speeds[1], ends_[0] + 0.7), 6.0);
      place_bodies();
      own.y -= 0.01;
      const CharacterMove<D, T> moved = *hero_.move(world_, Vec<D, T>(own));
      const Vec<D, double> at = Vec<D, double>(moved.position) - origin_;
      const double error = 1e-3;
      require(!moved.crushed, "there is always room");
      require_at_most(-at.y, error, "the depth under the floor");
      require_at_most(ends_[0] + 0.3 - at.x, error, "the depth in the first gate");
      require_at_most(at.x + 0.3 - ends_[1], error, "the depth in the second gate");
      if (moved.on_floor) own.y = 0;
    }
  }

 private:
  static Aabb<D, T> slab(double left, double bottom, double right, double top) {
    return {vec<D, T>(left, bottom, -9), vec<D, T>(right, top, 9)};
  }

  Shape<D, T> figure() {
    return dice_.pick<Shape<D, T>>(
        {Capsule<D, T>{vec<D, T>(0, 0.3), vec<D, T>(0, 1.5), T(0.3)},
         Aabb<D, T>{vec<D, T>(-0.3, 0, -0.3), vec<D, T>(0.3, 1.8, 0.3)}});
  }

  void place_bodies() {
    world_.set_position(floor_, Vec<D, T>(origin_)).value();
    for (std::size_t i = 0; i < 2; ++i)
      world_.set_position(gates_[i], Vec<D, T>(origin_ + vec<D, double>(ends_[i], 0))).value();
  }

  Dice& dice_;
  World<D, T> world_;
  CharacterController<D, T> hero_;
  Id floor_;
  std::array<Id, 2> gates_;
  Vec<D, double> origin_{0};
  std::array<double, 2> ends_{-2, 2};
};

/// Tilted boxes on flat ground.
template <int D, class T>
void walk_among_clutter(Dice& dice) {
  World<D, T> world;
  world.add(HalfSpace<D, T>{vec<D, T>(0, 1), 0}).value();
  Solids clutter;
  for (int i = 0; i < 3; ++i) {
    Vec<D, T> centre = dice.point<D, T>();
    centre += vec<D, T>(3, -0.6);
    const double angle = dice.uniform(0, 0.8);
    const Rotation<D, T> frame = dice.rotation<D, T>();
    const Box<D, T> box{centre, Vec<D, T>(1), frame * turn<D, T>(angle) * inverse(frame)};
    world.add(box, {}, {.kind = BodyKind::Static}).value();
    clutter.push_back(solid_of(box));
  }
  const Shape<D, T> figure =
      dice.pick<Shape<D, T>>({Capsule<D, T>{vec<D, T>(0, 0.4), vec<D, T>(0, 1.4), T(0.4)},
                              Aabb<D, T>{vec<D, T>(-0.3, 0, -0.3), vec<D, T>(0.3, 1.8, 0.3)}});
  CharacterController<D, T> hero(*world.add(figure, {vec<D, T>(-0.3, 0)}), {.step_height = T(0.3)});
  const Vec<D, T> motion = vec<D, T>(dice.pick({0.05, 0.2}), -0.01);
  for (int frame = 0; frame < 60; ++frame) {
    const Vec<D, T> before = world.pose(hero.id())->position;
    const CharacterMove<D, T> moved = *hero.move(world, motion);
    const Vec<D, T> lost = (moved.position - before - motion) * vec<D, T>(1, 0, 1);
    if (!moved.on_wall && !moved.on_ceiling)
      require_at_most(glm::length(lost), 1e-3, "the motion that is lost with no wall");
    if (frame % 20 == 19)
      require_at_most(-gap(clutter, solids_of(shifted(figure, moved.position))).length, 1e-3,
                      "the depth");
  }
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
void Trials<D, T>::character(Dice& dice) {
  if (dice.one_in(2)) return walk_among_clutter<D, T>(dice);
  Carriage<D, T>(dice).run(100);
}

CHOQUE_TRIAL(character, Dice&);

}  // namespace choque::test
