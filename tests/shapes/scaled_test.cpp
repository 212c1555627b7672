#include <numbers>

#include "support/generators.hpp"
#include "support/reference.hpp"
#include "support/testing.hpp"

namespace choque::test {
namespace {

TEST_EACH_SPACE(Scaled, EveryShadowGrowsByTheFactor) {
  for_seeds(300, [](Dice& dice) {
    Stage<D, T> stage(dice);
    const Shape<D, T> part = any_shape(stage, convex_kinds<D>);
    const Compound<D, T> whole = *Compound<D, T>::create({part, any_shape(stage, convex_kinds<D>)});
    const T factor = dice.pick<T>({T(0.3), 5, -2});
    const Solids grown = solids_of<D, T>(scaled(whole, factor).value());
    const Spot axis = spot(dice.direction<D, T>());
    require_near(grown[0].height(factor > 0 ? axis : -axis),
                 std::abs(factor) * solids_of(part)[0].height(axis),
                 tolerance(grown, grown, accuracy<T>, std::numeric_limits<T>::epsilon()),
                 "the end of the shadow");
  });
}

TEST_EACH_SPACE(Scaled, AHullIsStretchedAlongItsOwnAxes) {
  const Convex<D, T> hull = transformed(hull_of(cube<D, T>(2, 0, 1)),
                                        {vec<D, T>(0, 10), turn<D, T>(std::numbers::pi / 2)});
  const Convex<D, T> stretched = *scaled(hull, vec<D, T>(-2, 3, 1));
  EXPECT_TRUE(near(bounds(stretched).min, vec<D, T>(-3, 4, -1), 10));
  EXPECT_TRUE(near(bounds(stretched).max, vec<D, T>(3, 8, 1), 10));
  EXPECT_EQ(stretched.face_count(), 2U * D);
  EXPECT_NEAR(measure(stretched), 6 * measure(hull), 100 * accuracy<T>);
}

TEST_EACH_SCALAR(Scaled, AMirroredMeshKeepsItsFrontAndItsInside) {
  const Mesh<T> ramp =
      *Mesh<T>::create({{0, 0, 0}, {0, 0, 4}, {4, 4, 0}}, {0, 1, 2}, {.one_sided = true});
  const Mesh<T> mirrored = *scaled(*scaled(ramp, {-1, 1, 1}), {4, 3, 1});
  const Vec<3, T> front(0.6, 0.8, 0);
  const Vec<3, T> on_it(-4, 3, 1);
  EXPECT_TRUE(near(raycast(mirrored, {on_it + front, -front}).value().normal, front));
  EXPECT_FALSE(raycast(mirrored, {on_it - front, front}));
  EXPECT_TRUE(
      pushes(collide(mirrored, Sphere<3, T>{on_it + front / T(4), T(0.5)}), front, 0.25, 16));
  EXPECT_FALSE(collide(mirrored, Sphere<3, T>{on_it - front / T(4), T(0.5)}));
  const auto [a, b, c] = mirrored.triangle(0);
  EXPECT_TRUE(near(glm::normalize(glm::cross(b - a, c - a)), front));

  const Mesh<T> room = *scaled(surface_of(cube<3, T>(2, 0, 1)), {-2, 3, 1});
  EXPECT_NEAR(signed_distance(room, {-4, 1, 0}), -1, accuracy<T>);
  EXPECT_FALSE(contains(room, {2, 0, 0}));
  EXPECT_NEAR(mass_properties(room)->measure, 48, 100 * accuracy<T>);
}

TEST(Scaled, BadFactorsAndShapesAreNamed) {
  const Mesh<> mesh = surface_of(cube<3, float>(0, 0, 1));
  EXPECT_TRUE(refused(scaled(mesh, 0), ErrorCode::Flat, "zero"));
  EXPECT_TRUE(refused(scaled(mesh, {1, not_a_number<float>, 1}), ErrorCode::NotFinite, "scale"));
  EXPECT_TRUE(refused(scaled(mesh, 1e20F), ErrorCode::LimitExceeded, "max_coordinate"));
  EXPECT_TRUE(refused(scaled(hull_of(cube<3, float>(0, 0, 1)), 1e-20F), ErrorCode::LimitExceeded,
                      "min_extent"));
  EXPECT_TRUE(refused(scaled(*Compound<3>::create({Sphere<3>()}), {1, 2, 1}),
                      ErrorCode::Unsupported, "Compound"));
}

}  // namespace
}  // namespace choque::test
