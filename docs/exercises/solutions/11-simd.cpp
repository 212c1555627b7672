#include <array>
#include <xsimd/xsimd.hpp>

#include "exercises.hpp"

namespace student {
namespace {

using Lanes = xsimd::batch<float>;

std::size_t count_from(std::size_t first, const Sphere<3>& query, const SphereView<3>& spheres) {
  const auto& [xs, ys, zs] = spheres.center;
  std::size_t hits = 0;
  for (std::size_t i = first; i < xs.size(); ++i) {
    const vec3 offset = vec3(xs[i], ys[i], zs[i]) - query.center;
    const float reach = spheres.radius[i] + query.radius;
    hits += glm::dot(offset, offset) <= reach * reach ? 1U : 0U;
  }
  return hits;
}

}  // namespace

std::size_t count_hits_scalar(const Sphere<3>& query, const SphereView<3>& spheres) {
  return count_from(0, query, spheres);
}

/// Each lane counts in a float, which is exact up to 16 million.
std::size_t count_hits_simd(const Sphere<3>& query, const SphereView<3>& spheres) {
  const auto& [xs, ys, zs] = spheres.center;
  Lanes counts(0.0F);
  std::size_t i = 0;
  for (; i + Lanes::size <= xs.size(); i += Lanes::size) {
    const Lanes x = Lanes::load_unaligned(&xs[i]) - Lanes(query.center.x);
    const Lanes y = Lanes::load_unaligned(&ys[i]) - Lanes(query.center.y);
    const Lanes z = Lanes::load_unaligned(&zs[i]) - Lanes(query.center.z);
    const Lanes reach = Lanes::load_unaligned(&spheres.radius[i]) + Lanes(query.radius);
    counts += xsimd::select(x * x + y * y + z * z <= reach * reach, Lanes(1.0F), Lanes(0.0F));
  }
  std::array<float, Lanes::size> each{};
  counts.store_unaligned(each.data());
  std::size_t hits = count_from(i, query, spheres);
  for (const float count : each) hits += static_cast<std::size_t>(count);
  return hits;
}

}  // namespace student
