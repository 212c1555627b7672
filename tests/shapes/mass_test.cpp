#include "support/testing.hpp"

namespace choque::test {
namespace {

/// Sums over a fine grid of points, given a test of whether each is inside.
template <int D, class T>
void expect_as_sampled(const Shape<D, T>& shape,
                       const std::predicate<Vec<D, double>> auto& inside) {
  constexpr int side = D == 2 ? 500 : 80;
  const double cell = std::pow(4.0 / side, D);
  double measure = 0;
  Vec<D, double> first(0);
  Mat<D, double> second(0);
  for (int i = 0; i < side * side * (D == 3 ? side : 1); ++i) {
    const Vec<3, int> place(i % side, i / side % side, i / side / side);
    const Vec<D, double> point = (Vec<D, double>(place) + 0.5) * (4.0 / side) - 2.0;
    if (!inside(point)) continue;
    measure += cell;
    first += point * cell;
    second += glm::outerProduct(point, point) * cell;
  }
  second -= glm::outerProduct(first, first) / measure;
  const double trace = second[0][0] + second[1][1] + (D == 3 ? second[D - 1][D - 1] : 0);

  const Pose<D, T> pose{vec<D, T>(30, -4, 7), Dice(1).rotation<D, T>()};
  const MassProperties<D, T> mass = mass_properties(transformed(shape, pose)).value();
  EXPECT_NEAR(mass.measure, measure, measure / 200);
  EXPECT_LT(glm::distance(mass.centroid, pose * Vec<D, T>(first / measure)), 0.005);
  if constexpr (D == 2) {
    EXPECT_NEAR(mass.inertia, trace, trace / 200);
  } else {
    const Mat<3, double> axes(pose.rotation.matrix());
    const Mat<3, double> error = glm::transpose(axes) * Mat<3, double>(mass.inertia) * axes -
                                 (Mat<3, double>(trace) - second);
    for (int i = 0; i < 3; ++i) EXPECT_LT(glm::length(error[i]), trace / 200);
  }
}

TEST_EACH_SPACE(Mass, OfEverySolidIsAsSampled) {
  using Spot = Vec<D, double>;
  const auto between = [](const Spot& low, const Spot& high) {
    return [=](const Spot& p) {
      return glm::all(glm::lessThan(low, p)) && glm::all(glm::lessThan(p, high));
    };
  };
  const auto in_slab = between(vec<D, double>(-1, 0, -0.5), vec<D, double>(1.6, 0.4, 1));
  const auto in_post = between(vec<D, double>(1, -2, 0), vec<D, double>(1.6, 0, 1));
  const Aabb<D, T> slab{vec<D, T>(-1, 0, -0.5), vec<D, T>(1.6, 0.4, 1)};
  const Aabb<D, T> post{vec<D, T>(1, -2, 0), vec<D, T>(1.6, 0, 1)};
  expect_as_sampled<D, T>(slab, in_slab);
  expect_as_sampled<D, T>(*Compound<D, T>::create({slab, post}),
                          [&](const Spot& p) { return in_slab(p) || in_post(p); });
  expect_as_sampled<D, T>(ball<D, T>(0, 0, 1.7),
                          [](const Spot& p) { return glm::length(p) < 1.7; });
  expect_as_sampled<D, T>(Capsule<D, T>{vec<D, T>(-1, 0), vec<D, T>(0.5, 0), 1}, [](const Spot& p) {
    return glm::distance(p, vec<D, double>(std::clamp(p.x, -1.0, 0.5), 0)) < 1;
  });

  const auto in_corner = [](const Spot& p) {
    return glm::all(glm::greaterThan(p, Spot(-2))) &&
           glm::dot(p + 2.0, vec<D, double>(1 / 4.0, 1 / 3.1, 1 / 3.7)) < 1;
  };
  const std::vector<Vec<D, T>> corners{vec<D, T>(-2, -2, -2), vec<D, T>(2, -2, -2),
                                       vec<D, T>(-2, 1.1, -2), vec<D, T>(-2, -2, 1.7)};
  expect_as_sampled<D, T>(*Convex<D, T>::hull(corners), in_corner);
  if constexpr (D == 2) {
    expect_as_sampled<D, T>(Triangle<2, T>{corners[0], corners[2], corners[1]}, in_corner);
  } else {
    expect_as_sampled<D, T>(*Mesh<T>::create(corners, {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}),
                            in_corner);
    expect_as_sampled<D, T>(*Mesh<T>::create(corners, {0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2}),
                            in_corner);
  }
}

TEST_EACH_SCALAR(Mass, IsExactForABoxInEachForm) {
  const Box<3, T> box{{100, 0, 0}, {0.5, 1, 1.5}};
  for (const Shape<3, T>& shape : std::vector<Shape<3, T>>{box, hull_of(box), surface_of(box)}) {
    const Mat<3, T> inertia = mass_properties(shape)->inertia;
    EXPECT_TRUE(near(Vec<3, T>(inertia[0][0], inertia[1][1], inertia[2][2]), {6.5, 5, 2.5}, 10));
  }
}

TEST_EACH_SCALAR(Mass, IsRefusedWithoutASolid) {
  const Box<3, T> box = cube<3, T>(0, 0, 1);
  const Mesh<T> tube = *Mesh<T>::create(
      box.vertices(), {0, 1, 5, 0, 5, 4, 1, 2, 6, 1, 6, 5, 2, 3, 7, 2, 7, 6, 3, 0, 4, 3, 4, 7});
  EXPECT_TRUE(refused(mass_properties(tube), ErrorCode::NotClosed, "open"));
  EXPECT_TRUE(refused(mass_properties(terrain<T>(2, std::plus())), ErrorCode::NotClosed, "open"));
  EXPECT_TRUE(refused(mass_properties(tube.triangle(0)), ErrorCode::Flat, "volume"));
  EXPECT_TRUE(refused(mass_properties(ball<2, T>(0, 0, 0)), ErrorCode::Flat, "area"));
  EXPECT_TRUE(refused(mass_properties(ball<2, T>(0, 0, -1)), ErrorCode::NegativeSize, "radius"));
  EXPECT_TRUE(
      refused(mass_properties(ball<3, float>(0, 0, 1e9)), ErrorCode::LimitExceeded, "inertia"));
}

}  // namespace
}  // namespace choque::test
