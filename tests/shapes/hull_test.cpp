#include <numbers>

#include "support/testing.hpp"

namespace choque::test {
namespace {

TEST_EACH_SPACE(Hull, DropsRepeatedCollinearAndCoplanarPoints) {
  for_seeds(30, [](Dice& dice) {
    const Pose<D, T> pose{dice.point<D, T>(), dice.rotation<D, T>()};
    std::vector<Vec<D, T>> points;
    for (const Vec<D, T>& corner : cube<D, T>(0, 0, 2).vertices()) points.push_back(pose * corner);
    for (int i = 0; i < 300; ++i) points.push_back(pose * dice.grid_point<D, T>(-2, 2));
    dice.shuffle(points);
    const Convex<D, T> hull = Convex<D, T>::hull(points).value();
    EXPECT_EQ(hull.vertices().size(), D == 2 ? 4U : 8U);
    EXPECT_EQ(hull.face_count(), D == 2 ? 4U : 6U);
    EXPECT_EQ(hull.edge_count(), D == 2 ? 4U : 12U);
    EXPECT_EQ(edge_directions(hull).size(), std::size_t{D});
    EXPECT_NEAR(measure(hull), D == 2 ? 16 : 64, 64 * accuracy<T>);
  });
}

TEST_EACH_SCALAR(Hull, PointsOnTheEdgesOfACubeAreNotCorners) {
  std::vector<Vec<3, T>> points;
  for (const double z : {-40, -50, 50, 40}) {
    for (const Vec<2, T>& corner : cube<2, T>(0, 0, 50).vertices())
      points.push_back(vec<3, T>(corner.x, corner.y, z));
  }
  const Convex<3, T> hull = Convex<3, T>::hull(points).value();
  EXPECT_EQ(hull.vertices().size(), 8U);
  EXPECT_NEAR(measure(hull), 1e6, 1e6 * accuracy<T>);
}

TEST_EACH_SCALAR(Hull, KeepsTenThousandVerticesAmongAHundredThousandPoints) {
  Dice dice(3);
  const std::size_t corners = effort(10'000) > 10'000 ? 10'000 : effort(10'000) + 10;
  std::vector<Vec<3, T>> points;
  for (std::size_t i = 0; i < corners; ++i) {
    const double z = (2 * static_cast<double>(i) + 1) / static_cast<double>(corners) - 1;
    const double angle = static_cast<double>(i) * 2 * std::numbers::pi / std::numbers::phi;
    points.push_back(vec<3, T>(std::sqrt(1 - z * z) * std::cos(angle),
                               std::sqrt(1 - z * z) * std::sin(angle), z));
  }
  while (points.size() < 10 * corners) points.push_back(dice.point<3, T>(-0.4, 0.4));
  dice.shuffle(points);
  const Convex<3, T> hull = Convex<3, T>::hull(points).value();
  EXPECT_EQ(hull.vertices().size(), corners);
  EXPECT_EQ(corners + hull.face_count(), hull.edge_count() + 2);
}

TEST_EACH_SCALAR(Hull, PolygonVerticesRunCounterClockwise) {
  const auto corners =
      Convex<2, T>::from_outline({{0, 0}, {0, 1}, {0, 2}, {3, 2}, {3, 0}, {0, 0}})->vertices();
  ASSERT_EQ(corners.size(), 4U);
  for (std::size_t i = 0; i < 4; ++i) {
    const Vec<2, T> u = corners[(i + 1) % 4] - corners[i];
    const Vec<2, T> v = corners[(i + 2) % 4] - corners[i];
    EXPECT_GT(u.x * v.y, u.y * v.x);
  }
}

TEST_EACH_SCALAR(Hull, SaysWhyItRefuses) {
  using Solid = Convex<3, T>;
  using Polygon = Convex<2, T>;
  EXPECT_TRUE(
      refused(Solid::hull({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}), ErrorCode::TooFew, "at least 4"));
  EXPECT_TRUE(refused(Solid::hull({{0, 0, 0}, {1, 0, 1}, {0, 0, 1}, {-1, 0, 1}}), ErrorCode::Flat,
                      "all points are coplanar"));
  EXPECT_TRUE(refused(Polygon::hull({{0, 0}, {1, 1}, {3, 3}}), ErrorCode::Flat, "collinear"));
  EXPECT_TRUE(refused(Polygon::hull({{0, 0}, {1, 0}, {0, not_a_number<T>}}), ErrorCode::NotFinite,
                      "point 2"));
  EXPECT_TRUE(refused(Polygon::hull({{0, 0}, {1, 0}, {0, T(1e31)}}), ErrorCode::LimitExceeded,
                      "max_coordinate"));
  EXPECT_TRUE(refused(Polygon::hull({{0, 0}, {T(1e-31), 0}, {0, T(1e-31)}}),
                      ErrorCode::LimitExceeded, "min_extent"));
  EXPECT_TRUE(refused(Polygon::hull(std::vector<Vec<2, T>>(limits::max_points + 1)),
                      ErrorCode::LimitExceeded, "max_points"));
  EXPECT_TRUE(refused(Polygon::from_outline({{0, 0}, {4, 0}, {1, 1}, {0, 4}}), ErrorCode::NotConvex,
                      "vertex 2"));
  EXPECT_TRUE(refused(Polygon::from_outline({{0, 4}, {2, -3}, {-4, 1}, {4, 1}, {-2, -3}}),
                      ErrorCode::NotConvex, "crosses"));
}

TEST_EACH_SPACE(Hull, ListsItsFacesAndEdges) {
  const Convex<D, T> box = hull_of(cube<D, T>(0, 0, 1, 0.3));
  const std::vector<Vec<D, T>> corners = box.vertices();
  ASSERT_EQ(box.edges().size(), D == 2 ? 4U : 12U);
  for (const auto [from, to] : box.edges())
    EXPECT_NEAR(glm::distance(corners[from], corners[to]), 2, accuracy<T>);
  ASSERT_EQ(box.faces().size(), 2U * D);
  for (const std::vector<std::uint32_t>& face : box.faces()) {
    ASSERT_EQ(face.size(), D == 2 ? 2U : 4U);
    Mat<D, T> first;
    for (int i = 0; i < D; ++i) first[i] = corners[face[static_cast<std::size_t>(i)]];
    EXPECT_NEAR(glm::determinant(first), D == 2 ? 2 : 4, 10 * accuracy<T>);
  }
}

}  // namespace
}  // namespace choque::test
