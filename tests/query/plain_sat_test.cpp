#include "query/sat/sat.hpp"
#include "shapes/visit.hpp"
#include "support/generators.hpp"
#include "support/reference.hpp"
#include "support/solids_of_revolution.hpp"
#include "support/testing.hpp"

/// The lesson's SAT tries every axis. Each quicker way to a depth is held against it.
namespace choque::test {
namespace {

template <int D, class T>
double plain_depth(const Shape<D, T>& a, const Shape<D, T>& b) {
  const Vec<D, double> origin = detail::anchor_of(detail::ref(a));
  return detail::separating_axis_test(detail::core_of(detail::ref(a), origin),
                                      detail::core_of(detail::ref(b), origin))
      .depth;
}

/// Returns whether they overlap.
template <int D, class T>
bool require_plain_depth(const Shape<D, T>& a, const Shape<D, T>& b) {
  const Real error =
      tolerance(solids_of(a), solids_of(b), accuracy<T>, std::numeric_limits<T>::epsilon());
  const double depth = std::max(plain_depth(a, b), 0.0);
  for (const auto& contact : {collide(a, b), collide(b, a)})
    require_near(contact ? contact->depth : 0, depth, error, "the depth");
  return depth > 0;
}

TEST_EACH_SPACE(PlainSat, MatchesBruteForceAndEveryFastPath) {
  const std::array<std::size_t, 3> solid_kinds{0, 2, 5};
  const std::array<std::size_t, 4> polytope_kinds{0, 2, 4, 5};
  std::size_t hits = 0;
  for_seeds(1000, [&](Dice& dice) {
    Stage<D, T> stage(dice);
    const Shape<D, T> a = generators<D, T>()[solid_kinds[dice.below(3)]].make(stage);
    const Shape<D, T> b = generators<D, T>()[polytope_kinds[dice.below(4)]].make(stage);
    const Real error =
        tolerance(solids_of(a), solids_of(b), accuracy<T>, std::numeric_limits<T>::epsilon());
    const Real truth = -gap(solids_of(a), solids_of(b)).length;
    require_near(std::max(plain_depth(a, b), 0.0), std::max(truth, Real{0}), error,
                 "the plain depth");
    hits += require_plain_depth(a, b) ? 1U : 0U;
  });
  EXPECT_GE(hits, effort(1000) / 10);
}

TEST(PlainSat, GivesTheNumbersOfTheLesson) {
  const auto diamond = [](double x, double y) {
    return cube<2, float>(x, y, 1, std::numbers::pi / 4);
  };
  const auto depth = plain_depth<2, float>;
  EXPECT_NEAR(depth(cube<2, float>(0, 0, 1), diamond(2, 0)), std::numbers::sqrt2 - 1, 1e-6);
  EXPECT_LT(depth(cube<2, float>(0, 0, 1), diamond(2, 2)), 0);
  EXPECT_EQ(depth(cube<2, float>(0, 0, 5), cube<2, float>(1, 0, 1)), 5);
}

template <std::floating_point T>
Shape<3, T> structured_hull(Dice& dice, std::size_t sides) {
  const Convex<3, T> hull =
      dice.pick({prism<T>, cone<T>, bipyramid<T>, sides <= 12 ? uv_sphere<T> : cone<T>})(sides);
  Pose<3, T> pose{dice.grid_point<3, T>(-1, 1) / T(2)};
  for (std::size_t turns = dice.below(3); turns > 0; --turns) {
    Vec<3, T> axis(0);
    axis[static_cast<int>(dice.below(3))] = 1;
    pose.rotation =
        pose.rotation * Rotation<3, T>::from_axis_angle(
                            axis, static_cast<T>(dice.whole(1, 7) * std::numbers::pi / 4));
  }
  return transformed(hull, pose);
}

TEST_EACH_SCALAR(PlainSat, StructuredHullsGetTheShortestPushInBothOrders) {
  for_seeds(1200, [](Dice& dice) {
    const Shape<3, T> a = structured_hull<T>(dice, dice.pick<std::size_t>({3, 4, 4, 6, 8, 12}));
    require_plain_depth(a, structured_hull<T>(dice, dice.pick<std::size_t>({3, 4, 4, 6, 8, 12})));
  });
}

/// These are too large to scan, and have vertices with a hundred neighbours.
TEST_EACH_SCALAR(PlainSat, FineConesAndPrismsDoToo) {
  for_seeds(60, [](Dice& dice) {
    const Shape<3, T> a = structured_hull<T>(dice, dice.pick<std::size_t>({72, 100}));
    require_plain_depth(a, structured_hull<T>(dice, dice.pick<std::size_t>({4, 6, 6, 72})));
  });
}

TEST_EACH_SCALAR(Hull, TheSupportOfAFineHullIsItsFarthestVertex) {
  for (const Convex<3, T>& hull :
       {cone<T>(1000), bipyramid<T>(500), prism<T>(300), uv_sphere<T>(48)}) {
    const Solid solid = solids_of<3, T>(hull)[0];
    const std::vector<Vec<3, T>> normals = face_normals(hull);
    for_seeds(300, [&](Dice& dice) {
      const Vec<3, T> normal = dice.times(normals[dice.below(normals.size())], {1, -1});
      const Vec<3, T> direction =
          glm::normalize(normal + dice.times(dice.direction<3, T>(), {0, T(1e-6), T(0.01), 9}));
      require_near(project(hull, direction).max, solid.height(spot(direction)), accuracy<T>,
                   "the height");
    });
  }
}

TEST_EACH_SCALAR(Hull, ParallelFacesAndAPoleOfManyPoints) {
  const Convex<3, T> diamond = hull_of(cube<3, T>(0, 0, 1, std::numbers::pi / 4));
  EXPECT_NEAR(collide(bipyramid<T>(4), diamond).value().depth, 1 + std::numbers::sqrt2 / 2,
              4 * accuracy<T>);
  const Convex<3, T> ball = transformed(uv_sphere<T>(12), {vec<3, T>(0.5, -0.5)});
  EXPECT_EQ(ball.vertices().size(), 62U);
  EXPECT_NEAR(collide(prism<T>(12), ball).value().depth, 1.448889, 2e-5);
}

}  // namespace
}  // namespace choque::test
