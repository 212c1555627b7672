#pragma once

#include <choque/choque.hpp>
#include <glm/geometric.hpp>
#include <optional>
#include <variant>
#include <vector>

/// The types of all the exercises, and the functions of the first fourteen. Touching counts in all
/// of them.
namespace student {

using choque::Aabb;
using choque::Box;
using choque::Circle;
using choque::Interval;
using choque::Pair;
using choque::Sphere;
using choque::SphereView;
using glm::vec2;
using glm::vec3;

/// Convex, with its corners counter-clockwise.
using Polygon = std::vector<vec2>;
/// The corners of a convex solid, or of a face in order round it.
using Points = std::vector<vec3>;
using Tagged = std::variant<Aabb<2>, Circle, Polygon>;

/// Move the second shape by `normal * depth` and the two touch. The normal is unit.
template <int D>
struct Push {
  bool hit = false;
  float depth = 0;
  choque::Vec<D> normal{0};
};

/// The depth of the shortest push, if they hit.
struct Verdict {
  bool hit = false;
  float depth = 0;
};

bool point_in_aabb(vec2 point, const Aabb<2>& box);
bool point_in_circle(vec2 point, const Circle& circle);
Push<2> sat(const Polygon& a, const Polygon& b);
Verdict colision(const Tagged& a, const Tagged& b);
bool sphere_vs_sphere(const Sphere<3>& a, const Sphere<3>& b);
bool sphere_vs_aabb(const Sphere<3>& sphere, const Aabb<3>& box);
Interval<float> project_box(const Box<3>& box, vec3 axis);
bool a_face_separates(const Box<3>& a, const Box<3>& b);
bool boxes_overlap(const Box<3>& a, const Box<3>& b);
Push<3> least_translation(const Box<3>& a, const Box<3>& b);
std::vector<Pair> sweep_pairs(const std::vector<Aabb<3>>& boxes);
std::size_t count_hits_scalar(const Sphere<3>& query, const SphereView<3>& spheres);
std::size_t count_hits_simd(const Sphere<3>& query, const SphereView<3>& spheres);
float gjk_distance(const Points& a, const Points& b);
std::optional<float> sweep_aabb(const Aabb<3>& a, vec3 motion, const Aabb<3>& b);
Points contact_points(const Points& incident, const Aabb<3>& table);

/// Given to you for exercise 12: the point nearest to the origin in the hull of 1 to 4 corners.
/// It removes from `simplex` the corners that this point does not need.
vec3 nearest_in(Points& simplex);

}  // namespace student
