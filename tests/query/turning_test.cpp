#include <numbers>

#include "support/testing.hpp"
#include "trials/scene.hpp"

namespace choque::test {
namespace {

template <int D, class T>
struct Swing {
  Pose<D, T> from;
  Vec<D, T> travel;
  Vec<3, T> axis;
  T angle;

  [[nodiscard]] Pose<D, T> at(double t) const {
    const auto share = static_cast<T>(t);
    if constexpr (D == 2)
      return {from.position + travel * share,
              Rotation<2, T>::from_angle(angle * share) * from.rotation};
    if constexpr (D == 3)
      return {from.position + travel * share,
              Rotation<3, T>::from_axis_angle(axis, angle * share) * from.rotation};
  }
};

template <int D, class T>
bool check_against_samples(Dice& dice) {
  Stage<D, T> stage(dice);
  const Pose<D, T> from = stage.pose();
  const Shape<D, T> a = transformed(any_shape(stage), inverse(from));
  const Shape<D, T> b = shifted(any_shape(stage), stage.offset() * T(2));
  const Vec<D, T> travel = stage.offset() * dice.pick<T>({0, 3});
  const Vec<3, T> axis = dice.one_in(2) ? Vec<3, T>(0, 0, 1) : dice.direction<3, T>();
  const Swing<D, T> swing{from, travel, axis, static_cast<T>(dice.uniform(-3, 3))};
  const Scene<D, T> scene(transformed(a, from), b);
  if (scene.unbounded() || !validate(a)) return false;
  const Real error = 4 * scene.error + 1e-4 * stage.scale;
  if (scene.truth.length <= error) return false;
  const auto hit = sweep_turning(a, from, swing.at(1), b);
  scene.described("", [&] {
    for (int sample = 0; sample <= 100; ++sample) {
      const auto contact =
          collide(transformed(a, swing.at((hit ? double{hit->t} : 1) * sample / 100)), b);
      if (contact) require_at_most(contact->depth, error, "the depth before the impact");
    }
    if (!hit) return;
    const Scene<D, T> arrived(transformed(a, swing.at(hit->t)), b);
    const Solids piece_a{arrived.solid_a.at(hit->part_a)};
    const Solids piece_b{arrived.solid_b.at(hit->part_b)};
    require_near(gap(piece_a, piece_b).length, 0, error, "the gap at the impact");
    require_at_most(std::max(gap(piece_a, spot(hit->point)), gap(piece_b, spot(hit->point))), error,
                    "the gap at its point");
    unit_normal(hit->normal);
  });
  return hit.has_value();
}

TEST_EACH_SPACE(Turning, NoSampleOverlapsBeforeTheImpact) {
  std::size_t hits = 0;
  for_seeds(600, [&](Dice& dice) { hits += check_against_samples<D, T>(dice) ? 1 : 0; });
  EXPECT_GE(hits, effort(600) / 30);
}

TEST_EACH_SPACE(Turning, AThinBladeHitsWhatIsClearOfBothEndsOfItsTurn) {
  const Pose<D, T> turned{Vec<D, T>(0), turn<D, T>(3)};
  const Capsule<D, T> blade{Vec<D, T>(0), vec<D, T>(10, 0), 0};
  const auto hit = sweep_turning(blade, {}, turned, ball<D, T>(0, 5, 1e-3));
  ASSERT_TRUE(hit);
  EXPECT_NEAR(hit->t * 3, std::acos(1e-3 / 5), 1e-5);
  EXPECT_LT(glm::distance(hit->normal, vec<D, T>(-1, 0)), 1e-3);
  EXPECT_FALSE(sweep_turning(blade, {}, turned, ball<D, T>(0, 10.002, 1e-3)));
  EXPECT_FALSE(sweep_turning(blade, {}, {Vec<D, T>(0), turn<D, T>(3.3)}, ball<D, T>(0, 5, 1e-3)));

  // A point is never deep in a flat wall.
  const Triangle<D, T> wall{vec<D, T>(0, 1, -5), vec<D, T>(0, 1, 5), vec<D, T>(0, 9)};
  EXPECT_NEAR(sweep_turning(ball<D, T>(4, 0, 0), {}, turned, wall).value().t * 3,
              std::numbers::pi / 2, 1e-5);
}

TEST_EACH_SCALAR(Turning, SlidingAndRollingOnAFloorAreNoImpact) {
  const Mesh<T> tiles =
      transformed(terrain<T>(8, [](double, double) { return 0.0; }), {{-4, 0, -4}});
  const Rotation<3, T> yaw = Rotation<3, T>::from_axis_angle({0, 1, 0}, 2);
  const Cylinder<T> wheel{{0, 0, -1}, {0, 0, 1}, 1};
  for (const Shape<3, T>& floor : {Shape<3, T>(tiles), Shape<3, T>(block<3, T>(-5, -1, 5, 0)),
                                   Shape<3, T>(HalfSpace<3, T>())}) {
    for (const T height : {T(1), T(0.99)}) {
      const Pose<3, T> start{{0, height, 0}};
      EXPECT_FALSE(sweep_turning(cube<3, T>(0, 0, 1), start, {{2, height, 0}, yaw}, floor));
      EXPECT_FALSE(sweep_turning(wheel, start, {{1, height, 0}, turn<3, T>(-1)}, floor));
      const auto tipped =
          sweep_turning(cube<3, T>(0, 0, 1), start, {start.position, turn<3, T>(1)}, floor);
      ASSERT_TRUE(tipped);
      EXPECT_EQ(tipped->t, 0);
      EXPECT_LT(glm::distance(tipped->normal, Vec<3, T>(0, -1, 0)), 1e-3);
    }
  }
}

}  // namespace
}  // namespace choque::test
