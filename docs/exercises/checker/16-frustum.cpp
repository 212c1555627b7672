#include <glm/gtc/matrix_transform.hpp>

#include "checker/lanes.hpp"

namespace student {
std::size_t count_visible_scalar(const choque::Frustum<>& frustum, const SphereView<3>& spheres);
std::size_t count_visible_simd(const choque::Frustum<>& frustum, const SphereView<3>& spheres);
}  // namespace student

namespace checker {
namespace {

constexpr Counters<Frustum<>> counters{student::count_visible_scalar, student::count_visible_simd};

Frustum<> camera_at(const Vec<3>& eye) {
  const glm::mat4 view = glm::translate(glm::mat4(1), -eye);
  return *Frustum<>::from_matrix(glm::perspective(60 * docs::degrees, 1.5F, 0.7F, 6.3F) * view,
                                 ClipDepth::MinusOneToOne);
}

Outcome judge(Case& drawn) {
  const Vec<3> eye = drawn.point<3>() + Vec<3>(0, 0, 3);
  const Frustum<> frustum = camera_at(eye);
  SphereBatch<3> spheres;
  while (drawn.has_more()) {
    const Sphere<3> sphere = drawn.sphere<3>();
    const auto is_left_to_rounding = [&](const HalfSpace<3>& plane) {
      return std::abs(signed_distance(plane, sphere.center) - sphere.radius) < 1e-3F;
    };
    if (std::ranges::none_of(frustum.planes, is_left_to_rounding)) spheres.push_back(sphere);
  }
  HitMask hits;
  return counters.judge(
      frustum, spheres, cull(frustum, spheres, hits),
      "a camera at " + text(eye) + " that looks along -z, from 0.7 to 6.3",
      "Start with count_visible_scalar. A sphere counts unless its centre is more "
      "than its radius outside one of the six planes.");
}

void time() { counters.time(camera_at({0, 0, 3})); }

}  // namespace

Exercise exercise() {
  const Numbers no_spheres(3);
  const Numbers whole_steps(3 + 16 * 4);
  return {3 + 19 * 4, {no_spheres, whole_steps}, judge, time};
}

}  // namespace checker
