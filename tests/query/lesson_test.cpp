#include <numbers>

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

}  // namespace
}  // namespace choque::test
