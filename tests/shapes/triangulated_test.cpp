#include <map>

#include "support/generators.hpp"
#include "support/testing.hpp"

namespace choque::test {
namespace {

/// By the shoelace formula or the divergence theorem, so it is negative if they are wound inwards.
template <int D, class T>
Real signed_measure(const std::vector<Triangle<D, T>>& triangles) {
  Real sum = 0;
  for (const auto& [a, b, c] : triangles) {
    const Spot area = glm::cross(spot(b) - spot(a), spot(c) - spot(a));
    sum += D == 2 ? area.z / 2 : glm::dot(area, spot(a) - spot(triangles[0].a)) / 6;
  }
  return sum;
}

TEST_EACH_SPACE(Triangulated, IsWithinTheToleranceOfEveryConvexKind) {
  for_seeds(80, [](Dice& dice) {
    Stage<D, T> at(dice);
    const Shape<D, T> shape = any_shape(at, convex_kinds<D>);
    const T allowed = at.scale * dice.pick<T>({1, T(0.2), T(0.03)});
    const std::vector<Triangle<D, T>> triangles = *triangulated(shape, allowed);
    if (triangles.empty())
      return require_at_most(measure(shape), 1e-3 * std::pow(at.scale, D),
                             "the measure of no triangle");
    const Solids solid = solids_of(shape);
    const Real slack = tolerance(solid, solid, accuracy<T>, std::numeric_limits<T>::epsilon());
    Solid drawn{D, {}};
    for (const auto& [a, b, c] : triangles)
      drawn.points.insert(drawn.points.end(), {spot(a), spot(b), spot(c)});
    for (int i = 0; i < 30; ++i) {
      const Spot unit = spot(dice.direction<D, double>());
      require_near(solid[0].height(unit) - drawn.height(unit), allowed / 2, allowed / 2 + slack,
                   "the gap");
    }
    const Real rounding = 100 * slack * std::pow(at.scale, D - 1);
    require_near(signed_measure(triangles), measure(shape) / 2, measure(shape) * 0.501L + rounding,
                 "their measure");
  });
}

TEST_EACH_SCALAR(Triangulated, SolidsAreClosedAndFaceOutwards) {
  const Vec<3, T> a(1, 2, 3);
  const Vec<3, T> b(2, 4, 2);
  const Box<3, T> box{a, {1, 2, 3}, turn<3, T>(1)};
  const auto inside_out = *Mesh<T>::create({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                           {0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2});
  const auto egg =
      *Custom<3, T>::create([a](const Vec<3, T>& way) { return a * glm::normalize(a * way); });
  for (const Shape<3, T>& shape : std::vector<Shape<3, T>>{
           Sphere<3, T>{a, 1}, Capsule<3, T>{a, b, 1}, Cylinder<T>{a, b, 1}, Cone<T>{a, b, 1}, box,
           hull_of(box), egg, inside_out, *scaled(inside_out, -2),
           *Compound<3, T>::create({box, Sphere<3, T>{b, 1}})}) {
    const auto triangles = *triangulated(shape, T(0.005));
    EXPECT_NEAR(static_cast<double>(signed_measure(triangles)) / measure(shape), 1, 0.015);
    std::map<std::array<T, 6>, int> uses;
    for (const auto& [p, q, r] : triangles) {
      for (const auto& [from, to] : {std::pair(p, q), std::pair(q, r), std::pair(r, p)}) {
        ++uses[{from.x, from.y, from.z, to.x, to.y, to.z}];
        --uses[{to.x, to.y, to.z, from.x, from.y, from.z}];
      }
    }
    EXPECT_TRUE(std::ranges::all_of(uses, [](const auto& use) { return use.second == 0; }));
  }
}

TEST_EACH_SPACE(Triangulated, RefusesWhatItCannotDraw) {
  const Sphere<D, T> round = ball<D, T>(0, 0, 1);
  EXPECT_TRUE(refused(triangulated(round, T(1e-20)), ErrorCode::LimitExceeded, "max_elements"));
  EXPECT_TRUE(refused(triangulated(round, not_a_number<T>), ErrorCode::InvalidOption, "tolerance"));
  EXPECT_TRUE(refused(triangulated(ball<D, T>(0, 0, -1), 1), ErrorCode::NegativeSize, "radius"));
  EXPECT_TRUE(refused(triangulated(HalfSpace<D, T>{}, 1), ErrorCode::Unsupported, "half-space"));
  EXPECT_EQ(triangulated(cube<D, T>(0, 0, 1), T(1e-20))->size(), D == 2 ? 2U : 12U);
  EXPECT_FALSE(triangulated(round, endless<T>)->empty());
}

}  // namespace
}  // namespace choque::test
