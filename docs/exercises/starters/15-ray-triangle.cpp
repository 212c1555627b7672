#include "exercises.hpp"

/// Exercise 15: the `t` at which `origin + t * direction` meets a triangle, from either side.
/// Write that point as `a + u * (b - a) + v * (c - a)`, and solve for `t`, `u` and `v` with cross
/// and dot products. It is a hit if `t`, `u` and `v` are not negative, and `u + v` is at most 1.
namespace student {

std::optional<float> ray_vs_triangle(vec3 origin, vec3 direction,
                                     const choque::Triangle<3>& triangle) {
  return std::nullopt;
}

}  // namespace student
