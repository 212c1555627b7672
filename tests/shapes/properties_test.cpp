#include <numbers>

#include "support/generators.hpp"
#include "support/reference.hpp"
#include "support/testing.hpp"

namespace choque::test {
namespace {

constexpr double pi = std::numbers::pi;

TEST_EACH_SPACE(Properties, ProjectionsAndBoundsOfMovedShapesMatchTheirPoints) {
  for_seeds(500, [](Dice& dice) {
    Stage<D, T> stage(dice);
    const Shape<D, T> unmoved = any_shape(stage);
    if (unmoved.kind() == ShapeKind::HalfSpace) return;
    const Pose<D, T> pose = stage.pose();
    const Shape<D, T> shape = transformed(unmoved, pose);
    const auto height = [&](const Vec<D, T>& direction) {
      Real most = -endless<Real>;
      Spot local(0);
      for (int axis = 0; axis < D; ++axis)
        local[axis] = glm::dot(spot(pose.rotation.matrix()[axis]), spot(direction));
      for (const Solid& solid : solids_of(unmoved)) most = std::max(most, solid.height(local));
      return most + glm::dot(spot(pose.position), spot(direction));
    };
    const Real error =
        tolerance(solids_of(unmoved), solids_of(shape), 0, 2 * std::numeric_limits<T>::epsilon());
    const Vec<D, T> axis = dice.direction<D, T>();
    require_near(project(shape, axis).max, height(axis), error, "the end of the shadow");
    require_near(project(shape, axis).min, -height(-axis), error, "the start of the shadow");
    require_near(glm::dot(spot(support(shape, axis * T(3))), spot(axis)), height(axis), error,
                 "the support point's height");
    require_near(bounds(shape).max.y, height(vec<D, T>(0, 1)), error, "the top of the bounds");
    require_near(bounds(shape).min.x, -height(vec<D, T>(-1, 0)), error, "the left of the bounds");
    validate(shape).value();
  });
}

TEST_EACH_SPACE(Properties, MeasureIsAreaOrVolume) {
  const double error = 100 * accuracy<T>;
  EXPECT_NEAR(measure(block<D, T>(0, 0, 2, 3)), D == 2 ? 6 : 120, error);
  EXPECT_NEAR(measure(cube<D, T>(5, 5, 1, 0.3)), D == 2 ? 4 : 8, error);
  EXPECT_NEAR(measure(ball<D, T>(1, 1, 3)), D == 2 ? 9 * pi : 36 * pi, error);
  EXPECT_NEAR(measure(Capsule<D, T>{vec<D, T>(0, 0), vec<D, T>(3, 4), 1}),
              D == 2 ? pi + 10 : pi * 19 / 3, error);
  EXPECT_NEAR(measure(Triangle<D, T>{vec<D, T>(0, 0), vec<D, T>(0, 2), vec<D, T>(3, 0)}),
              D == 2 ? 3 : 0, error);
}

TEST_EACH_SPACE(Properties, ABoxListsItsAxes) {
  const Box<D, T> box = cube<D, T>(5, 5, 1, 0.3);
  ASSERT_EQ(face_normals(box).size(), std::size_t{2} * D);
  ASSERT_EQ(edge_directions(box).size(), std::size_t{D});
  EXPECT_TRUE(near(face_normals(box)[0], vec<D, T>(std::cos(0.3), std::sin(0.3))));
  EXPECT_TRUE(face_normals(ball<D, T>(0, 0, 1)).empty());
}

TEST_EACH_SPACE(Properties, ValidateNamesTheField) {
  EXPECT_TRUE(
      refused(validate(ball<D, T>(0, 0, -1)), ErrorCode::NegativeSize, "radius is negative"));
  EXPECT_TRUE(refused(validate(block<D, T>(1, 0, 0, 1)), ErrorCode::NegativeSize, "inverted"));
  EXPECT_TRUE(refused(validate(cube<D, T>(0, 0, -1)), ErrorCode::NegativeSize, "half_extents"));
  EXPECT_TRUE(refused(validate(cube<D, T>(endless<T>, 0, 1)), ErrorCode::NotFinite, "center"));
  EXPECT_TRUE(
      refused(validate(ball<D, T>(1e31, 0, 1)), ErrorCode::LimitExceeded, "max_coordinate"));
  EXPECT_TRUE(validate(cube<D, T>(0, 0, 0)));
  EXPECT_TRUE(validate(ball<D, T>(0, 0, -0.0)));
}

TEST(NaturalCalls, CompileAndAreSafe) {
  using namespace glm;
  static_assert(std::same_as<Vec<3>, glm::vec3>);
  const Circle circle{{0, 0}, 3};
  const Shape<2> any = Box<2>{{4, 0}, {1, 1}};
  EXPECT_TRUE(contains(circle, {1, 2}));
  EXPECT_TRUE(contains(any, {4, 1}));
  EXPECT_TRUE(overlaps(any, circle) && overlaps(circle, any) && overlaps(any, any));
  EXPECT_EQ(any.kind(), ShapeKind::Box);
  EXPECT_EQ(any.get_if<Circle>(), nullptr);
  EXPECT_EQ(distance(circle, Circle{{5, 0}, 1}).distance, 1);
  EXPECT_EQ(raycast(circle, {{-5, 0}, {1, 0}}).value().t, 2);

  const std::vector<Aabb<2>> boxes{Aabb<2>::from_corner({0, 0}, {2, 2}),
                                   Aabb<2>::from_center({3, 3}, {1, 1})};
  std::vector<Pair> found;
  for (const auto pair : *find_pairs(boxes)) found.push_back(pair);
  EXPECT_EQ(found, std::vector<Pair>({{0, 1}}));
  float sum = 0;
  for (const auto corner : Convex<2>::hull({{0, 0}, {1, 0}, {0, 2}}).value().vertices())
    sum += corner.y;
  EXPECT_EQ(sum, 2);
}

}  // namespace
}  // namespace choque::test
