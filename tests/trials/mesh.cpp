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
  const Shape<3, T> shape = any_shape(stage, convex_kinds<3>);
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

/// It gives the hits of the two-sided mesh that are from the front, and no other.
template <std::floating_point T>
void check_one_sided(const Mesh<T>& both, const Mesh<T>& front, Stage<3, T>& stage) {
  const Solids triangles = solids_of<3, T>(both);
  const Shape<3, T> shape = any_shape(stage, convex_kinds<3>);
  const Ray<3, T> ray{stage.place(), stage.offset(), 3};
  const Solids path{Solid{3, {spot(ray.origin)}}.swept(spot(ray.direction) * 3.0L)};
  const Real error = tolerance(triangles, path, accuracy<T>, std::numeric_limits<T>::epsilon());
  // Whether the ray meets the front, or with a negative sign the back, by more than rounding can
  // turn that triangle.
  const auto faces_ray = [&](std::uint32_t part, Real sign) {
    const std::vector<Spot>& corners = triangles.at(part).points;
    const Spot u = corners[1] - corners[0];
    const Spot v = corners[2] - corners[0];
    return -sign * glm::dot(glm::cross(u, v), spot(ray.direction)) >
           error * (glm::length(u) + glm::length(v)) * glm::length(spot(ray.direction));
  };
  const auto any = raycast(both, ray);
  const auto hit = raycast(front, ray);
  if (hit)
    require(any && any->t <= hit->t && !faces_ray(hit->part, -1), "a ray passes from behind");
  if (any && faces_ray(any->part, 1)) require(hit && hit->t == any->t, "a ray stops at the front");

  require(overlaps(front, shape) == overlaps(both, shape), "overlaps sees both sides");
  const Real allowed = tolerance(triangles, swept(solids_of(shape), spot(ray.direction)),
                                 accuracy<T>, std::numeric_limits<T>::epsilon());
  if (const auto contact = collide(front, shape))
    require_at_most(gap({triangles.at(contact->part_a)}, solids_of(shape)).length, allowed,
                    "the gap at a contact");
  if (const auto impact = sweep(shape, ray.direction, front))
    require_at_most(gap({triangles.at(impact->part_b)},
                        moved(solids_of(shape), spot(ray.direction) * Real{impact->t}))
                        .length,
                    allowed, "the gap at an impact");
}

/// Two trees, descended together, must find what every pair of their triangles does.
template <std::floating_point T>
void check_against_mesh(const Mesh<T>& mesh, const Mesh<T>& other) {
  const Real error = tolerance(solids_of<3, T>(mesh), solids_of<3, T>(other), accuracy<T>,
                               std::numeric_limits<T>::epsilon()) +
                     limits::min_extent<T>;
  T least = endless<T>;
  for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
    for (std::size_t j = 0; j < other.triangle_count(); ++j)
      least = std::min(least, distance(mesh.triangle(i), other.triangle(j)).distance);
  }
  const T found = distance(mesh, other).distance;
  require_near(found, least, error, "the distance between meshes");
  require(overlaps(mesh, other) == (found == 0), "overlaps agrees with distance between meshes");

  for (const Vec<3, T>& axis :
       {Vec<3, T>(1, 0, 0), Vec<3, T>(0, -1, 0), Vec<3, T>(0, T(0.6), T(0.8))}) {
    Real most = -endless<Real>;
    for (const Solid& triangle : solids_of<3, T>(mesh))
      most = std::max(most, triangle.height(spot(axis)));
    require_near(project(mesh, axis).max, most, error, "the shadow of a mesh");
    if (axis.x == 1) require_near(bounds(mesh).max.x, most, error, "the bounds of a mesh");
  }
}

/// Rays aimed exactly at the vertices and edges of rough ground, in any pose, must hit it.
template <std::floating_point T>
void check_watertight(Stage<3, T>& stage) {
  Dice& dice = stage.dice;
  const Mesh<T> rough = terrain<T>(8, [&](double, double) { return dice.uniform(0, 0.2); });
  const Pose<3, T> pose{dice.times(dice.point<3, T>(-9, 9), {0, 1, 100}), stage.rotation()};
  const Mesh<T> ground = transformed(rough, pose);
  for (int i = 0; i < 10; ++i) {
    const std::size_t row = 1 + dice.below(6);
    const Triangle<3, T> triangle = rough.triangle(16 * row + 2 + dice.below(12));
    const Vec<3, T> target = glm::mix(triangle.a, triangle.b, dice.pick<T>({0, T(0.5), T(0.3)}));
    const Vec<3, T> from =
        target + dice.times((dice.point<3, T>() + Vec<3, T>(0, 2, 0)), {1, 1000});
    const auto hit = raycast(ground, {pose * from, pose * target - pose * from});
    require(hit && std::abs(hit->t - 1) < T(1e-3), "no ray slips through a seam");
  }
  check_against_mesh(ground,
                     transformed(terrain<T>(3, [](double x, double z) { return x * z / 4; }),
                                 pose * Pose<3, T>{dice.point<3, T>(-1, 4), stage.rotation()}));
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
  if (dice.one_in(4)) check_watertight(stage);
  std::vector<Vec<3, T>> vertices = stage.cloud(1 + dice.below(12));
  if (dice.one_in(8)) vertices[0] = spoiled<T>(dice, vertices[0]);
  const std::size_t triangles = dice.below(24);
  std::vector<std::size_t> indices(3 * triangles + (dice.one_in(30) ? 1 : 0));
  for (std::size_t& index : indices)
    index = dice.below(vertices.size() + (dice.one_in(100) ? 9 : 0));

  const Result<Mesh<T>> mesh = Mesh<T>::create(vertices, indices);
  const bool valid = is_within_limits(vertices[0]) && !indices.empty() && indices.size() % 3 == 0 &&
                     std::ranges::max(indices) < vertices.size();
  require(mesh.has_value() == valid, "exactly the valid meshes are taken");
  if (!mesh) return;
  const Mesh<T> placed = transformed(*mesh, stage.pose());
  check_against_triangles(placed, stage);
  check_one_sided(
      placed, transformed(*Mesh<T>::create(vertices, indices, {.one_sided = true}), placed.pose()),
      stage);
  check_against_mesh(placed, transformed(*mesh, stage.pose()));
}

template void mesh_trial<float>(Dice&);
template void mesh_trial<double>(Dice&);

}  // namespace choque::test
