#include <numeric>

#include "support/generators.hpp"
#include "support/testing.hpp"

namespace choque::test {
namespace {

template <int D, class T>
std::vector<Vec<D, T>> rock(Dice& dice, std::size_t count) {
  std::vector<Vec<D, T>> points;
  while (points.size() < count) points.push_back(dice.times(dice.direction<D, T>(), {1, T(0.97)}));
  return points;
}

/// A sphere is the smallest exactly if its centre lies among the points that touch it.
template <int D, class T>
void check_smallest(const Sphere<D, T>& sphere, const std::vector<Vec<D, T>>& points) {
  const Solids all{{D, {spot(sphere.center)}, sphere.radius}};
  const Real slack = tolerance(all, all, accuracy<T>, std::numeric_limits<T>::epsilon());
  Solids touching{{D, {}}};
  for (const Vec<D, T>& point : points) {
    if (glm::distance(spot(point), spot(sphere.center)) >= sphere.radius - slack)
      touching[0].points.push_back(spot(point));
  }
  require(!touching[0].points.empty(), "a point touches the sphere");
  require_at_most(gap(touching, spot(sphere.center)), slack, "the centre's distance from them");
}

TEST_EACH_SPACE(Fit, ContainsEveryPointOfAnyCloud) {
  for_seeds(150, [](Dice& dice) {
    Stage<D, T> at(dice);
    const Pose<D, T> pose = at.pose();
    const auto rank = static_cast<int>(dice.below(D + 3));
    std::vector<Vec<D, T>> points = at.cloud(1 + dice.below(9));
    for (Vec<D, T>& point : points) {
      for (int axis = rank; axis < D; ++axis) point[axis] = 0;
      point = pose * point;
    }
    const auto aabb = *Aabb<D, T>::around(points);
    const auto sphere = *Sphere<D, T>::around(points);
    const auto box = *Box<D, T>::around(points);
    const auto capsule = *Capsule<D, T>::around(points);
    for (const Vec<D, T>& point : points)
      require(contains(aabb, point) && contains(sphere, point) && contains(box, point) &&
                  contains(capsule, point),
              "a fit contains its points");
    check_smallest(sphere, points);
    const Solids all{{D, {spot(sphere.center)}, sphere.radius}};
    const auto slack =
        static_cast<T>(tolerance(all, all, accuracy<T>, std::numeric_limits<T>::epsilon()));
    require_at_most(measure(box), measure(grown(aabb, slack)), "the box's measure");
    require_at_most(measure(capsule), measure(Sphere<D, T>{sphere.center, sphere.radius + slack}),
                    "the capsule's measure");
    if (rank < D)
      require_at_most(
          glm::min(box.half_extents[0], glm::min(box.half_extents[1], box.half_extents[D - 1])),
          slack, "a flat box's thickness");
    if (rank < 2) require_at_most(capsule.radius, slack, "a line's radius");
  });
}

TEST_EACH_SPACE(Fit, GivesBackATurnedBoxOrCapsule) {
  for_seeds(30, [](Dice& dice) {
    const Vec<D, T> half = dice.one_in(3) ? Vec<D, T>(1) : dice.point<D, T>(0.05, 3);
    const Box<D, T> box{dice.point<D, T>(), half, dice.rotation<D, T>()};
    const Pose<D, T> pose{box.center, box.rotation};
    std::vector<Vec<D, T>> points;
    while (points.size() < 400) points.push_back(pose * (dice.point<D, T>() * half));
    EXPECT_LE(measure(*Box<D, T>::around(points)), 1.02 * measure(box));
    EXPECT_NEAR(measure(*Box<D, T>::around(box.vertices())) / measure(box), 1, 1e-4);

    const Capsule<D, T> capsule{pose * vec<D, T>(-half.x, 0), pose * vec<D, T>(half.x, 0), half.y};
    for (Vec<D, T>& point : points) point = support(capsule, dice.direction<D, T>());
    EXPECT_LE(measure(*Capsule<D, T>::around(points)), 1.05 * measure(capsule));
  });
}

TEST(Fit, FindsTheCubeAroundATetrahedron) {
  std::vector<Vec<3>> points{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
  for (Vec<3>& point : points) point = Rotation<3>::from_euler({1, 2, 3}) * point;
  EXPECT_NEAR(measure(*Box<3>::around(points)), 8, 1e-4);
}

TEST_EACH_SPACE(Fit, RefusesBadPoints) {
  const std::vector<Vec<D, T>> bad{Vec<D, T>(0), Vec<D, T>(not_a_number<T>)};
  EXPECT_TRUE(refused(Aabb<D, T>::around({}), ErrorCode::TooFew, "at least 1"));
  EXPECT_TRUE(refused(Sphere<D, T>::around(bad), ErrorCode::NotFinite, "point 1"));
  EXPECT_TRUE(refused(Box<D, T>::around(bad), ErrorCode::NotFinite, "point 1"));
  EXPECT_TRUE(refused(Capsule<D, T>::around({}), ErrorCode::TooFew, "at least 1"));
  EXPECT_TRUE(
      refused(simplified(hull_of(cube<D, T>(0, 0, 1)), D), ErrorCode::TooFew, "max_vertices"));
}

TEST_EACH_SPACE(Simplified, EnclosesWithFewCorners) {
  for_seeds(40, [](Dice& dice) {
    Stage<D, T> at(dice);
    const auto made = Convex<D, T>::hull(at.cloud(60));
    if (!made) return;
    const Convex<D, T> hull = transformed(*made, at.pose());
    const std::size_t most = D + 1 + dice.below(12);
    const Convex<D, T> simple = *simplified(hull, most);
    require(simple.vertices().size() <= most && simple.pose() == hull.pose(),
            "few corners, in place");
    require(encloses(simple, hull), "it encloses");
    const Solid outer = solids_of<D, T>(unposed(simple))[0];
    const Solid inner = solids_of<D, T>(unposed(hull))[0];
    for (int i = 0; i < 200; ++i) {
      const Spot unit = spot(dice.direction<D, double>());
      require_at_most(inner.height(unit), outer.height(unit), "the hull's reach");
    }
  });
}

TEST_EACH_SPACE(Simplified, AddsLittleToARock) {
  for_seeds(6, [](Dice& dice) {
    const auto round = *Convex<D, T>::hull(rock<D, T>(dice, 1000));
    const auto hull = *scaled(round, dice.one_in(2) ? Vec<D, T>(1) : vec<D, T>(9, 0.2, 1));
    EXPECT_LE(measure(*simplified(hull, 32)), 1.3 * measure(hull));
  });
}

TEST_EACH_SPACE(Saving, AHullAndItsPoseComeBackTheSame) {
  for_seeds(150, [](Dice& dice) {
    Stage<D, T> at(dice);
    std::vector<Vec<D, T>> points = at.cloud(4 + dice.below(60));
    const Rotation<D, T> rotation = at.rotation();
    for (Vec<D, T>& point : points) point = rotation * point;
    const auto made = Convex<D, T>::hull(points);
    if (!made) return;
    const Convex<D, T> hull = transformed(*made, at.pose());
    std::vector<Vec<D, T>> saved = unposed(hull).vertices();
    dice.shuffle(saved);
    const auto loaded =
        transformed(*Convex<D, T>::hull(saved), Pose<D, T>::from_matrix(hull.pose().matrix()));
    require(loaded.vertices() == hull.vertices() && loaded.faces() == hull.faces() &&
                loaded.edges() == hull.edges(),
            "the same corners, faces and edges");
    const Box<D, T> box{hull.vertices()[0], at.sizes(), at.rotation()};
    require(manifold(loaded, box) == manifold(hull, box), "the same manifold");
  });
}

TEST_EACH_SCALAR(Saving, AnOutlineComesBackFromItsParts) {
  const auto shape = *Compound<2, T>::from_outline(
      {{4, 0}, {4, 3}, {3, 3}, {3, 1}, {1, 1}, {1, 3}, {0, 3}, {0, 0}});
  for (std::size_t i = 0; i < shape.part_count(); ++i) {
    const auto saved = shape.part(i).template get_if<Convex<2, T>>()->vertices();
    EXPECT_TRUE((Convex<2, T>::hull(saved)->vertices() == saved));
  }
}

template <std::floating_point T>
Mesh<T> reloaded(const Mesh<T>& mesh) {
  std::vector<Vec<3, T>> corners;
  for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
    const auto [a, b, c] = mesh.triangle(i);
    corners.insert(corners.end(), {a, b, c});
  }
  std::vector<std::size_t> indices(corners.size());
  std::iota(indices.begin(), indices.end(), 0U);
  return *Mesh<T>::create(corners, indices, mesh.options());
}

template <std::floating_point T>
HeightField<T> reloaded(const HeightField<T>& field) {
  std::vector<T> heights(field.columns() * field.rows());
  for (std::size_t i = 0; i < heights.size(); ++i)
    heights[i] = field.height(i % field.columns(), i / field.columns());
  return *HeightField<T>::create(heights, field.columns(), field.spacing(), field.options());
}

TEST_EACH_SCALAR(Saving, AMeshAndAFieldComeBackTheSame) {
  for_seeds(40, [](Dice& dice) {
    const auto height = [&](double /*x*/, double /*z*/) { return dice.pick({0.0, 0.0, 0.25}); };
    const Pose<3, T> pose{dice.point<3, T>(), dice.rotation<3, T>()};
    const auto check = [&](const auto& ground) {
      const auto placed = transformed(ground, pose);
      const auto loaded = transformed(reloaded(unposed(placed)), placed.pose());
      const Box<3, T> box{pose * bounds(ground).center(), dice.point<3, T>(0.5, 1.5),
                          pose.rotation};
      std::vector<Manifold<3, T>> before;
      std::vector<Manifold<3, T>> after;
      merged_manifolds(placed, box, before);
      merged_manifolds(loaded, box, after);
      require(!before.empty() && before == after, "the same manifolds");
    };
    check(terrain<T>(6, height));
    std::vector<T> heights(30);
    for (T& each : heights) each = static_cast<T>(height(0, 0));
    check(*HeightField<T>::create(heights, 6, {T(0.7), 1}, {.solid = dice.one_in(2)}));
  });
}

}  // namespace
}  // namespace choque::test
