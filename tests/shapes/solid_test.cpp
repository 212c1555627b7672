#include "support/reference.hpp"
#include "support/testing.hpp"

namespace choque::test {
namespace {

/// A field or a closed mesh, whose top is at y = 0 and is 20 wide.
template <std::floating_point T>
Shape<3, T> solid_ground(bool is_field, bool inside_out) {
  if (is_field)
    return shifted(*HeightField<T>::create(std::vector<T>(121), 11, {2, 2}, {.solid = true}),
                   {-10, 0, -10});
  const Mesh<T> shell = surface_of(Box<3, T>{{0, -10, 0}, {10, 10, 10}});
  std::vector<Vec<3, T>> corners;
  std::vector<int> indices;
  for (std::size_t i = 0; i < shell.triangle_count(); ++i) {
    const auto [a, b, c] = shell.triangle(i);
    for (const Vec<3, T>& corner : {a, inside_out ? c : b, inside_out ? b : c}) {
      indices.push_back(static_cast<int>(corners.size()));
      corners.push_back(corner);
    }
  }
  return *Mesh<T>::create(corners, indices, {.solid = true});
}

TEST_EACH_SCALAR(Solid, EveryQueryAgreesThatABuriedShapeIsPushedOut) {
  for_seeds(200, [](Dice& dice) {
    const Pose<3, T> frame{dice.point<3, T>(),
                           dice.one_in(2) ? dice.rotation<3, T>() : Rotation<3, T>()};
    const bool is_field = dice.one_in(2);
    const Shape<3, T> ground = transformed(solid_ground<T>(is_field, dice.one_in(2)), frame);
    Vec<3, T> place = dice.point<3, T>(-2, 2);
    place.y = dice.pick({T(0.25), T(0), T(-0.25), T(-3), T(is_field ? -500 : -5)});
    const Shape<3, T> own = dice.pick<Shape<3, T>>(
        {ball<3, T>(0, 0, 0.5), cube<3, T>(0, 0, 0.5),
         *Compound<3, T>::create({cube<3, T>(-1, 0, 0.5), cube<3, T>(1, 0, 0.5)})});
    const Shape<3, T> shape = transformed(shifted(own, place), frame);
    const Vec<3, T> up = frame.rotation * vec<3, T>(0, 1);
    const double depth = 0.5 - place.y;
    const double error = 20 * accuracy<T> * (10 + depth);
    const auto check = [&](const Contact<3, T>& contact, T sign) {
      require_near(glm::dot(contact.normal, up), sign, 1e-4, "the normal");
      require_near(contact.depth, depth, error, "the depth");
    };

    require(overlaps(shape, ground) && distance(ground, shape).distance == 0, "they overlap");
    check(collide(ground, shape).value(), 1);
    check(manifold(shape, ground).value(), -1);
    std::vector<Manifold<3, T>> all;
    merged_manifolds(ground, shape, all, T(0.1));
    check(all.at(0), 1);
    require_near(glm::dot(frame.position - all[0].points[0].position, up), depth / 2, error,
                 "a point's level");
    require(!overlaps(ground, shifted(shape, push_out(ground, shape).value())),
            "the push frees it");
    require(sweep(shape, -up, ground).value().t == 0 && !sweep(shape, up * T(999), ground),
            "it may go up, and not down");
    World<3, T> world = *World<3, T>::create({.manifolds = true});
    world.add(ground, {}, {.kind = BodyKind::Static}).value();
    require(world.overlapping(shape).size() == 1, "a world finds it");
    const Id id = *world.add(shape);
    world.update();
    require(world.contacts().size() == 1 && world.manifolds().size() == 1, "a world lists it");
    check(world.manifolds()[0], 1);
    require_near(glm::dot(world.move_and_slide(id, {})->position, up), depth, 10 * error,
                 "a character's way out");
    if (place.y >= 0) return;

    const Vec<3, T> centre = frame * place;
    require_near(signed_distance(ground, centre), place.y, error, "the signed distance");
    require(contains(ground, centre) && raycast(ground, {centre, up}).value().t == 0,
            "it holds the centre");
    std::vector<RayHit<3, T>> hits;
    raycast_all(ground, {centre, up}, hits);
    require(hits.size() == 1 && hits[0].t == 0, "a ray that leaves it enters nowhere");
    HitMask marked;
    require(overlaps(ground, SphereBatch<3, T>(std::vector(9, Sphere<3, T>{centre, T(0.1)})),
                     marked) == 9,
            "a batch finds it");
  });
}

TEST_EACH_SCALAR(Solid, IsOffByDefaultAndNeedsAClosedMesh) {
  const std::vector<T> flat(9);
  EXPECT_FALSE(overlaps(*HeightField<T>::create(flat, 3, {1, 1}), Sphere<3, T>{{1, -5, 1}, 1}));
  EXPECT_TRUE(
      refused(Mesh<T>::create({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {0, 1, 2}, {.solid = true}),
              ErrorCode::NotClosed, "solid mesh must be closed"));
}

TEST_EACH_SCALAR(WithHeights, AnswersAsARebuiltFieldDoesAndLeavesTheOldOne) {
  for_seeds(30, [](Dice& dice) {
    const std::size_t columns = dice.pick({2U, 9U, 130U});
    const std::size_t rows = dice.pick({2U, 17U, 70U});
    std::vector<T> heights(columns * rows, 1);
    const HeightField<T> first = *HeightField<T>::create(heights, columns, {1, 2});
    HeightField<T> edited = first;
    for (int edit = 0; edit < 4; ++edit) {
      const std::size_t column = dice.below(columns);
      const std::size_t row = dice.below(rows);
      const std::size_t width = 1 + dice.below(columns - column);
      std::vector<T> patch(width * (1 + dice.below(rows - row)));
      for (std::size_t i = 0; i < patch.size(); ++i)
        heights[(row + i / width) * columns + column + i % width] = patch[i] =
            static_cast<T>(dice.uniform(-3, 3));
      edited = *edited.with_heights(column, row, patch, width);
    }
    const HeightField<T> rebuilt = *HeightField<T>::create(heights, columns, edited.spacing());
    require(bounds(edited).max == bounds(rebuilt).max && bounds(edited).min == bounds(rebuilt).min,
            "the bounds");
    for (std::size_t i = 0; i < heights.size(); ++i)
      require(edited.height(i % columns, i / columns) == heights[i] &&
                  first.height(i % columns, i / columns) == 1,
              "a height");
    for (int i = 0; i < 50; ++i) {
      const Vec<3, T> target = dice.point<3, T>(0, 1) * Vec<3, T>(columns, 3, 2 * rows);
      const Ray<3, T> ray{{-5, 4, -5}, target - Vec<3, T>(-5, 4, -5)};
      require(raycast(edited, ray).value_or(RayHit<3, T>{-1}).t ==
                  raycast(rebuilt, ray).value_or(RayHit<3, T>{-1}).t,
              "a ray");
    }
  });
}

TEST_EACH_SCALAR(WithHeights, RefusesWhatDoesNotFit) {
  const HeightField<T> field = *HeightField<T>::create(std::vector<T>(9), 3, {1, 1});
  EXPECT_TRUE(refused(field.with_heights(2, 0, {1, 2}, 2), ErrorCode::BadIndex, "outside"));
  EXPECT_TRUE(
      refused(field.with_heights(0, ~std::size_t{0}, {1, 2}, 1), ErrorCode::BadIndex, "outside"));
  EXPECT_TRUE(
      refused(field.with_heights(0, 0, {1, 2, 3}, 2), ErrorCode::SizeMismatch, "rows of 2"));
  EXPECT_TRUE(refused(field.with_heights(0, 0, {endless<T>}, 1), ErrorCode::NotFinite, "height 0"));
  EXPECT_TRUE(refused(field.with_heights(1, 0, std::vector(3, not_a_number<T>), 1),
                      ErrorCode::TooFew, "NaN"));
}

}  // namespace
}  // namespace choque::test
