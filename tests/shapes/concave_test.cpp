#include <numbers>

#include <ranges>

#include "support/testing.hpp"

namespace choque::test {
namespace {

template <std::floating_point T>
void expect_pieces_fill(const Compound<2, T>& compound, double area) {
  EXPECT_NEAR(measure(compound), area, area * accuracy<T>);
  for (std::size_t i = 0; i < compound.part_count(); ++i) EXPECT_GT(measure(compound.part(i)), 0);
}

TEST_EACH_SCALAR(Outline, ClockwiseWithANotch) {
  const auto notched = Compound<2, T>::from_outline({vec<2, T>(-13.25, -7.51),
                                                     vec<2, T>(-13.25, 7.51), vec<2, T>(0.77, 7.51),
                                                     vec<2, T>(-3, 0.41), vec<2, T>(0.77, -7.51)});
  expect_pieces_fill(*notched, 182.2677);
  EXPECT_EQ(notched->part_count(), 2U);
}

TEST_EACH_SCALAR(Outline, RepeatedVertex) {
  expect_pieces_fill(
      *Compound<2, T>::from_outline({{-3, 15}, {8, -5}, {28, 0}, {36, 1}, {23, 28}, {23, 28}}),
      738.5);
}

TEST_EACH_SCALAR(Outline, TheNotchOfAClosedClockwiseLIsOutside) {
  const auto shape = *Compound<2, T>::from_outline(
      {{185, 0}, {185, 160}, {0, 160}, {0, 270}, {500, 270}, {500, 0}, {185, 0}});
  EXPECT_FALSE(contains(shape, {150, 120}));
  EXPECT_NEAR(distance(shape, cube<2, T>(150, 120, 20)).distance, 15, 500 * accuracy<T>);
}

TEST_EACH_SCALAR(Outline, HolesAreEmpty) {
  const auto frame =
      *Compound<2, T>::from_outline({{0, 0}, {9, 0}, {9, 9}, {0, 9}},
                                    {{{1, 1}, {3, 1}, {3, 3}, {1, 3}}, {{5, 5}, {5, 8}, {8, 5}}});
  expect_pieces_fill(frame, 81 - 4 - 4.5);
  EXPECT_FALSE(overlaps(frame, ball<2, T>(2, 2, 0.9)));
  EXPECT_TRUE(pushes(collide(frame, ball<2, T>(2.5, 2, 0.75)), {-1, 0}, 0.25, 9));
}

TEST_EACH_SCALAR(Outline, TenThousandVerticesGiveFewPieces) {
  std::vector<Vec<2, T>> comb{{2500, -1}, {0, -1}};
  for (int tooth = 0; tooth < 2500; ++tooth) {
    const auto x = static_cast<T>(tooth);
    comb.insert(comb.end(), {{x, 4}, {x + T(0.5), 4}, {x + T(0.5), 0}, {x + 1, 0}});
  }
  const auto compound = *Compound<2, T>::from_outline(comb);
  expect_pieces_fill(compound, 2500 * 3);
  EXPECT_LE(compound.part_count(), 7500U);
}

TEST_EACH_SCALAR(Outline, RingsMayTouch) {
  using Concave = Compound<2, T>;
  const std::vector<Vec<2, T>> square{{0, 0}, {4, 0}, {4, 4}, {0, 4}};
  const auto tile = [](T x, T y) {
    return std::vector<Vec<2, T>>{{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}};
  };
  expect_pieces_fill(*Concave::from_outline(square, {tile(1, 1), tile(2, 2)}), 14);
  expect_pieces_fill(*Concave::from_outline(square, {tile(1, 1), tile(2, T(1.5))}), 14);
  expect_pieces_fill(*Concave::from_outline(square, {tile(0, 1), tile(3, 3)}), 14);
  expect_pieces_fill(*Concave::from_outline(square, {{{2, 0}, {3, 1}, {1, 1}}}), 15);
  // A pinched vertex, and a keyhole cut.
  expect_pieces_fill(*Concave::from_outline({{0, 0}, {2, 2}, {4, 0}, {4, 4}, {2, 2}, {0, 4}}), 8);
  expect_pieces_fill(
      *Concave::from_outline(
          {{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}}),
      12);

  EXPECT_TRUE(refused(Concave::from_outline({{0, 0}, {2, 2}, {4, 5}, {4, -1}, {2, 2}, {0, 3}}),
                      ErrorCode::SelfCrossing, "edge 1 of the outline crosses edge 4"));
  EXPECT_TRUE(
      refused(Concave::from_outline(square, {tile(4, 4)}), ErrorCode::MisplacedHole, "hole 0"));
  EXPECT_TRUE(refused(Concave::from_outline(square, {square}), ErrorCode::Flat, "no area"));
}

TEST_EACH_SCALAR(Outline, HolesMayComeFromALazyView) {
  const auto window = [](int i) {
    const auto x = static_cast<T>(3 * i + 1);
    return std::vector<Vec<2, T>>{{x, 1}, {x + 1, 1}, {x + 1, 2}, {x, 2}};
  };
  const auto windows = std::views::iota(0, 3) | std::views::transform(window);
  expect_pieces_fill(*Compound<2, T>::from_outline({{0, 0}, {10, 0}, {10, 3}, {0, 3}}, windows),
                     27);
}

TEST_EACH_SCALAR(Outline, SaysWhyItRefuses) {
  using Concave = Compound<2, T>;
  EXPECT_TRUE(refused(Concave::from_outline({{0, 0}, {2, 2}, {2, 0}, {0, 2}}),
                      ErrorCode::SelfCrossing, "edge 0 of the outline crosses edge 2"));
  EXPECT_TRUE(
      refused(Concave::from_outline({{0, 0}, {1, 1}, {2, 2}}), ErrorCode::Flat, "collinear"));
  EXPECT_TRUE(refused(Concave::from_outline({{0, 0}, {4, 0}, {0, 4}}, {{{5, 5}, {6, 5}, {5, 6}}}),
                      ErrorCode::MisplacedHole, "hole 0"));
}

TEST_EACH_SPACE(Compound, NamesItsPartsAndRefusesBadOnes) {
  const auto pair = *Compound<D, T>::create({ball<D, T>(0, 0, 1), cube<D, T>(5, 0, 1)});
  EXPECT_EQ(collide(ball<D, T>(5, 1.5, 1), pair).value().part_b, 1U);
  EXPECT_EQ(raycast(pair, {vec<D, T>(9, 0), vec<D, T>(-1, 0)}).value().part, 1U);
  EXPECT_THROW(static_cast<void>(pair.part(2)), ResultError);
  EXPECT_TRUE(refused(Compound<D, T>::create({}), ErrorCode::TooFew, "at least 1"));
  EXPECT_TRUE(
      refused(Compound<D, T>::create({pair, HalfSpace<D, T>()}), ErrorCode::Unsupported, "part 1"));
  EXPECT_TRUE(
      refused(Compound<D, T>::create({ball<D, T>(0, 0, -1)}), ErrorCode::NegativeSize, "part 0"));
}

TEST_EACH_SCALAR(Mesh, SaysWhyItRefuses) {
  const std::vector<Vec<3, T>> corners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  EXPECT_TRUE(refused(Mesh<T>::create(corners, {0, 1, 3}), ErrorCode::BadIndex, "index 2"));
  EXPECT_TRUE(
      refused(Mesh<T>::create(corners, std::vector{0, -1, 2}), ErrorCode::BadIndex, "negative"));
  EXPECT_TRUE(refused(Mesh<T>::create(corners, {0, 1}), ErrorCode::SizeMismatch, "multiple of 3"));
  EXPECT_TRUE(refused(Mesh<T>::create({{0, 0, 0}, {endless<T>, 0, 0}}, {0, 0, 0}),
                      ErrorCode::NotFinite, "vertex 1"));
}

TEST_EACH_SCALAR(Mesh, IsASurfaceExceptForContains) {
  const Mesh<T> shell = surface_of(cube<3, T>(0, 0, 2));
  EXPECT_FALSE(overlaps(shell, ball<3, T>(0, 0, 1)));
  EXPECT_TRUE(pushes(collide(shell, ball<3, T>(1.5, 0, 1)), {-1, 0, 0}, 0.5));
  EXPECT_TRUE(pushes(collide(shell, ball<3, T>(2.5, 0, 1)), {1, 0, 0}, 0.5));
  EXPECT_TRUE(contains(shell, {0, 0, 0}));
  EXPECT_TRUE(contains(shell, {2, 2, 2}));
  EXPECT_FALSE(contains(shell, {3, 2, 2}));
  EXPECT_NEAR(measure(shell), 64, 64 * accuracy<T>);
}

TEST_EACH_SCALAR(Mesh, ContainsWhereClosedShellsOverlap) {
  for (const bool wound_alike : {true, false}) {
    std::vector<Vec<3, T>> corners;
    for (const double x : {0, 1}) {
      const Mesh<T> shell = surface_of(cube<3, T>(x, x, 1));
      for (std::size_t i = 0; i < shell.triangle_count(); ++i) {
        const auto [a, b, c] = shell.triangle(i);
        const bool flip = !wound_alike && i == 0;
        corners.insert(corners.end(), {a, flip ? c : b, flip ? b : c});
      }
    }
    const Mesh<T> both = *Mesh<T>::create(corners, std::views::iota(0, 72));
    EXPECT_TRUE(contains(both, vec<3, T>(-0.5, -0.5)));
    EXPECT_TRUE(contains(both, vec<3, T>(1.5, 1.5)));
    EXPECT_FALSE(contains(both, vec<3, T>(1.5, -0.5)));
    EXPECT_TRUE(contains(both, vec<3, T>(0.5, 0.5)));
  }
}

TEST(Mesh, NoRaySlipsThroughAMillionTriangles) {
  const auto side = static_cast<std::uint32_t>(std::min<std::size_t>(effort(708), 708));
  const Mesh<float> ground = terrain<float>(side, [](double x, double z) { return (x + z) / 4; });
  for_seeds(2000, [&](Dice& dice) {
    const Vec<2> at = dice.grid_point<2, float>(0, 2 * static_cast<int>(side)) / 2.0F;
    const auto hit = raycast(ground, {{at.x, 1000, at.y}, {0, -1, 0}});
    EXPECT_NEAR(hit.value().point.y, (at.x + at.y) / 4, 1e-3);
  });
}

TEST(Limits, AMeshWithTooManyTrianglesIsRefused) {
  const std::vector<std::uint8_t> indices(3 * (limits::max_elements + 1));
  EXPECT_TRUE(refused(Mesh<>::create({{0, 0, 0}}, indices), ErrorCode::LimitExceeded, "triangles"));
}

}  // namespace
}  // namespace choque::test
