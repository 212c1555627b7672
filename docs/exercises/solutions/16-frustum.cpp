#include <algorithm>
#include <array>
#include <xsimd/xsimd.hpp>

#include "exercises.hpp"

namespace student {
namespace {

using Lanes = xsimd::batch<float>;

bool is_visible(const choque::Frustum<>& frustum, const SphereView<3>& spheres, std::size_t i) {
  const vec3 center(spheres.center[0][i], spheres.center[1][i], spheres.center[2][i]);
  return std::ranges::all_of(frustum.planes, [&](const choque::HalfSpace<3>& plane) {
    return glm::dot(plane.normal, center) - plane.offset <= spheres.radius[i];
  });
}

}  // namespace

std::size_t count_visible_scalar(const choque::Frustum<>& frustum, const SphereView<3>& spheres) {
  std::size_t visible = 0;
  for (std::size_t i = 0; i < spheres.radius.size(); ++i)
    visible += is_visible(frustum, spheres, i) ? 1U : 0U;
  return visible;
}

std::size_t count_visible_simd(const choque::Frustum<>& frustum, const SphereView<3>& spheres) {
  const std::size_t in_lanes = spheres.radius.size() / Lanes::size * Lanes::size;
  Lanes counts(0.0F);
  for (std::size_t i = 0; i < in_lanes; i += Lanes::size) {
    const Lanes x = Lanes::load_unaligned(&spheres.center[0][i]);
    const Lanes y = Lanes::load_unaligned(&spheres.center[1][i]);
    const Lanes z = Lanes::load_unaligned(&spheres.center[2][i]);
    Lanes highest(0.0F);
    for (const auto& [normal, offset] : frustum.planes) {
      highest = xsimd::max(
          highest, x * Lanes(normal.x) + y * Lanes(normal.y) + z * Lanes(normal.z) - Lanes(offset));
    }
    counts += xsimd::select(highest <= Lanes::load_unaligned(&spheres.radius[i]), Lanes(1.0F),
                            Lanes(0.0F));
  }
  std::array<float, Lanes::size> each{};
  counts.store_unaligned(each.data());
  std::size_t visible = 0;
  for (const float count : each) visible += static_cast<std::size_t>(count);
  for (std::size_t i = in_lanes; i < spheres.radius.size(); ++i)
    visible += is_visible(frustum, spheres, i) ? 1U : 0U;
  return visible;
}

}  // namespace student
