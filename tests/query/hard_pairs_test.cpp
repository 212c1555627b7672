#include "support/generators.hpp"
#include "support/reference.hpp"
#include "support/testing.hpp"

/// Kinds of pair that collision libraries are known to get wrong.
namespace choque::test {
namespace {

/// Boxes have a path of their own, so each case is also run on their hulls.
template <int D, class T>
void expect_push(const Box<D, T>& a, const Box<D, T>& b, const VecArg<D, T>& normal, double depth) {
  EXPECT_TRUE(pushes(collide(a, b), normal, depth, 6));
  EXPECT_TRUE(pushes(collide(b, a), -normal, depth, 6));
  EXPECT_TRUE(pushes(collide(a, hull_of(b)), normal, depth, 6));
}

template <std::floating_point T>
Rotation<3, T> quaternion(double w, double x, double y, double z) {
  return Rotation<3, T>::from_quat(glm::dquat(w, x, y, z));
}

template <std::floating_point T>
Convex<2, T> polygon(std::initializer_list<Vec<2, double>> corners) {
  return Convex<2, T>::from_outline(std::vector(corners)).value();
}

TEST_EACH_SCALAR(AlignedFaces, CubesThatTouchHaveDepthZero) {
  const Vec<3, T> half(T(0.5));
  expect_push<3, T>({half, half}, {half + vec<3, T>(1, 0), half}, {1, 0, 0}, 0);
}

TEST_EACH_SCALAR(AlignedFaces, CubesStackedOnOneAxis) {
  expect_push<3, T>(cube<3, T>(0, 0, 1), {vec<3, T>(0, 0, 1.9), {1, 1, 1}}, {0, 0, 1}, 0.1);
}

TEST_EACH_SPACE(AlignedFaces, DistanceBetweenCubes) {
  EXPECT_NEAR(distance(cube<D, T>(0, 4, 0.5), cube<D, T>(0, 0, 0.5)).distance, 3, accuracy<T>);
  EXPECT_NEAR(distance(hull_of(cube<D, T>(0, 4, 0.5)), hull_of(cube<D, T>(0, 0, 0.5))).distance, 3,
              accuracy<T>);
}

TEST_EACH_SCALAR(ParallelEdges, BoxesTurnedAlikeOrATenMillionthApart) {
  const auto rotation =
      quaternion<T>(0.9393727128473789, 0.0916432938695913, 0.1832865877391826, 0.2749298816087739);
  const auto nearly = quaternion<T>(0.9393727042749326, 0.09164332295583369, 0.18328656661384132,
                                    0.2749299152870105);
  const Box<3, T> a{{0, 0, 0}, {1, 2, 3}, rotation};
  const Vec<3, T> normal = vec<3, T>(0.781639173907025, 0.5501172307043584, -0.29395787843858057);
  expect_push<3, T>(a, {vec<3, T>(1.2, 0.9, -0.3), vec<3, T>(1, 0.5, 0.75), rotation}, normal,
                    0.47874012014607337);
  expect_push<3, T>(a, {vec<3, T>(1.2, 0.9, -0.3), vec<3, T>(1, 0.5, 0.75), nearly}, normal,
                    0.4787401961818914);
}

TEST_EACH_SCALAR(CrossedEdges, OverlapAndThenPart) {
  const Box<3, T> a{
      {0, 0, 0}, {1, 1, 1}, quaternion<T>(0.9238795325112867, 0.3826834323650898, 0, 0)};
  Box<3, T> b{
      vec<3, T>(0, 2.7), {1, 1, 1}, quaternion<T>(0.9238795325112867, 0, 0, 0.3826834323650898)};
  expect_push(a, b, {0, 1, 0}, 0.12842712474618992);
  b.center.y = T(2.9);
  EXPECT_FALSE(collide(a, b));
}

TEST_EACH_SCALAR(DeepOverlap, CapsuleInAWideTriangle) {
  const Capsule<2, T> capsule{vec<2, T>(381.592, 343.491), vec<2, T>(381.592, 353.491), 10};
  EXPECT_TRUE(pushes(collide(capsule, polygon<T>({{64, 507}, {440, 326}, {1072, 507}})),
                     vec<2, T>(0.4337435660729747, 0.9010363582510414), 9.436296317489052, 100));
}

TEST_EACH_SCALAR(DeepOverlap, CapsuleAxisThroughATriangle) {
  EXPECT_TRUE(pushes(collide(Capsule<2, T>{{0, 0}, {0, 3}, T(0.4)},
                             polygon<T>({{0.3, 2.5}, {-0.7, 2.5}, {1.3, 0.5}})),
                     {1, 0}, 1.1));
}

TEST_EACH_SCALAR(DeepOverlap, BoxStrictlyInsideABox) {
  EXPECT_TRUE(pushes(collide(block<2, T>(-5, -5, 5, 5), cube<2, T>(2, 0.5, 0.5)), {1, 0}, 3.5));
}

TEST_EACH_SCALAR(Coincident, IdenticalSpheresStillGetANormal) {
  const Sphere<3, T> sphere{{1, 2, 3}, 1};
  const Contact<3, T> contact = collide(sphere, sphere).value();
  EXPECT_EQ(contact.depth, 2);
  EXPECT_NEAR(glm::length(contact.normal), 1, accuracy<T>);
}

TEST_EACH_SCALAR(Coincident, CrossingCapsuleAxesPartAcrossBoth) {
  const auto contact = collide(Capsule<3, T>{{-2, 0, 0}, {2, 0, 0}, T(0.5)},
                               Capsule<3, T>{{0, -2, 0}, {0, 2, 0}, T(0.25)});
  EXPECT_TRUE(pushes(contact, {0, 0, 1}, 0.75) || pushes(contact, {0, 0, -1}, 0.75));
}

TEST_EACH_SCALAR(Normal, PointsFromTheFirstShapeToTheSecond) {
  const Sphere<3, T> sphere{vec<3, T>(1.3, 0.2, -0.1), T(0.5)};
  EXPECT_TRUE(pushes(collide(cube<3, T>(0, 0, 1), sphere), {1, 0, 0}, 0.2));
  EXPECT_TRUE(pushes(collide(sphere, cube<3, T>(0, 0, 1)), {-1, 0, 0}, 0.2));
}

TEST_EACH_SCALAR(FarApart, ClockwiseTriangleMissesACircle) {
  EXPECT_FALSE(
      collide(ball<2, T>(444, 571, 67), polygon<T>({{777.8996999701963, 358.2075286985337},
                                                    {785.7492467479015, 227.38174907011106},
                                                    {676.3847747888606, 276.7721557612909}})));
}

TEST_EACH_SCALAR(FarApart, BoxOfZeroHeightMissesACircle) {
  EXPECT_FALSE(collide(block<2, T>(1000, 1000, 1020, 1000), ball<2, T>(50, 50, 20)));
}

TEST_EACH_SPACE(SizeRatio, CapsuleSunkInALargeBox) {
  const Capsule<D, T> capsule{vec<D, T>(0, -0.25), vec<D, T>(0, 0.75), T(0.5)};
  EXPECT_TRUE(pushes(collide(capsule, cube<D, T>(0, -50, 50)), vec<D, T>(0, -1), 0.75));
}

TEST_EACH_SPACE(SizeRatio, SmallBallOverAThousandUnitBox) {
  const Separation<D, T> found =
      distance(ball<D, T>(123, 0.011, 0.01), hull_of(cube<D, T>(0, -500, 500)));
  EXPECT_NEAR(found.distance, 0.001, accuracy<T>);
  EXPECT_TRUE(near(found.point_b, vec<D, T>(123, 0), 10));
}

/// GJK alone stops short here, on the long edge that passes the first corner.
TEST(Slivers, AWaferHoldsItsOwnCorner) {
  const std::vector<Vec<3, double>> corners{
      {1.1340525794774294, 1.1339499598369003, 1.1340525794774294e-07},
      {-1.180377197265625, -1.1802703857421875, -1.1711915226653218e-07},
      {1.1803411750122905, 1.180234366748482, 1.1803411750122904e-07},
      {0.55408731701492009, 0.35998945161522833, -1.0804757177132004e-07}};
  EXPECT_TRUE(contains(*Convex<3, double>::hull(corners), corners[0]));
}

/// The pair table keeps hulls small for its reference's sake. Here culling has work to do.
TEST_EACH_SPACE(LargeHulls, NoAxisBeatsTheReportedOne) {
  for_seeds(40, [](Dice& dice) {
    const auto draw = [&] {
      std::vector<Vec<D, T>> points(dice.pick<std::size_t>({12, 40, 90}));
      const Vec<D, T> stretch = dice.one_in(2) ? Vec<D, T>(1) : dice.point<D, T>(0.05, 2);
      for (Vec<D, T>& point : points) point = dice.direction<D, T>() * stretch;
      return transformed(Convex<D, T>::hull(points).value(),
                         {dice.point<D, T>(-0.7, 0.7), dice.rotation<D, T>()});
    };
    const Convex<D, T> a = draw();
    const Convex<D, T> b = draw();
    std::vector<Vec<D, T>> axes = face_normals(a);
    for (const Vec<D, T>& normal : face_normals(b)) axes.push_back(normal);
    if constexpr (D == 3) {
      const std::vector<Vec<D, T>> edges_b = edge_directions(b);
      for (const Vec<D, T>& u : edge_directions(a)) {
        for (const Vec<D, T>& v : edges_b) axes.push_back(glm::cross(u, v));
      }
    }
    const Solid first = solids_of<D, T>(a)[0];
    const Solid second = solids_of<D, T>(b)[0];
    Real least = endless<Real>;
    for (const Vec<D, T>& axis : axes) {
      const Spot unit = glm::normalize(spot(axis));
      least = std::min({least, first.height(unit) + second.height(-unit),
                        first.height(-unit) + second.height(unit)});
    }
    const auto contact = collide(a, b);
    require_near(contact ? contact->depth : 0, std::max(least, Real{0}), 4 * accuracy<T>,
                 "the depth");
  });
}

}  // namespace
}  // namespace choque::test
