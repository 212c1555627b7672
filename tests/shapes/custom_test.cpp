#include <numbers>

#include "support/reference.hpp"
#include "support/testing.hpp"

/// What only `Custom` has. Its pairs are tried with those of every other shape.
namespace choque::test {
namespace {

template <int D, class T>
Custom<D, T> ellipsoid(const Vec<D, T>& radii) {
  return *Custom<D, T>::create(
      [radii](const Vec<D, T>& direction) { return radii * glm::normalize(radii * direction); });
}

template <int D, class T>
Custom<D, T> rounded_cube(T radius) {
  return *Custom<D, T>::create([](const Vec<D, T>& direction) { return glm::sign(direction); },
                               radius);
}

TEST_EACH_SPACE(Custom, AnEllipsoidMatchesItsEquation) {
  const Vec<D, T> radii = vec<D, T>(3, 1, 2);
  const Custom<D, T> egg = ellipsoid<D, T>(radii);
  for_seeds(200, [&](Dice& dice) {
    const Vec<D, T> on_sphere = dice.direction<D, T>();
    const Vec<D, T> point = on_sphere * radii;
    const Vec<D, T> normal = glm::normalize(on_sphere / radii);
    require(contains(egg, point * T(0.999)) && !contains(egg, point * T(1.001)), "contains");
    require_near(signed_distance(egg, point + normal), 1, 6 * curved_accuracy, "the distance");
    require_near(collide(egg, Sphere<D, T>{point - normal / T(8), T(0.5)}).value().depth, 0.625,
                 6 * curved_accuracy, "the depth");
    require_near(raycast(egg, {point * T(3), -point}).value().t, 2, 6 * curved_accuracy,
                 "the time of a ray");
  });
  const double volume = D == 2 ? 3 * std::numbers::pi : 8 * std::numbers::pi;
  EXPECT_NEAR(measure(egg), volume, volume / 1000);
  EXPECT_NEAR(mass_properties(*scaled(egg, -2))->measure, volume * (1U << D),
              volume * (1U << D) / 1000);
}

TEST_EACH_SPACE(Custom, NoRayPassesThroughAFlatOne) {
  const auto plate = *Custom<D, T>::create(
      [](const Vec<D, T>& direction) { return glm::sign(direction) * vec<D, T>(1, 0, 1); });
  for_seeds(2000, [&](Dice& dice) {
    const Pose<D, T> pose{Vec<D, T>(0), dice.rotation<D, T>()};
    const Vec<D, T> target = dice.point<D, T>() * vec<D, T>(0.9, 0, 0.9);
    const Vec<D, T> back = dice.point<D, T>() + vec<D, T>(0, 2);
    const auto hit = raycast(transformed(plate, pose), {pose * (target + back), pose * -back});
    require_near(hit.value().t, 1, 4 * curved_accuracy, "the time of the hit");
  });
}

TEST_EACH_SPACE(Custom, AFlatSideRestsOnItsCornersAndARoundOneOnOnePoint) {
  std::vector<Shape<D, T>> floors{
      block<D, T>(-9, -1, 9, 0), HalfSpace<D, T>(),
      shifted(*scaled(rounded_cube<D, T>(0), 5), vec<D, T>(0, -5)),
      *Compound<D, T>::create({block<D, T>(-9, -1, 0, 0), block<D, T>(0, -1, 9, 0)})};
  if constexpr (D == 3)
    floors.push_back(shifted(terrain<T>(8, [](double, double) { return 0; }), {-4, 0, -4}));
  std::vector<Manifold<D, T>> all;
  for (const Shape<D, T>& floor : floors) {
    SCOPED_TRACE(static_cast<int>(floor.kind()));
    merged_manifolds(floor, shifted(rounded_cube<D, T>(T(0.25)), vec<D, T>(0.25, 1.24)), all);
    ASSERT_EQ(all.size(), 1U);
    ASSERT_EQ(all[0].points.size(), D == 2 ? 2U : 4U);
    for (const ContactPoint<D, T>& point : all[0].points) {
      EXPECT_NEAR(point.depth, 0.01, 1e-4);
      EXPECT_NEAR(std::abs(point.position.x - T(0.25)), 1, 1e-3);
    }
    EXPECT_EQ(
        manifold(shifted(ellipsoid<D, T>(vec<D, T>(2, 1, 2)), vec<D, T>(0.3, 0.99, 0.4)), floor)
            .value()
            .points.size(),
        1U);
  }
}

TEST_EACH_SPACE(Custom, ItWalksAsACharacter) {
  for (const Custom<D, T>& figure :
       {ellipsoid<D, T>(vec<D, T>(0.4, 1, 0.4)), *scaled(rounded_cube<D, T>(1), T(0.5))}) {
    World<D, T> world;
    for (int x = -2; x < 8; ++x)
      world.add(block<D, T>(x, -1, x + 1, x < 6 ? 0 : 5), {}, {.kind = BodyKind::Static}).value();
    CharacterController<D, T> hero(*world.add(figure, {vec<D, T>(0, 2)}));
    CharacterMove<D, T> moved;
    for (int frame = 0; frame < 200; ++frame) moved = *hero.move(world, vec<D, T>(0.05, -0.1));
    EXPECT_TRUE(moved.on_floor && moved.on_wall && !moved.crushed);
    EXPECT_NEAR(moved.position.y, 1, 1e-4);
    EXPECT_NEAR(moved.position.x + bounds(figure).max.x, 6, 1e-4);
  }
}

TEST_EACH_SPACE(Custom, BadInputIsRefused) {
  using V = Vec<D, T>;
  const auto divides_by_zero = [](const V& direction) { return direction / std::abs(direction.x); };
  EXPECT_TRUE(
      refused(Custom<D, T>::create(divides_by_zero), ErrorCode::NotFinite, "the support along ("));
  EXPECT_TRUE(refused(Custom<D, T>::create([](const V& v) { return v * T(1e35); }),
                      ErrorCode::LimitExceeded, "max_coordinate"));
  EXPECT_TRUE(refused(Custom<D, T>::create([](const V& v) { return v; }, -1),
                      ErrorCode::NegativeSize, "radius"));
  EXPECT_TRUE(refused(scaled(rounded_cube<D, T>(0), vec<D, T>(1, 2, 3)), ErrorCode::Unsupported,
                      "one factor"));
}

TEST_EACH_SPACE(Custom, ASupportThatIsNotConvexGivesFiniteAnswers) {
  using V = Vec<D, T>;
  const std::vector<Shape<D, T>> odd{
      *Custom<D, T>::create([](const V& v) { return -v; }),
      *Custom<D, T>::create([](const V& v) { return v * (2 + std::sin(40 * v.x)); }, T(0.1)),
      *Custom<D, T>::create(
          [](const V& v) { return V(std::sin(1000 * v.x)) + vec<D, T>(0, std::cos(999 * v.y)); }),
      *Custom<D, T>::create(
          [](const V& v) { return v.x > T(0.01) && v.x < T(0.1) ? v * not_a_number<T> : v; })};
  const Shape<D, T> corner =
      *Compound<D, T>::create({block<D, T>(-3, -1, 3, 0), block<D, T>(0, 0, 1, 3), odd[1]});
  std::vector<Manifold<D, T>> all;
  for_seeds(100, [&](Dice& dice) {
    const Pose<D, T> pose{dice.point<D, T>(-2, 2), dice.rotation<D, T>()};
    const Shape<D, T> a = transformed(odd[dice.below(odd.size())], pose);
    const Shape<D, T> b =
        dice.pick<Shape<D, T>>({corner, odd[2], cube<D, T>(0, 0, 1), HalfSpace<D, T>()});
    merged_manifolds(a, b, all, T(0.1));
    T sum = distance(a, b).distance + glm::length(push_out(a, b).value_or(V(0))) +
            signed_distance(a, V(0)) + measure(a);
    for (const Manifold<D, T>& each : all) sum += each.depth;
    if (const auto hit = sweep(a, -pose.position, b)) sum += hit->t;
    if (const auto hit = raycast(a, {V(0), pose.position})) sum += hit->t;
    require(std::isfinite(sum), "every answer is finite");
  });
}

TEST_EACH_SPACE(Compound, NestedOnesAreFlattenedInOrder) {
  const auto pair = *Compound<D, T>::create({ball<D, T>(0, 0, 1), ball<D, T>(3, 0, 1)});
  const auto whole =
      *Compound<D, T>::create({pair, cube<D, T>(0, 9, 1), transformed(pair, {vec<D, T>(0, 4)})});
  ASSERT_EQ(whole.part_count(), 5U);
  EXPECT_EQ(collide(whole, ball<D, T>(3, 4, 0.5)).value().part_a, 4U);
  EXPECT_TRUE(refused(
      Compound<D, T>::create({pair, transformed(pair, {vec<D, T>(not_a_number<double>, 0)})}),
      ErrorCode::NotFinite, "part 1"));
}

}  // namespace
}  // namespace choque::test
