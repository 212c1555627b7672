#include <numbers>
#include <set>

#include "support/testing.hpp"

namespace choque::test {
namespace {

template <std::floating_point T>
Cylinder<T> upright(double x, double bottom, double top, double radius) {
  return {vec<3, T>(x, bottom), vec<3, T>(x, top), static_cast<T>(radius)};
}

template <std::floating_point T>
Cylinder<T> lying(double y, double half_length, double radius) {
  return {vec<3, T>(-half_length, y), vec<3, T>(half_length, y), static_cast<T>(radius)};
}

/// Each has its top at y = 0.
template <std::floating_point T>
std::vector<Shape<3, T>> floors() {
  const std::vector<T> level(81, 0);
  return {block<3, T>(-5, -1, 5, 0),
          HalfSpace<3, T>{},
          upright<T>(0, -1, 0, 3),
          hull_of(cube<3, T>(0, -4, 4)),
          shifted(terrain<T>(8, [](double, double) { return 0.0; }), vec<3, T>(-4.2, 0, -4.1)),
          shifted(*HeightField<T>::create(level, 9, {1, 1}), vec<3, T>(-4.2, 0, -4.1))};
}

template <std::floating_point T>
void expect_steady_points(const Shape<3, T>& floor, const Shape<3, T>& body, std::size_t count) {
  std::set<std::set<std::uint32_t>> all_ids;
  std::vector<Manifold<3, T>> found;
  for_seeds(50, [&](Dice& dice) {
    const Vec<3, T> axis = dice.direction<3, T>();
    const Pose<3, T> jolt{dice.point<3, T>() * T(1e-3),
                          Rotation<3, T>::from_axis_angle(axis, T(1e-3))};
    merged_manifolds(floor, transformed(body, jolt), found);
    require(found.size() == 1, "one manifold");
    require_near(static_cast<double>(found[0].points.size()), static_cast<double>(count), 0,
                 "the count of points");
    require_near(found[0].normal.y, 1, 1e-6, "the normal's height");
    std::set<std::uint32_t> ids;
    for (const ContactPoint<3, T>& point : found[0].points) ids.insert(point.id);
    all_ids.insert(ids);
  });
  EXPECT_EQ(all_ids.size(), 1U);
}

TEST_EACH_SCALAR(Curved, ACapRestsOnFourSteadyPointsAndASideOnTwo) {
  for (const Shape<3, T>& floor : floors<T>()) {
    SCOPED_TRACE(static_cast<int>(floor.kind()));
    expect_steady_points<T>(floor, upright<T>(0, -0.01, 1, 0.5), 4);
    expect_steady_points<T>(floor, Cone<T>{vec<3, T>(0, -0.01), {0, 1, 0}, T(0.5)}, 4);
    expect_steady_points<T>(floor, lying<T>(0.49, 1, 0.5), 2);
    expect_steady_points<T>(floor, Cone<T>{{0, 1, 0}, vec<3, T>(0, -0.01), T(0.5)}, 1);
  }
  expect_steady_points<T>(upright<T>(0, -1, 0, 0.5), upright<T>(0, -0.01, 1, 0.5), 4);
  expect_steady_points<T>(upright<T>(0, -1, 0, 1), cube<3, T>(0, 0.49, 0.5), 4);
}

TEST_EACH_SCALAR(Curved, AlignedPairsAreExact) {
  const Cylinder<T> barrel = upright<T>(0, 0, 4, 1);
  EXPECT_TRUE(pushes(collide(barrel, upright<T>(0.5, 3.75, 6, 1)), {0, 1, 0}, 0.25, 6));
  EXPECT_TRUE(pushes(collide(barrel, upright<T>(1.75, 1, 6, 1)), {1, 0, 0}, 0.25, 6));
  EXPECT_EQ(manifold(barrel, upright<T>(1.75, 1, 6, 1)).value().points.size(), 2U);
  EXPECT_TRUE(pushes(collide(barrel, upright<T>(2, 1, 6, 1)), {1, 0, 0}, 0, 6));
  EXPECT_TRUE(pushes(
      collide(lying<T>(0, 3, 1), Cylinder<T>{vec<3, T>(1, 1.5, -2), vec<3, T>(1, 1.5, 2), 1}),
      {0, 1, 0}, 0.5, 6));
  const Contact<3, T> coaxial = collide(barrel, upright<T>(0, 0.5, 3.5, 0.5)).value();
  EXPECT_NEAR(coaxial.depth, 1.5, 4 * accuracy<T>);
  EXPECT_NEAR(coaxial.normal.y, 0, accuracy<T>);
}

TEST_EACH_SCALAR(Curved, RimMeetsRimAtOnePoint) {
  const Cylinder<T> a{vec<3, T>(-1, 0), vec<3, T>(-1, -1), 1};
  const Cylinder<T> b{vec<3, T>(1.25, 0.25), vec<3, T>(1.25, 1), 1};
  const Separation<3, T> apart = distance(a, b);
  EXPECT_NEAR(apart.distance, 0.25 * std::numbers::sqrt2, 4 * accuracy<T>);
  EXPECT_LT(glm::length(apart.point_a), 1e-6);
  EXPECT_EQ(manifold(a, b, T(1)).value().points.size(), 1U);
}

TEST_EACH_SCALAR(Curved, DiscsAndNeedlesKeepTheirShape) {
  const Cylinder<T> disc = upright<T>(0, 0, 0x1p-20, 1);
  const Cylinder<T> needle = upright<T>(0.75, -1, 2, 0x1p-20);
  EXPECT_TRUE(pushes(collide(disc, needle), {1, 0, 0}, 0.25 + 0x1p-20, 3));
  EXPECT_FALSE(overlaps(disc, upright<T>(0, 0x1p-19, 0x1p-18, 1)));
  EXPECT_NEAR(sweep(needle, {-2, 0, 0}, upright<T>(-1, 0, 1, 0.25)).value().t, (1.5 - 0x1p-20) / 2,
              accuracy<T>);
}

TEST_EACH_SCALAR(Curved, RaysAreAnalytic) {
  const Cone<T> cone{{0, 0, 0}, {0, 4, 0}, 3};
  for_seeds(200, [&](Dice& dice) {
    const double height = dice.uniform(0.1, 3.9);
    const Vec<2, double> bearing = dice.direction<2, double>();
    const Vec<3, double> out(bearing.x, 0, bearing.y);
    const Ray<3, T> ray{Vec<3, T>(out * 5.0 + vec<3, double>(0, height)), Vec<3, T>(-out)};
    const RayHit<3, T> on_cone = raycast(cone, ray).value();
    require_near(on_cone.t, 5 - 0.75 * (4 - height), 5 * accuracy<T>, "t at the cone");
    require(near(on_cone.normal, Vec<3, T>(out * 0.8 + vec<3, double>(0, 0.6)), 100),
            "the cone's normal");
    require_near(raycast(upright<T>(0, 0, 4, 2), ray).value().t, 3, 5 * accuracy<T>,
                 "t at the cylinder");
  });
  EXPECT_EQ(raycast(cone, {{0, 6, 0}, {0, -1, 0}}).value().t, 2);
  EXPECT_TRUE(near(raycast(cone, {{1, -6, 0}, {0, 2, 0}}).value().normal, {0, -1, 0}));
  EXPECT_EQ(raycast(cone, {{0, 1, 0}, {0, 1, 0}}).value().t, 0);
  EXPECT_FALSE(raycast(cone, {{-5, 5, 0}, {1, 0, 0}}));
}

TEST_EACH_SCALAR(Curved, MassesAreThoseOfTheTextbook) {
  constexpr double pi = std::numbers::pi;
  const MassProperties<3, T> cylinder = *mass_properties(upright<T>(0, 0, 4, 1));
  const MassProperties<3, T> cone = *mass_properties(Cone<T>{{0, 0, 0}, {0, 4, 0}, 1});
  EXPECT_NEAR(cylinder.inertia[1][1], 4 * pi / 2, 10 * accuracy<T>);
  EXPECT_NEAR(cylinder.inertia[0][0], 4 * pi * (3 + 16) / 12, 10 * accuracy<T>);
  EXPECT_NEAR(measure(Cone<T>{{0, 0, 0}, {0, 4, 0}, 1}), 4 * pi / 3, 10 * accuracy<T>);
  EXPECT_TRUE(near(cone.centroid, {0, 1, 0}));
  EXPECT_NEAR(cone.inertia[1][1], 4 * pi / 3 * 0.3, 10 * accuracy<T>);
  EXPECT_NEAR(cone.inertia[2][2], 4 * pi / 3 * (0.15 + 0.6), 10 * accuracy<T>);
}

TEST(Curved, BadShapesAreNamedAndExplainOwnsUp) {
  EXPECT_TRUE(
      refused(validate(upright<float>(0, 1, 1, 1)), ErrorCode::Flat, "a and b are the same point"));
  EXPECT_TRUE(refused(validate(Cone<>{{0, 0, 0}, {0, 1, 0}, -1}), ErrorCode::NegativeSize,
                      "Cone's radius"));
  const auto told = explain(upright<float>(0, 0, 1, 1), cube<3, float>(1, 1, 0.5, 0.3));
  EXPECT_NE(to_string(told).find("a cylinder has no finite set of axes"), std::string::npos);
  EXPECT_NE(to_svg(told).find("no finite set of axes"), std::string::npos);
}

TEST_EACH_SCALAR(Curved, ARimMeetsAFaceAtItsLowestPoint) {
  const Aabb<3, T> floor{{-2, -1, -2}, {2, 0, 2}};
  for (int step = 1; step <= 40; ++step) {
    const Vec<3, T> axis = glm::normalize(vec<3, T>(0.05 * step, 1, 0.3));
    const Vec<3, T> cap = vec<3, T>(0.1, 2, 0.2);
    const Vec<3, T> lowest = cap + glm::normalize(axis * axis.y - vec<3, T>(0, 1));
    const Cylinder<T> tilted{cap, cap + axis, 1};
    EXPECT_TRUE(near(sweep(tilted, {0, -3, 0}, floor).value().point, {lowest.x, 0, lowest.z}, 6));
    EXPECT_TRUE(near(distance(floor, tilted).point_b, lowest, 6));
  }
}

}  // namespace
}  // namespace choque::test
