#include <numbers>

#include "../../docs/lesson/gjk.hpp"
#include "../../docs/lesson/scatter.hpp"
#include "support/reference.hpp"
#include "support/testing.hpp"

/// The numbers that the pages of docs/lesson work through.
namespace choque::test {
namespace {

TEST_EACH_SPACE(Lesson, Aabbs) {
  const auto square = [](double x, double y) {
    return Aabb<D, T>::from_corner(vec<D, T>(x, y), vec<D, T>(4, 4, 4));
  };
  EXPECT_TRUE(overlaps(square(0, 0), square(3, 3)));
  EXPECT_FALSE(overlaps(square(0, 0), square(5, 0)));
}

TEST_EACH_SPACE(Lesson, Circles) {
  EXPECT_TRUE(overlaps(ball<D, T>(0, 0, 2), ball<D, T>(3, 0, 2)));
  EXPECT_FALSE(overlaps(ball<D, T>(0, 0, 1), ball<D, T>(3, 0, 1)));
}

TEST_EACH_SPACE(Lesson, TouchingCountsForEveryShape) {
  const auto shapes_at = [](double x) {
    return std::vector<Shape<D, T>>{block<D, T>(x - 1, -1, x + 1, 1), ball<D, T>(x, 0, 1),
                                    cube<D, T>(x, 0, 1), hull_of(cube<D, T>(x, 0, 1))};
  };
  for (const Shape<D, T>& a : shapes_at(0)) {
    for (const Shape<D, T>& b : shapes_at(2)) {
      EXPECT_TRUE(pushes(collide(a, b), vec<D, T>(1, 0), 0));
      EXPECT_FALSE(penetrates(a, b));
    }
  }
}

TEST_EACH_SPACE(Lesson, PointInShape) {
  EXPECT_TRUE(contains(block<D, T>(0, 0, 4, 4), vec<D, T>(4, 2)));
  EXPECT_TRUE(contains(ball<D, T>(0, 0, 5), vec<D, T>(3, 4)));
  EXPECT_FALSE(contains(ball<D, T>(0, 0, 5), vec<D, T>(4, 4)));
  EXPECT_FALSE(contains(cube<D, T>(0, 0, 1, std::numbers::pi / 4), vec<D, T>(1, 1)));
}

TEST_EACH_SPACE(Lesson, RotatedRectangle) {
  const Box<D, T> square = cube<D, T>(0, 0, 1);
  const auto diamond = [](double x) { return cube<D, T>(x, 0, 1, std::numbers::pi / 4); };
  EXPECT_TRUE(pushes(collide(square, diamond(2)), vec<D, T>(1, 0), std::numbers::sqrt2 - 1));
  EXPECT_TRUE(pushes(collide(hull_of(square), hull_of(diamond(2))), vec<D, T>(1, 0),
                     std::numbers::sqrt2 - 1));
  EXPECT_FALSE(collide(square, diamond(3)));
}

TEST_EACH_SPACE(Lesson, AxesOfTheSecondShapeCount) {
  EXPECT_FALSE(overlaps(cube<D, T>(0, 0, 1), cube<D, T>(2, 2, 1, std::numbers::pi / 4)));
}

TEST_EACH_SPACE(Lesson, ContainedSquareNeedsFiveNotTwo) {
  const Box<D, T> outer = cube<D, T>(0, 0, 5);
  const Box<D, T> inner = cube<D, T>(1, 0, 1);
  EXPECT_TRUE(pushes(collide(outer, inner), vec<D, T>(1, 0), 5));
  EXPECT_TRUE(pushes(collide(bounds(outer), bounds(inner)), vec<D, T>(1, 0), 5));
  EXPECT_TRUE(pushes(collide(hull_of(inner), hull_of(outer)), vec<D, T>(-1, 0), 5));
}

TEST_EACH_SPACE(Lesson, Challenge) {
  const auto square = [](double x) { return Shape<D, T>(hull_of(cube<D, T>(x, 0, 0.5))); };
  EXPECT_TRUE(pushes(collide(square(0), square(0.5)), vec<D, T>(1, 0), 0.5));
  EXPECT_FALSE(collide(square(0), square(2)));
  EXPECT_TRUE(pushes(collide(Shape<D, T>(ball<D, T>(0, 0, 1)), Shape<D, T>(ball<D, T>(1.5, 0, 1))),
                     vec<D, T>(1, 0), 0.5));
}

TEST_EACH_SCALAR(Lesson, OnlyAnEdgeAxisSeparates) {
  const Box<3, T> a{
      {0, 0, 0}, {1, 1, 1}, Rotation<3, T>::from_axis_angle({1, 0, 0}, std::numbers::pi_v<T> / 4)};
  const auto b = [](double y) { return cube<3, T>(0, y, 1, std::numbers::pi / 4); };
  EXPECT_TRUE(pushes(collide(a, b(2.7)), {0, 1, 0}, 2 * std::numbers::sqrt2 - 2.7));
  EXPECT_FALSE(overlaps(a, b(2.9)));
  EXPECT_FALSE(overlaps(hull_of(a), hull_of(b(2.9))));
  for (const AxisTrial<3, T>& trial : explain(a, b(2.9)).axes) {
    EXPECT_TRUE(trial.source == AxisSource::EdgeByEdge || trial.overlap > 0);
  }
}

TEST(Lesson, ABroadphaseLosesNoHit) {
  const std::vector<Box<2>> shapes = scatter(1000, {100, 100});
  std::vector<Aabb<2>> boxes;
  std::vector<Pair> expected;
  for (std::uint32_t b = 0; b < shapes.size(); ++b) {
    boxes.push_back(bounds(shapes[b]));
    for (std::uint32_t a = 0; a < b; ++a) {
      const bool in_reach = glm::distance(shapes[a].center, shapes[b].center) < 4;
      if (in_reach && gap(solid_of(shapes[a]), solid_of(shapes[b])).length <= 0)
        expected.push_back({a, b});
    }
  }
  std::vector<Pair> pairs = *find_pairs(boxes);
  EXPECT_LT(pairs.size(), 499'500U / 400);
  EXPECT_GT(
      std::erase_if(pairs, [&](Pair pair) { return !overlaps(shapes[pair.a], shapes[pair.b]); }),
      0U);
  std::ranges::sort(pairs);
  std::ranges::sort(expected);
  EXPECT_EQ(pairs, expected);
}

TEST(Lesson, ACupHoldsABallOnlyAsPieces) {
  const std::vector<Vec<2>> cup{{0, 0}, {8, 0}, {8, 5}, {6, 5}, {6, 2}, {2, 2}, {2, 5}, {0, 5}};
  const Circle ball{{4, 4}, 1};
  EXPECT_FALSE(Convex<2>::from_outline(cup));
  EXPECT_TRUE(pushes(collide(*Convex<2>::hull(cup), ball), Vec<2>(0, 1), 2));
  const Compound<2> pieces = *Compound<2>::from_outline(cup);
  EXPECT_FLOAT_EQ(distance(pieces, ball).distance, 1);
  EXPECT_TRUE(near(sweep(ball, {0, -9}, pieces).value().point, {4, 2}));
}

TEST(Lesson, GjkFindsTheDistance) {
  const auto a = *Convex<2>::hull({{0, 0}, {4, 0}, {0, 3}});
  const auto b = *Convex<2>::hull({{4, 3}, {7, 2}, {8, 4}, {6, 6}, {3, 6}});
  EXPECT_NEAR(glm::length(gjk(a, b).back().nearest), 2.4, 1e-5);
  const std::vector<Box<2>> boxes = scatter(40, {10, 10});
  for (const Box<2>& first : boxes) {
    for (const Box<2>& second : boxes) {
      const auto expected = static_cast<double>(gap(solid_of(first), solid_of(second)).length);
      EXPECT_NEAR(glm::length(gjk(first, second).back().nearest), std::max(expected, 0.0), 2e-4);
    }
  }
}

TEST_EACH_SPACE(Lesson, ABulletTunnelsUnlessItIsSwept) {
  const Aabb<D, T> wall = block<D, T>(4.75, -1.5, 5.25, 1.5);
  for (const double x : {3, 6, 9}) EXPECT_FALSE(overlaps(ball<D, T>(x, 0, 0.25), wall));
  EXPECT_NEAR(sweep(ball<D, T>(0, 0, 0.25), vec<D, T>(9, 0), wall).value().t, 0.5, 1e-6);
}

TEST(Lesson, ClippingGivesBothEndsOfTheSupport) {
  const Manifold<2> found = *manifold(Box<2>{{0, -1}, {2, 1}}, Box<2>{{1.5F, 0.3F}, {1.5F, 0.5F}});
  ASSERT_EQ(found.points.size(), 2U);
  const std::size_t left = found.points[0].position.x < found.points[1].position.x ? 0 : 1;
  EXPECT_TRUE(near(found.points[left].position, {0, -0.1F}));
  EXPECT_TRUE(near(found.points[1 - left].position, {2, -0.1F}));
}

}  // namespace
}  // namespace choque::test
