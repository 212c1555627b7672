#include <algorithm>
#include <numbers>

#include "support/oddities.hpp"
#include "trials/scene.hpp"
#include "trials/trials.hpp"

namespace choque::test {
namespace {

/// Every query must find what it finds on the best of the triangles alone.
template <std::floating_point T>
void check_against_triangles(const Mesh<T>& mesh, Stage<3, T>& stage) {
  const Shape<3, T> shape = any_shape(stage, convex_kinds);
  const Solids triangles = solids_of<3, T>(mesh);
  const Real error =
      tolerance(triangles, solids_of(shape), accuracy<T>, std::numeric_limits<T>::epsilon()) +
      limits::min_extent<T>;
  const Real truth = gap(triangles, solids_of(shape)).length;
  require_near(distance(mesh, shape).distance, std::max(truth, Real{0}), error, "the distance");
  if (std::abs(truth) > error) require(overlaps(shape, mesh) == (truth < 0), "overlaps");

  const Vec<3, T> origin = stage.place();
  const Ray<3, T> ray{origin, stage.offset(), 3};
  const auto hit = raycast(mesh, ray);
  const Solid start{3, {spot(origin)}};
  const Spot travel = spot(ray.direction) * Real{hit ? hit->t : 3};
  const Real slack = error + tolerance({start.swept(travel)}, triangles, accuracy<T>,
                                       std::numeric_limits<T>::epsilon());
  require_at_most(-gap(triangles, {start.swept(travel)}).length, slack,
                  "the depth of the free ray");
  if (hit)
    require_at_most(gap(triangles.at(hit->part), start.moved(travel)).length, slack,
                    "the gap at the hit");
}

/// The share of all directions from `point` that meet the surface, counted with sign.
Real winding_number(const Solids& triangles, const Spot& point) {
  Real angle = 0;
  for (const Solid& triangle : triangles) {
    const Spot a = glm::normalize(triangle.points[0] - point);
    const Spot b = glm::normalize(triangle.points[1] - point);
    const Spot c = glm::normalize(triangle.points[2] - point);
    angle += std::atan2(glm::dot(a, glm::cross(b, c)),
                        1 + glm::dot(a, b) + glm::dot(b, c) + glm::dot(c, a));
  }
  return angle / (2 * std::numbers::pi_v<Real>);
}

/// A closed, dented surface: a spindle whose rim rises and falls.
template <std::floating_point T>
void check_closed(Stage<3, T>& stage) {
  std::vector<Vec<3, T>> vertices{{0, 0, 1}, {0, 0, -1}};
  std::vector<std::uint32_t> indices;
  const std::vector<Vec<3, T>> rim{{1, 0, 0},  {1, 1, 0},   {0, 1, 0},  {-1, 1, 0},
                                   {-1, 0, 0}, {-1, -1, 0}, {0, -1, 0}, {1, -1, 0}};
  vertices.insert(vertices.end(), rim.begin(), rim.end());
  for (Vec<3, T>& vertex : vertices) vertex *= stage.length() + stage.scale / 2;
  for (std::uint32_t i = 0; i < 8; ++i)
    indices.insert(indices.end(), {0, 2 + i, 2 + (i + 1) % 8, 1, 2 + (i + 1) % 8, 2 + i});
  const Mesh<T> mesh = transformed(Mesh<T>::create(vertices, indices).value(), stage.pose());
  const Solids triangles = solids_of<3, T>(mesh);
  const Vec<3, T> point = stage.place();
  if (gap(triangles, spot(point)) <=
      tolerance(triangles, {}, accuracy<T>, std::numeric_limits<T>::epsilon()))
    return;
  require(contains(mesh, point) == (winding_number(triangles, spot(point)) > 0.5),
          "a closed mesh contains its inside");
}

}  // namespace

template <std::floating_point T>
void mesh_trial(Dice& dice) {
  Stage<3, T> stage(dice);
  check_closed(stage);
  std::vector<Vec<3, T>> vertices = stage.cloud(1 + dice.below(12));
  if (dice.one_in(8)) vertices[0] = spoiled<T>(dice, vertices[0]);
  std::vector<std::size_t> indices(3 * dice.below(24) + (dice.one_in(30) ? 1 : 0));
  for (std::size_t& index : indices)
    index = dice.below(vertices.size() + (dice.one_in(100) ? 9 : 0));

  const Result<Mesh<T>> mesh = Mesh<T>::create(vertices, indices);
  const bool valid = is_within_limits(vertices[0]) && !indices.empty() && indices.size() % 3 == 0 &&
                     std::ranges::max(indices) < vertices.size();
  require(mesh.has_value() == valid, "exactly the valid meshes are taken");
  if (mesh) check_against_triangles(transformed(*mesh, stage.pose()), stage);
}

template void mesh_trial<float>(Dice&);
template void mesh_trial<double>(Dice&);

}  // namespace choque::test
