#include <deque>
#include <fstream>
#include <list>
#include <ranges>

#include "support/testing.hpp"

namespace choque::test {
namespace {

template <int D, class Points>
concept MakesAHull = requires(const Points& points) { Convex<D>::hull(points); };

template <class P>
concept MakesAHullInBraces = requires(const P& p) { Convex<2>::hull({p, p, p}); };

template <class Points>
concept MakesAnOutline =
    requires(const Points& points) { Compound<2>::from_outline(points); } ||
    requires(const Points& points) { Convex<2>::from_outline(points); } ||
    requires(const std::vector<Points>& holes) { Compound<2>::from_outline({}, holes); };

template <class Made, class List>
concept TakesList = std::constructible_from<ListArg<Made>, List>;

static_assert(MakesAHull<2, std::vector<glm::dvec2>> && MakesAHull<3, std::list<glm::ivec3>>);
static_assert(!MakesAHull<2, std::vector<Vec<3>>> && !MakesAHull<3, std::vector<glm::vec4>>);
static_assert(!MakesAHull<3, std::vector<Vec<2>>> &&
              !MakesAHull<2, std::vector<std::array<float, 3>>>);
static_assert(MakesAHullInBraces<Vec<2>> && !MakesAHullInBraces<Vec<3>> &&
              !MakesAHullInBraces<glm::dvec3>);
static_assert(MakesAnOutline<std::vector<Vec<2>>> && !MakesAnOutline<std::vector<Vec<3>>>);
static_assert(!TakesList<Aabb<3>, std::vector<Vec<3>>> && !TakesList<Circle, std::vector<Vec<3>>>);

TEST_EACH_SCALAR(Input, FlatCoordinatesAndRowsAreReadAsPoints) {
  const std::vector<float> corner{0, 0, 0, 3, 0, 0, 0, 2, 0, 0, 0, 1};
  EXPECT_NEAR(measure(*Convex<3, T>::hull(corner)), 1, accuracy<T>);
  EXPECT_EQ(Mesh<T>::create(corner, {1, 2, 3})->triangle(0).b, (Vec<3, T>(0, 2, 0)));

  const std::deque<int> square{0, 0, 4, 0, 4, 4, 0, 4};
  EXPECT_NEAR(measure(*Convex<2, T>::hull(square)), 16, accuracy<T>);
  EXPECT_NEAR(measure(*Convex<2, T>::from_outline(square)), 16, accuracy<T>);
  const std::vector<std::vector<double>> flat_holes{{1, 1, 2, 1, 1, 3}};
  EXPECT_NEAR(measure(*Compound<2, T>::from_outline(square, flat_holes)), 15, 16 * accuracy<T>);

  const std::vector<std::vector<std::vector<double>>> rings{{{0, 0}, {4, 0}, {4, 4}, {0, 4}},
                                                            {{1, 1}, {2, 1}, {1, 3}}};
  EXPECT_NEAR(measure(*Compound<2, T>::from_outline(rings[0], std::span(rings).subspan(1))), 15,
              16 * accuracy<T>);
  const std::vector<std::array<double, 2>> rows{{0, 0}, {4, 0}, {0, 3}};
  EXPECT_NEAR(measure(*Convex<2, T>::hull(rows)), 6, accuracy<T>);
}

TEST_EACH_SCALAR(Input, CoordinatesThatDoNotDivideAreRefused) {
  const std::vector<T> eleven{0, 0, 0, 3, 0, 0, 0, 2, 0, 0, 5};
  constexpr ErrorCode code = ErrorCode::SizeMismatch;
  EXPECT_TRUE(refused(Mesh<T>::create(eleven, {0, 1, 2}), code, "vertex 3 has 2 coordinates"));
  EXPECT_TRUE(refused(Convex<3, T>::hull(eleven), code, "point 3 has 2 coordinates"));
  EXPECT_TRUE(refused(Convex<2, T>::from_outline(eleven), code, "point 5 has 1 coordinate,"));
  EXPECT_TRUE(
      refused(Compound<2, T>::from_outline({{0, 0}, {9, 0}, {0, 9}}, {eleven}), code, "hole 0"));
  const std::vector<std::vector<T>> ragged{{0, 0}, {1, 0, 7}, {0, 1}, {1}};
  EXPECT_TRUE(refused(Convex<2, T>::hull(ragged), code, "point 1 has 3 coordinates"));
}

TEST(Input, FacesMustBeTriangles) {
  const std::vector<Vec<3>> corners{{0, 0, 0}, {0, 0, 1}, {1, 0, 1}, {1, 0, 0}};
  using Faces = std::vector<std::vector<std::size_t>>;
  EXPECT_EQ(Mesh<>::create(corners, Faces{{0, 1, 2}, {0, 2, 3}})->triangle(1).c, corners[3]);
  EXPECT_EQ(Mesh<>::create(corners, std::list<std::list<int>>{{3, 1, 2}})->triangle(0).a,
            corners[3]);
  constexpr ErrorCode code = ErrorCode::SizeMismatch;
  EXPECT_TRUE(
      refused(Mesh<>::create(corners, Faces{{0, 1, 2}, {0, 1, 2, 3}}), code, "face 1 has 4"));
  EXPECT_TRUE(refused(Mesh<>::create(corners, Faces{{}, {0, 1, 2}}), code, "face 0 has 0"));
  EXPECT_TRUE(refused(Mesh<>::create(corners, Faces{{0, 1}, {0, 1, 2, 3}}), code, "face 0 has 2"));
  const std::vector<std::array<int, 4>> quads(3, {0, 1, 2, 3});
  EXPECT_TRUE(refused(Mesh<>::create(corners, quads), code, "face 0 has 4"));
}

TEST_EACH_SPACE(Input, ABoxMayBeDraggedFromAnyCorner) {
  const Aabb<D, T> whole{vec<D, T>(1, 2, 3), vec<D, T>(4, 6, 8)};
  for (const Vec<D, T>& corner : whole.vertices()) {
    const Vec<D, T> size = whole.min + whole.max - corner - corner;
    for (const auto& box : {Aabb<D, T>::from_corner(corner, size),
                            Aabb<D, T>::from_center(corner + size / T(2), size / T(2))}) {
      EXPECT_EQ(box.min, whole.min);
      EXPECT_EQ(box.max, whole.max);
    }
  }
  EXPECT_FALSE(overlaps(whole, Aabb<D, T>::from_corner(whole.min, Vec<D, T>(not_a_number<T>))));
}

#ifdef __linux__
std::size_t mappings_marked_for_huge_pages() {
  std::ifstream maps("/proc/self/smaps");
  std::size_t count = 0;
  for (std::string line; std::getline(maps, line);)
    count += line.starts_with("VmFlags:") && line.find(" hg") != std::string::npos ? 1 : 0;
  return count;
}

TEST(Input, ALargeMeshLeavesNoAdviceOnTheHeap) {
  const std::size_t before = mappings_marked_for_huge_pages();
  // The C library serves the later ones from its heap.
  for (int level = 0; level < 3; ++level)
    EXPECT_EQ(terrain<float>(260, [](double, double) { return 0; }).triangle_count(), 135'200U);
  EXPECT_EQ(mappings_marked_for_huge_pages(), before);
}
#endif

}  // namespace
}  // namespace choque::test
