#include <numbers>

#include "support/testing.hpp"

namespace choque::test {
namespace {

TEST_EACH_SPACE(HalfSpaces, AreExactFarAlongTheirBoundary) {
  const HalfSpace<D, T> floor{vec<D, T>(0, 4), 8};
  for (const double x : {0.0, 1e7, -1e14}) {
    const Sphere<D, T> resting = ball<D, T>(x, 2.25, 0.5);
    EXPECT_EQ(collide(floor, resting).value().depth, T(0.25));
    EXPECT_EQ(collide(resting, floor).value().normal, (vec<D, T>(0, -1)));
    EXPECT_EQ(signed_distance(floor, vec<D, T>(x, -1)), -3);
    EXPECT_EQ(raycast(floor, {vec<D, T>(x, 5), vec<D, T>(1, -1)}).value().t, 3);
    EXPECT_EQ(sweep(ball<D, T>(x, 3.5, 0.5), vec<D, T>(7, -4), floor).value().t, T(0.25));
    EXPECT_FALSE(sweep(ball<D, T>(x, 2.5, 0.5), vec<D, T>(7, 0), floor));
  }
  const Box<D, T> sunk = cube<D, T>(3, -1000, 1, 0.3);
  EXPECT_FALSE(overlaps(floor, shifted(sunk, push_out(floor, sunk).value())));
  EXPECT_EQ(manifold(cube<D, T>(3, 2.5, 1), floor).value().points.size(), D == 2 ? 2U : 4U);
}

TEST_EACH_SPACE(HalfSpaces, GiveOneMergedManifoldForAnyPieces) {
  const Compound<D, T> table = *Compound<D, T>::create(
      {cube<D, T>(-3, 0.75, 1), cube<D, T>(3, 0.75, 1), cube<D, T>(0, 3, 1)});
  std::vector<Manifold<D, T>> found;
  manifolds(HalfSpace<D, T>{}, table, found);
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(found[1].part_b, 1U);
  merged_manifolds(HalfSpace<D, T>{}, table, found);
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].points.size(), D == 2 ? 2U : 4U);
  for (const ContactPoint<D, T>& point : found[0].points) EXPECT_EQ(std::abs(point.position.x), 4);
}

TEST_EACH_SPACE(HalfSpaces, TwoOverlapWithoutEndUnlessTheyFaceEachOther) {
  const HalfSpace<D, T> floor{vec<D, T>(0, 1), 1};
  const HalfSpace<D, T> ceiling{vec<D, T>(0, -2), -6};
  const HalfSpace<D, T> slope{vec<D, T>(1, 1), 9};
  EXPECT_EQ(distance(floor, ceiling).distance, 2);
  EXPECT_EQ(sweep(ceiling, vec<D, T>(0, -4), floor).value().t, T(0.5));
  EXPECT_TRUE(pushes(collide(floor, shifted(ceiling, vec<D, T>(5, -3))), vec<D, T>(0, 1), 1));
  EXPECT_EQ(collide(floor, slope).value().depth, endless<T>);
  EXPECT_EQ(collide(floor, floor).value().depth, endless<T>);
  EXPECT_FALSE(push_out(floor, slope));
  const Vec<D, T> shared = manifold(floor, slope).value().points[0].position;
  EXPECT_LE(signed_distance(floor, shared), 10 * accuracy<T>);
  EXPECT_LE(signed_distance(slope, shared), 10 * accuracy<T>);
}

TEST_EACH_SPACE(HalfSpaces, HaveEndlessBoundsAndMeasure) {
  const HalfSpace<D, T> ceiling{vec<D, T>(0, -2), -6};
  EXPECT_EQ(bounds(ceiling).min.y, 3);
  EXPECT_EQ(bounds(ceiling).max.y, endless<T>);
  EXPECT_EQ(bounds(HalfSpace<D, T>{vec<D, T>(1, 1), 0}).max.x, endless<T>);
  EXPECT_EQ(measure(ceiling), endless<T>);
  EXPECT_EQ(project(ceiling, vec<D, T>(0, 1)).min, 3);
  EXPECT_EQ(project(ceiling, vec<D, T>(1, 0)).min, -endless<T>);
  EXPECT_EQ(support(ceiling, vec<D, T>(0, -1)).y, 3);
  EXPECT_EQ(face_normals(ceiling), std::vector{(vec<D, T>(0, -1))});
  EXPECT_TRUE(near(transformed(ceiling, {vec<D, T>(1, 0), turn<D, T>(std::numbers::pi / 2)}).normal,
                   vec<D, T>(2, 0)));
}

TEST_EACH_SPACE(HalfSpaces, AreRefusedWhereBoundsAreNeeded) {
  const HalfSpace<D, T> floor;
  EXPECT_TRUE(refused(Compound<D, T>::create({ball<D, T>(0, 0, 1), floor}), ErrorCode::Unsupported,
                      "part 1 is a half-space"));
  EXPECT_TRUE(refused(mass_properties(floor), ErrorCode::Unsupported, "half-space"));
  EXPECT_TRUE(
      refused(validate(HalfSpace<D, T>{Vec<D, T>(0), 1}), ErrorCode::Flat, "normal is zero"));
  World<D, T> world;
  const Id id = *world.add(floor);
  EXPECT_TRUE(
      refused(world.move_and_slide(id, vec<D, T>(1, 0)), ErrorCode::Unsupported, "half-space"));
  EXPECT_TRUE(refused(CharacterController<D, T>(id).move(world, vec<D, T>(1, 0)),
                      ErrorCode::Unsupported, "half-space"));
}

}  // namespace
}  // namespace choque::test
