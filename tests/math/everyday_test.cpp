#include "choque/io.hpp"
#include "support/testing.hpp"

namespace choque::test {
namespace {

constexpr double pi = std::numbers::pi;

template <int D, class T>
double apart(const Mat<D, T>& a, const std::type_identity_t<Mat<D, T>>& b) {
  double sum = 0;
  for (int i = 0; i < D; ++i) sum += glm::length(a[i] - b[i]);
  return sum;
}

TEST_EACH_SPACE(Everyday, BoxesJoinAndMeetAsTheirPointsDo) {
  for_seeds(200, [](Dice& dice) {
    const auto box = [&] {
      const Vec<D, T> corner = dice.grid_point<D, T>(-2, 2);
      return Aabb<D, T>::from_corner(corner, dice.grid_point<D, T>(-3, 3));
    };
    const Aabb<D, T> a = box();
    const Aabb<D, T> b = box();
    const auto shared = intersection(a, b);
    EXPECT_EQ(shared.has_value(), overlaps(a, b));
    const Vec<D, T> point = dice.grid_point<D, T>(-2, 2);
    EXPECT_EQ(shared && contains(*shared, point), contains(a, point) && contains(b, point));
    EXPECT_TRUE((merged(a, b) == Aabb<D, T>{glm::min(a.min, b.min), glm::max(a.max, b.max)}));
    EXPECT_EQ(encloses(a, b), merged(a, b) == a);
    EXPECT_TRUE((Aabb<D, T>::from_center(a.center(), a.size() / T(2)) == a));
    EXPECT_EQ(grown(a, 2).size(), a.size() + T(4));
    EXPECT_TRUE(grown(grown(a, point), -point) == a);
  });
}

TEST_EACH_SPACE(Everyday, TurnsBetweenAnyTwoDirections) {
  for_seeds(300, [](Dice& dice) {
    const Vec<D, T> from = dice.one_in(3) ? vec<D, T>(0, 1) : dice.direction<D, T>();
    const Vec<D, T> aside = dice.times(dice.direction<D, T>(), {0, T(1e-7), T(1e-3), 5});
    const Vec<D, T> to = dice.times(from, {1, -1}) + aside;
    const auto made = Rotation<D, T>::between(from * T(1e-9), to);
    EXPECT_TRUE(validate(Box<D, T>{.rotation = made}));
    EXPECT_TRUE(near(made * from, glm::normalize(to)));
    T trace = 2 - D;
    for (int i = 0; i < D; ++i) trace += made.matrix()[i][i];
    EXPECT_NEAR(trace / 2, glm::dot(from, glm::normalize(to)), accuracy<T>) << "not the least turn";
  });
  EXPECT_FALSE(
      validate(Box<D, T>{.rotation = Rotation<D, T>::between(vec<D, T>(0, 0), vec<D, T>(1, 0))}));
}

TEST_EACH_SCALAR(Everyday, EulerAnglesAndInterpolationAgreeWithGlm) {
  for_seeds(300, [](Dice& dice) {
    Vec<3, T> angles = dice.point<3, T>(-4, 4);
    if (dice.one_in(3)) angles = dice.grid_point<3, T>(-2, 2) * T(pi / 2);
    const auto a = Rotation<3, T>::from_euler(angles);
    EXPECT_LT(apart(a.matrix(), glm::mat3_cast(glm::qua<T>(angles))), accuracy<T>);
    EXPECT_LT(apart(Rotation<3, T>::from_euler(a.to_euler()).matrix(), a.matrix()), accuracy<T>);
    const auto b = dice.rotation<3, T>();
    const auto t = static_cast<T>(dice.uniform(-0.5, 1.5));
    EXPECT_LT(apart(interpolated(a, b, t).matrix(),
                    glm::mat3_cast(glm::slerp(a.to_quat(), b.to_quat(), t))),
              2 * accuracy<T>);
  });
}

TEST_EACH_SPACE(Everyday, PosesInterpolateTheShortWay) {
  const Pose<D, T> from{vec<D, T>(0.1, 2), turn<D, T>(3)};
  const Pose<D, T> to{vec<D, T>(0.7, 6), turn<D, T>(-3)};
  EXPECT_TRUE(interpolated(from, to, 0) == from && interpolated(from, to, 1) == to);
  EXPECT_TRUE(near(interpolated(from, to, 0.5) * vec<D, T>(1, 0), vec<D, T>(-0.6, 4)));
  const auto half_turn = Rotation<D, T>::between(vec<D, T>(1, 0), vec<D, T>(-1, 0));
  const auto quarter = interpolated(Rotation<D, T>(), half_turn, 0.5);
  EXPECT_LT(apart((quarter * quarter).matrix(), half_turn.matrix()), accuracy<T>);
}

TEST_EACH_SPACE(Everyday, PosesGoThroughMatricesAndScalars) {
  for_seeds(200, [](Dice& dice) {
    const Pose<D, T> pose{dice.point<D, T>(), dice.rotation<D, T>()};
    const Vec<D, T> point = dice.point<D, T>();
    EXPECT_TRUE(near(Vec<D, T>(pose.matrix() * Vec<D + 1, T>(point, 1)), pose * point));
    EXPECT_TRUE((Pose<D, T>::from_matrix(pose.matrix()) == pose));
    EXPECT_TRUE(near(Pose<D, T>::from_matrix(glm::inverse(pose.matrix())) * (pose * point), point));
    const Ray<D, T> ray = transformed(Ray<D, T>{point, vec<D, T>(2, 1), 3}, pose);
    EXPECT_TRUE(near(ray.origin + ray.direction * ray.max_t, pose * (point + vec<D, T>(6, 3))));

    const Box<D, T> box{point, Vec<D, T>(1), pose.rotation};
    EXPECT_TRUE(converted<T>(box) == box);
    EXPECT_TRUE(validate(converted<double>(box)) && validate(converted<float>(box)));
    EXPECT_TRUE(
        near(converted<float>(converted<double>(box)).vertices()[1], Vec<D>(box.vertices()[1])));
    const auto side = HalfSpace<D, T>::through(point, pose.position);
    EXPECT_TRUE(contains(side, point));
    EXPECT_NEAR(signed_distance(side, point), 0, accuracy<T>);
  });
  for (const int column : {0, D}) {
    Mat<D + 1, T> bad(1);
    bad[column][column] = -1;
    EXPECT_FALSE(validate(Box<D, T>{.rotation = Pose<D, T>::from_matrix(bad).rotation}));
  }
}

TEST_EACH_SPACE(Everyday, BarycentricWeightsGiveTheProjection) {
  for_seeds(400, [](Dice& dice) {
    const Triangle<D, T> t{dice.grid_point<D, T>(-1, 1), dice.grid_point<D, T>(-1, 1),
                           dice.grid_point<D, T>(-1, 1)};
    const Vec<D, T> point = dice.point<D, T>();
    const Vec<3, T> weights = barycentric(t, point);
    const Vec<D, T> rest = point - (t.a * weights.x + t.b * weights.y + t.c * weights.z);
    EXPECT_NEAR(weights.x + weights.y + weights.z, 1, accuracy<T>);
    EXPECT_NEAR(glm::dot(rest, t.b - t.a), 0, accuracy<T>);
    EXPECT_NEAR(glm::dot(rest, t.c - t.a), 0, accuracy<T>);
  });
  EXPECT_EQ(barycentric(Triangle<D, T>{}, vec<D, T>(1, 2)), (Vec<3, T>(1, 0, 0)));
}

TEST(Everyday, ResultsCompareEveryField) {
  const Manifold<3> found = *manifold(cube<3, float>(0, 0, 1), cube<3, float>(0, 1.5, 1));
  Manifold<3> other = found;
  EXPECT_TRUE(other == found);
  other.points[3].id ^= 1U;
  EXPECT_TRUE(other != found);
  BodyManifold<3> pair;
  pair.previous = 0;
  EXPECT_TRUE(pair != BodyManifold<3>());
  EXPECT_TRUE(CharacterMove<2>() == CharacterMove<2>());
}

TEST(Everyday, PrintsEveryField) {
  EXPECT_EQ(to_string(Circle{{1, -2}, 0.1F}), "Sphere{center: (1, -2), radius: 0.1}");
  EXPECT_EQ(to_string(Pose<2>{}), "Pose{position: (0, 0), rotation: ((1, 0), (0, 1))}");
  EXPECT_EQ(to_string(Shape<2>(*Convex<2>::hull({{1, 0}, {0, 1}, {0, 0}}))),
            "Convex{vertices: ((0, 0), (1, 0), (0, 1))}");
  EXPECT_EQ(to_string(Shape<3>(Cone<>{{0, 0, 0}, {0, 2, 0}, 1})),
            "Cone{base: (0, 0, 0), tip: (0, 2, 0), radius: 1}");
  std::ostringstream out;
  out << BodyRayHit<2>{} << BodyManifold<3>{} << CharacterMove<2>{} << Rotation<2>();
  EXPECT_TRUE(
      out.str().starts_with("BodyRayHit{t: 0, point: (0, 0), normal: (0, 0), part: 0, "
                            "id: Id{index: 0, generation: 0}, user_data: 0}"));
  EXPECT_NE(out.str().find("points: (), previous: none}"), std::string::npos);
#ifdef __cpp_lib_format
  EXPECT_EQ(std::format("{:>26}", Interval<float>{1, 2}), "  Interval{min: 1, max: 2}");
#endif
}

TEST_EACH_SCALAR(Everyday, PrintedNumbersReadBack) {
  for_seeds(300, [](Dice& dice) {
    const double digits = dice.uniform();
    const auto value = static_cast<T>(digits * std::pow(10, dice.whole(-30, 30)));
    std::istringstream in(to_string(Interval<T>{value, 0}).substr(sizeof "Interval{min:"));
    T read = 0;
    in >> read;
    EXPECT_EQ(read, value);
  });
}

}  // namespace
}  // namespace choque::test
