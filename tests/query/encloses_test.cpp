#include "support/generators.hpp"
#include "support/testing.hpp"

namespace choque::test {
namespace {

TEST_EACH_SPACE(Encloses, HoldsItselfButNotOnceMoved) {
  for_seeds(40, [](Dice& dice) {
    Stage<D, T> at(dice);
    const Shape<D, T> shape = any_shape(at, convex_kinds<D>);
    require(encloses(shape, shape), "a shape encloses itself");
    require(!encloses(shape, shifted(shape, dice.direction<D, T>() * at.scale / T(100))),
            "but not once moved");
  });
}

/// Each outer shape is sized from the reference to fit, and then made a little larger or smaller.
TEST_EACH_SPACE(Encloses, AgreesWithTheReachOfEveryKind) {
  for_seeds(150, [](Dice& dice) {
    Stage<D, T> at(dice);
    const Shape<D, T> inner = any_shape(at);
    if (inner.kind() == ShapeKind::HalfSpace)
      return require(!encloses(ball<D, T>(0, 0, 1), inner), "it is endless");
    const Solids solids = solids_of(inner);
    const auto reach = [&](const Vec<D, T>& unit) {
      Real most = -endless<Real>;
      for (const Solid& solid : solids) most = std::max(most, solid.height(spot(unit)));
      return static_cast<T>(most);
    };
    const T extra = at.scale / dice.pick<T>({-100, 100});
    const Vec<D, T> normal = dice.direction<D, T>();
    require(encloses(HalfSpace<D, T>{normal, reach(normal) + extra}, inner) == (extra > 0),
            "a half-space");

    Box<D, T> box{.rotation = at.rotation()};
    for (int axis = 0; axis < D; ++axis) {
      const Vec<D, T> unit = box.rotation.matrix()[axis];
      box.center += unit * (reach(unit) - reach(-unit)) / T(2);
      box.half_extents[axis] =
          (reach(unit) + reach(-unit)) / 2 + (axis == 0 ? extra : std::abs(extra));
    }
    if (box.half_extents[0] > 0) require(encloses(box, inner) == (extra > 0), "a box");
  });
}

TEST_EACH_SCALAR(Encloses, RoundShapesAndHalfSpaces) {
  const Cylinder<T> can{{0, -4, 0}, {0, 4, 0}, 3};
  const Vec<3, T> radii(5, 1, 2);
  const auto egg = *Custom<3, T>::create(
      [radii](const Vec<3, T>& way) { return radii * glm::normalize(radii * way); });
  for (const Shape<3, T>& shape :
       std::vector<Shape<3, T>>{can, transformed(egg, {.rotation = turn<3, T>(1)})}) {
    EXPECT_TRUE(encloses(ball<3, T>(0, 0, 5), shape));
    EXPECT_FALSE(encloses(ball<3, T>(0, 0, 4.999), shape));
  }
  EXPECT_TRUE(encloses(can, ball<3, T>(0, 1, 3)));
  EXPECT_FALSE(encloses(can, ball<3, T>(0, 1.001, 3)));
  EXPECT_FALSE(encloses(can, ball<3, T>(0, 0, not_a_number<T>)));
  const HalfSpace<3, T> floor{{0, 2, 0}, 2};
  EXPECT_TRUE(encloses(floor, HalfSpace<3, T>{{0, 1, 0}, 1}));
  EXPECT_FALSE(encloses(floor, HalfSpace<3, T>{{0, 1, 0}, 2}));
  EXPECT_FALSE(encloses(floor, HalfSpace<3, T>{{1, 1, 0}, -9}));
  EXPECT_THROW((void)encloses(*Compound<3, T>::create({can}), can), ResultError);
}

}  // namespace
}  // namespace choque::test
