#include <numbers>

#include "support/testing.hpp"

namespace choque::test {
namespace {

constexpr double pi = std::numbers::pi;

TEST_EACH_SPACE(Rotation, TurnsXTowardsY) {
  EXPECT_TRUE((near(turn<D, T>(pi / 2) * vec<D, T>(1, 0), vec<D, T>(0, 1))));
  EXPECT_TRUE((near(turn<D, T>(pi / 2).matrix()[1], vec<D, T>(-1, 0))));
}

TEST_EACH_SPACE(Rotation, LongChainsDoNotDrift) {
  Dice dice(1);
  const Rotation<D, T> step = dice.rotation<D, T>();
  Box<D, T> box = cube<D, T>(0, 0, 1);
  for (int i = 0; i < 20000; ++i) box.rotation = step * box.rotation;
  EXPECT_TRUE(validate(box));
}

TEST_EACH_SCALAR(Rotation, FactoriesNormalise) {
  for (const T length : {T(1e-30), T(3), T(1e30)}) {
    EXPECT_TRUE(near(Rotation<3, T>::from_quat(glm::qua<T>(length, 0, 0, length)) * vec<3, T>(1, 0),
                     {0, 1, 0}));
    EXPECT_TRUE(near(Rotation<3, T>::from_axis_angle({length, 0, 0}, T(pi / 2)) * vec<3, T>(0, 1),
                     {0, 0, 1}));
  }
}

TEST_EACH_SCALAR(Rotation, ZeroQuaternionOrAxisIsReported) {
  for (const auto& rotation : {Rotation<3, T>::from_quat(glm::qua<T>(0, 0, 0, 0)),
                               Rotation<3, T>::from_axis_angle({0, 0, 0}, 1)}) {
    const Box<3, T> box{{0, 0, 0}, {1, 1, 1}, rotation};
    EXPECT_TRUE(refused(validate(box), ErrorCode::InvalidRotation, "quaternion"));
    EXPECT_FALSE(overlaps(box, box));
  }
}

TEST_EACH_SPACE(Rotation, ConvertsToAndFromOtherForms) {
  for_seeds(300, [](Dice& dice) {
    const Rotation<D, T> rotation = dice.one_in(4)
                                        ? turn<D, T>(dice.whole(-2, 2) * std::numbers::pi / 2)
                                        : dice.rotation<D, T>();
    Mat<D, T> stretched = rotation.matrix();
    for (int axis = 0; axis < D; ++axis) stretched[axis] *= dice.pick<T>({T(1e-6), 1, 3, T(1e4)});
    Mat<D, T> back;
    if constexpr (D == 2) {
      back = glm::mat<2, 2, T>(std::cos(rotation.angle()), std::sin(rotation.angle()),
                               -std::sin(rotation.angle()), std::cos(rotation.angle()));
    } else {
      back = glm::mat3_cast(rotation.to_quat());
      require(rotation.to_quat().w >= 0, "w is not negative");
    }
    for (const Mat<D, T>& each : {back, Rotation<D, T>::from_matrix(stretched).matrix()}) {
      for (int axis = 0; axis < D; ++axis)
        require_at_most(glm::distance(each[axis], rotation.matrix()[axis]), accuracy<T>,
                        "the error");
    }
    stretched[0] *= dice.pick<T>({-1, 0, not_a_number<T>});
    require(!validate(Box<D, T>{{}, {}, Rotation<D, T>::from_matrix(stretched)}), "no rotation");
  });
}

TEST_EACH_SPACE(Pose, ComposesAndInverts) {
  for_seeds(100, [](Dice& dice) {
    const Pose<D, T> a{dice.point<D, T>(), dice.rotation<D, T>()};
    const Pose<D, T> b{dice.point<D, T>(), dice.rotation<D, T>()};
    const Vec<D, T> point = dice.point<D, T>();
    EXPECT_TRUE(near((a * b) * point, a * (b * point)));
    EXPECT_TRUE(near(inverse(a) * (a * point), point));
  });
}

TEST_EACH_SPACE(Aabb, TouchingIsDecidedExactly) {
  const Aabb<D, T> left = block<D, T>(0, 0, 0.1, 1);
  Aabb<D, T> right = block<D, T>(0.1, 0, 1, 1);
  EXPECT_TRUE(overlaps(left, right));
  EXPECT_FALSE(penetrates(left, right));
  EXPECT_TRUE(contains(left, right.min));
  right.min.x = std::nextafter(left.max.x, T(1));
  EXPECT_FALSE(overlaps(left, right));
  EXPECT_FALSE(collide(left, right));
  right.min.x = std::nextafter(left.max.x, T(0));
  EXPECT_TRUE(penetrates(left, right));
  EXPECT_TRUE(penetrates(Shape<D, T>(left), right));
}

TEST(Result, ReadsLikeExpected) {
  const Result<std::string> good = std::string("text");
  EXPECT_EQ(*good, "text");
  EXPECT_EQ(good->size(), 4U);
  const Result<std::string> bad = Error{ErrorCode::Flat, "why"};
  EXPECT_TRUE(refused(bad, ErrorCode::Flat, "why"));
  try {
    ADD_FAILURE() << bad.value();
  } catch (const ResultError& error) {
    EXPECT_STREQ(error.what(), "why");
    EXPECT_EQ(error.code(), ErrorCode::Flat);
  }
}

}  // namespace
}  // namespace choque::test
