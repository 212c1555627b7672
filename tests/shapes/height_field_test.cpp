#include "support/testing.hpp"

namespace choque::test {
namespace {

TEST_EACH_SCALAR(HeightFields, NumberTheirTrianglesByCellAndLeaveHoles) {
  const HeightField<T> field = *HeightField<T>::create({0, 1, 2, 3, 4, not_a_number<T>}, 3, {2, 5});
  EXPECT_EQ(field.rows(), 2U);
  EXPECT_EQ(field.triangle_count(), 4U);
  EXPECT_EQ(field.triangle(1).value().c, (Vec<3, T>(2, 4, 5)));
  EXPECT_FALSE(field.triangle(3));
  EXPECT_THROW((void)field.triangle(4), ResultError);
  EXPECT_EQ(raycast(field, {{2.5, 9, 1}, {0, -1, 0}}).value().part, 2U);
  EXPECT_FALSE(raycast(field, {{3.5, 9, 4}, {0, -1, 0}}));
  EXPECT_EQ(bounds(field).max, (Vec<3, T>(4, 4, 5)));
  EXPECT_EQ(face_normals(field).size(), 6U);
  EXPECT_EQ(measure(field), 0);
}

TEST(HeightFields, BadInputIsNamed) {
  const auto make = [](const std::vector<float>& heights, std::size_t columns, float spacing = 1) {
    return HeightField<>::create(heights, columns, {1, spacing});
  };
  EXPECT_TRUE(refused(make({0, 0, 0}, 3), ErrorCode::TooFew, "at least 2 rows"));
  EXPECT_TRUE(refused(make({0, 0, 0, 0}, 0), ErrorCode::TooFew, "rows of 0"));
  EXPECT_TRUE(refused(make({0, 0, 0, 0, 0}, 2), ErrorCode::SizeMismatch, "5 heights"));
  EXPECT_TRUE(refused(make({0, 0, endless<float>, 0}, 2), ErrorCode::NotFinite, "height 2"));
  EXPECT_TRUE(refused(make({0, 0, 0, 0}, 2, 0), ErrorCode::NegativeSize, "spacing"));
  EXPECT_TRUE(refused(make({0, 0, 0, 0}, 2, not_a_number<float>), ErrorCode::NotFinite, "spacing"));
  EXPECT_TRUE(refused(make({0, not_a_number<float>, 0, 0}, 2), ErrorCode::TooFew, "NaN"));
  EXPECT_TRUE(
      refused(mass_properties(*make({0, 0, 0, 0}, 2)), ErrorCode::NotClosed, "height field"));
  EXPECT_TRUE(
      refused(Compound<3>::create({*make({0, 0, 0, 0}, 2)}), ErrorCode::NotConvex, "height field"));
}

}  // namespace
}  // namespace choque::test
