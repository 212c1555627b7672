#include "checker/checker.hpp"

namespace student {
std::optional<float> ray_vs_triangle(vec3 origin, vec3 direction,
                                     const choque::Triangle<3>& triangle);
}

namespace checker {
namespace {

const char* hint_for(const std::optional<float>& got, bool hits, bool from_behind) {
  if (got && !std::isfinite(*got))
    return "A ray that is parallel to the triangle misses it: do not divide by zero.";
  if (got && *got < 0) return "The triangle is behind the ray: t must not be negative.";
  if (got && !hits) return "It meets the plane outside the triangle. Check u, v and u + v.";
  if (got) return "Measure t in lengths of the direction, which is not unit.";
  if (from_behind &&
      student::ray_vs_triangle({1, 1, 1}, {0, 0, -1}, {{0, 0, 0}, {4, 0, 0}, {0, 4, 0}}))
    return "The back of a triangle counts too, and there the determinant is negative.";
  return "Find t from the triangle's plane, and then u and v from the point that it gives.";
}

Outcome judge(Case& drawn) {
  const Triangle<3> triangle{drawn.point<3>(), drawn.point<3>(), drawn.point<3>()};
  const Vec<3> origin = drawn.point<3>();
  // Aimed at the triangle or away from it, or nearly every case would miss.
  const Vec<3> aim = triangle.a + triangle.b + triangle.c - origin * 3.0F;
  const Vec<3> direction = drawn.point<3>() + aim * (drawn.number() < -1 ? -1.0F : 1.0F);

  // Rounding decides a ray that starts in the plane or passes an edge, so those are left out.
  const Vec<3> normal = glm::cross(triangle.b - triangle.a, triangle.c - triangle.a);
  const float height = glm::dot(origin - triangle.a, normal);
  const float facing = -glm::dot(direction, normal);
  const Vec<3> weights = barycentric(triangle, origin + direction * (height / facing));
  if (height == 0 || glm::any(glm::lessThan(glm::abs(weights), Vec<3>(1e-3F)))) return std::nullopt;

  const auto hit = raycast(triangle, {origin, direction});
  const std::optional<float> got = student::ray_vs_triangle(origin, direction, triangle);
  if (got && hit ? std::abs(*got - hit->t) < 1e-4F * (1 + hit->t) : !got && !hit)
    return std::nullopt;
  return Failure{"ray from " + text(origin) + " along " + text(direction) + ", " +
                     describe(student::Points{triangle.a, triangle.b, triangle.c}),
                 hit ? text(hit->t) : "no hit", got ? text(*got) : "no hit",
                 hint_for(got, hit.has_value(), facing < 0)};
}

}  // namespace

Exercise exercise() {
  const Numbers parallel{0, 0, 0, 3, 0, 0, 0, 3, 0, 0, 0, 1, 0, 0, 3};
  return {16, {parallel}, judge};
}

}  // namespace checker
