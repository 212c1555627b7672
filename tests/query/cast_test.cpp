#include <numbers>

#include "support/testing.hpp"

namespace choque::test {
namespace {

template <int D, class T>
std::vector<Shape<D, T>> forms_of(const Aabb<D, T>& box) {
  const Box<D, T> oriented = transformed(box, {});
  return {box, oriented, hull_of(oriented)};
}

TEST_EACH_SPACE(Ray, FromInsideHitsAtOnce) {
  EXPECT_EQ(raycast(ball<D, T>(0, 0, 1), {vec<D, T>(0, 0.5), vec<D, T>(0, 1)}).value().t, 0);
}

TEST_EACH_SCALAR(Ray, ParallelToAFaceAndAboveItMisses) {
  for (const auto& shape : forms_of(block<2, T>(-0.875, -11.5, 0.875, 11.5))) {
    EXPECT_FALSE(raycast(shape, {vec<2, T>(-3.869416, 13.0693407), {1, 0}}));
  }
}

TEST_EACH_SPACE(Ray, AlongAFaceOrAnEdgeHits) {
  for (const auto& shape : forms_of(block<D, T>(32, 32, 96, 96))) {
    for (const double zero : {0.0, -0.0}) {
      for (const double z : {0, 10}) {
        const RayHit<D, T> hit =
            raycast(shape, {vec<D, T>(16, 32, z), vec<D, T>(1, zero, zero)}).value();
        EXPECT_NEAR(hit.t, 16, 64 * accuracy<T>);
        EXPECT_TRUE(near(hit.normal, vec<D, T>(-1, 0)));
      }
    }
  }
}

TEST_EACH_SCALAR(Ray, PastTheEndOfASegmentMisses) {
  const T diagonal = std::numbers::sqrt2_v<T> / 2;
  EXPECT_FALSE(raycast(Capsule<2, T>{vec<2, T>(0.5, 0), vec<2, T>(0.5, 0.5), 0},
                       {vec<2, T>(0, 0.5), {diagonal, diagonal}}));
}

TEST_EACH_SCALAR(Ray, AtAPlainBoxIsExact) {
  const Ray<3, T> ray{vec<3, T>(5.506727, 1.292858, 1.102663),
                      vec<3, T>(-0.9288276525416223, 0.0038172817990363185, -0.3704924023967104)};
  EXPECT_NEAR(raycast(cube<3, T>(0, 2.024, 2.024), ray).value().t, 3.749594438182312,
              4 * accuracy<T>);
}

TEST_EACH_SPACE(Ray, FromTwelveThousandAwayTellsHitFromMiss) {
  const Sphere<D, T> target = ball<D, T>(0, 0, 0.5);
  const RayHit<D, T> hit = raycast(target, {vec<D, T>(-12000, 0.3), vec<D, T>(1, 0)}).value();
  EXPECT_NEAR(hit.t, 11999.6, 0.001);
  EXPECT_TRUE(near(hit.normal, vec<D, T>(-0.8, 0.6), 10));
  EXPECT_FALSE(raycast(target, {vec<D, T>(-12000, 0.6), vec<D, T>(1, 0)}));
}

TEST_EACH_SPACE(Ray, CountsInUnitsOfItsDirectionUpToMaxT) {
  const Sphere<D, T> target = ball<D, T>(5, 0, 1);
  EXPECT_EQ(raycast(target, {vec<D, T>(0, 0), vec<D, T>(2, 0), 2}).value().t, 2);
  EXPECT_FALSE(raycast(target, {vec<D, T>(0, 0), vec<D, T>(2, 0), T(1.9)}));
  EXPECT_FALSE(raycast(target, {vec<D, T>(0, 0), vec<D, T>(0, 0)}));
  EXPECT_TRUE(raycast(target, {vec<D, T>(5, 0), vec<D, T>(0, 0)}));
}

TEST_EACH_SPACE(Sweep, AFastBulletStopsAtAThinWall) {
  for (const double radius : {0.0, 0.01}) {
    for (const double angle : {0.0, 0.3}) {
      const Box<D, T> wall{vec<D, T>(0, 0), vec<D, T>(0, 5, 5), turn<D, T>(angle)};
      const SweepHit<D, T> hit =
          sweep(ball<D, T>(-100, 0, radius), vec<D, T>(1e4, 0), wall).value();
      EXPECT_NEAR(hit.t * 1e4, 100 - radius / std::cos(angle), 100 * accuracy<T>);
      EXPECT_TRUE(near(hit.normal, vec<D, T>(std::cos(angle), std::sin(angle))));
    }
  }
}

TEST_EACH_SPACE(Sweep, ARestingShapeSlidesOrLeavesButCannotSink) {
  for (const double angle : {0.0, 0.4}) {
    const Pose<D, T> slope{vec<D, T>(7, 3), turn<D, T>(angle)};
    const auto along = [&](double x, double y) { return slope.rotation * vec<D, T>(x, y); };
    const Box<D, T> floor = transformed(block<D, T>(-5, -1, 2, 0), slope);
    const Box<D, T> next_tile = transformed(block<D, T>(2, -1, 9, 0), slope);
    for (const Shape<D, T>& upright : std::vector<Shape<D, T>>{
             cube<D, T>(0, 1, 1), ball<D, T>(0, 1, 1), hull_of(cube<D, T>(0, 1, 1))}) {
      const Shape<D, T> resting = transformed(upright, slope);
      EXPECT_FALSE(sweep(resting, along(4, 0), floor));
      EXPECT_FALSE(sweep(resting, along(4, 0), next_tile));
      EXPECT_FALSE(sweep(resting, along(1, 1), floor));
      EXPECT_NEAR(sweep(resting, along(1, -1), floor).value().t, 0, accuracy<T>);
    }
  }
}

TEST_EACH_SPACE(Sweep, FromAnOverlapHitsOnlyWhenGoingDeeper) {
  const Aabb<D, T> floor = block<D, T>(-9, -9, 9, 0);
  EXPECT_EQ(sweep(cube<D, T>(0, 0.5, 1), vec<D, T>(0, -1), floor).value().t, 0);
  EXPECT_FALSE(sweep(cube<D, T>(0, 0.5, 1), vec<D, T>(0, 1), floor));
  EXPECT_FALSE(sweep(cube<D, T>(0, 0.5, 1), vec<D, T>(1, 0), floor));
}

/// The manual's recipe, in a closed tetrahedron with sharp edges.
TEST(Raycast, ABounceStaysInsideAClosedMesh) {
  const auto room = *Mesh<>::create({{0, 0, 0}, {9, 0, 0}, {0, 1, 0}, {0, 0, 3}},
                                    {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3});
  for_seeds(5000, [&](Dice& dice) {
    Ray<3> ray{{1, 0.25F, 0.5F}, dice.direction<3, float>()};
    for (int bounce = 0; bounce < 40; ++bounce) {
      const RayHit<3> hit = raycast(room, ray).value();
      const float lift = 1e-5F * (glm::length(ray.origin) + glm::length(hit.point));
      const float t = std::max(hit.t + lift / glm::dot(ray.direction, hit.normal), 0.0F);
      ray = {ray.origin + ray.direction * t, glm::reflect(ray.direction, hit.normal)};
    }
    require(contains(room, ray.origin), "it is still inside");
  });
}

}  // namespace
}  // namespace choque::test
