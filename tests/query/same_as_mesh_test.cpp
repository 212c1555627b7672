#include <array>

#include "support/generators.hpp"
#include "support/reference.hpp"
#include "support/testing.hpp"

/// A height field, and a scaled mesh, answer as a plain mesh of the same triangles does.
namespace choque::test {
namespace {

template <std::floating_point T>
struct Twins {
  Shape<3, T> tested;
  Shape<3, T> plain;
  Aabb<3, T> box = bounds(plain);
  double error = 16 * accuracy<T> * glm::length(box.max - box.min);
};

template <std::floating_point T>
Twins<T> draw_twins(Dice& dice) {
  const auto columns = dice.pick<std::size_t>({2, 7, 17, 70});
  const auto rows = dice.pick<std::size_t>({3, 9, 66});
  const auto spacing = dice.pick<Vec<2, T>>({{1, 1}, {T(0.3), T(0.7)}});
  const double roughness = dice.pick({0.0, 0.1, 1.0});
  const bool holes = dice.one_in(2);
  std::vector<T> heights;
  for (std::size_t i = 0; i < columns * rows; ++i) {
    const bool hole = holes && i > 2 * columns && dice.one_in(12);
    heights.push_back(hole ? not_a_number<T> : static_cast<T>(dice.whole(0, 2) * roughness));
  }
  Vec<3, T> factors(1);
  for (int axis = 0; axis < 3; ++axis) factors[axis] = dice.pick<T>({1, 1, 1, -1, T(0.5), 4});
  std::vector<Vec<3, T>> vertices;
  std::vector<std::array<std::size_t, 3>> triangles;
  for (std::size_t i = 0; i < heights.size(); ++i) {
    const std::size_t row = i / columns;
    vertices.emplace_back(static_cast<T>(i % columns) * spacing.x,
                          std::isnan(heights[i]) ? 0 : heights[i], static_cast<T>(row) * spacing.y);
    if (i % columns + 1 == columns || row + 1 == rows) continue;
    for (const std::array corners :
         {std::array{i, i + columns, i + 1}, {i + 1, i + columns, i + columns + 1}}) {
      if (!std::isnan(heights[corners[0]] + heights[corners[1]] + heights[corners[2]]))
        triangles.push_back(corners);
    }
  }
  const Shape<3, T> unscaled = dice.one_in(3) ? Shape<3, T>(*Mesh<T>::create(vertices, triangles))
                                              : *HeightField<T>::create(heights, columns, spacing);
  for (Vec<3, T>& vertex : vertices) vertex *= factors;
  const Pose<3, T> pose =
      dice.one_in(2) ? Pose<3, T>() : Pose<3, T>{dice.point<3, T>(), dice.rotation<3, T>()};
  return {transformed(*scaled(unscaled, factors), pose),
          transformed(*Mesh<T>::create(vertices, triangles), pose)};
}

template <std::floating_point T>
Vec<3, T> place_near(Dice& dice, const Twins<T>& twins) {
  const Vec<3, T> anywhere =
      twins.box.min + (twins.box.max - twins.box.min) * dice.point<3, T>(0, 1);
  return closest_point(twins.plain, anywhere) + dice.point<3, T>();
}

template <std::floating_point T>
void compare_rays(Dice& dice, const Twins<T>& twins) {
  const Vec<3, T> target = glm::round(place_near(dice, twins));
  const Vec<3, T> way = dice.one_in(2) ? dice.direction<3, T>() : dice.grid_point<3, T>(-1, 1);
  const Ray<3, T> ray{target - way * dice.pick<T>({0, 3, 200}), way, dice.pick<T>({5, endless<T>})};
  const auto hit = raycast(twins.tested, ray);
  const auto expected = raycast(twins.plain, ray);
  require(!hit == !expected, "a ray's verdict");
  if (hit) require_near(hit->t, expected->t, twins.error, "a ray's t");
  std::array<std::vector<RayHit<3, T>>, 2> all;
  raycast_all(twins.tested, ray, all[0]);
  raycast_all(twins.plain, ray, all[1]);
  require(all[0].size() == all[1].size() || glm::round(way) == way, "the count of crossings");
}

template <std::floating_point T>
void compare_contacts(Dice& dice, const Twins<T>& twins) {
  Stage<3, T> stage(dice);
  if (stage.scale != 1 || stage.style != Style::General) return;
  const Shape<3, T> drawn = any_shape(stage);
  if (drawn.kind() == ShapeKind::HalfSpace) return;
  const Shape<3, T> shape = shifted(drawn, place_near(dice, twins) - bounds(drawn).min);
  const Separation<3, T> apart = distance(shape, twins.plain);
  require_near(distance(shape, twins.tested).distance, apart.distance, twins.error, "the distance");
  std::array<std::vector<Manifold<3, T>>, 2> all;
  manifolds(shape, twins.tested, all[0], T(0.1));
  manifolds(shape, twins.plain, all[1], T(0.1));
  require(all[0].size() == all[1].size(), "the count of manifolds");
  if (apart.distance <= twins.error) return;

  const Vec<3, T> motion =
      dice.times((apart.point_b - apart.point_a + dice.point<3, T>()), {1, 30});
  const auto hit = sweep(shape, motion, twins.tested);
  const auto expected = sweep(shape, motion, twins.plain);
  require(!hit == !expected, "a sweep's verdict");
  if (!hit) return;
  require_near(hit->t * glm::length(motion), expected->t * glm::length(motion), twins.error,
               "the free length");
  // Just sunk, a wrongly open edge would show in the normal.
  const Shape<3, T> sunk = shifted(shape, motion * hit->t + expected->normal * T(0.01));
  merged_manifolds(sunk, twins.tested, all[0]);
  merged_manifolds(sunk, twins.plain, all[1]);
  require(all[0].size() == all[1].size(), "the count of distinct normals");
  if (all[0].empty()) return;  // It is so thin that it has gone right through.
  require_near(collide(sunk, twins.tested).value().depth, collide(sunk, twins.plain).value().depth,
               twins.error + tolerance(solids_of(sunk), {}, 0, 0), "the depth");
}

TEST_EACH_SCALAR(SameAsMesh, EveryQueryAgrees) {
  for_seeds(60, [](Dice& dice) {
    const Twins<T> twins = draw_twins<T>(dice);
    require_at_most(glm::distance(bounds(twins.tested).max, twins.box.max), twins.error,
                    "the error of the bounds");
    for (int i = 0; i < 40; ++i) {
      compare_rays(dice, twins);
      compare_contacts(dice, twins);
    }
  });
}

TEST_EACH_SCALAR(SameAsMesh, AFlatFieldHasNoSeams) {
  const HeightField<T> field = *HeightField<T>::create(std::vector<T>(100, 0), 10, {1, 1});
  std::vector<Manifold<3, T>> found;
  for (int step = 0; step < 40; ++step) {
    const Shape<3, T> crate = shifted(cube<3, T>(1 + step / 8.0, 0.25, 0.5), {0, 0, 4});
    manifolds(field, crate, found);
    ASSERT_FALSE(found.empty());
    for (const Manifold<3, T>& each : found) EXPECT_TRUE(near(each.normal, {0, 1, 0}));
    EXPECT_FALSE(sweep(crate, {1, 0, 1}, field));
  }
}

}  // namespace
}  // namespace choque::test
