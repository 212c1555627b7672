#include <xsimd/xsimd.hpp>

#include "exercises.hpp"

/// Exercise 16: count the spheres that a camera may see, first in a plain loop and then with xsimd.
/// Each of `frustum.planes` has a unit `normal` that points outwards. A sphere is culled if, for
/// any plane, `dot(normal, center) - offset` is more than its radius. The checker times both.
///
/// Lanes cannot leave a loop early. Keep the greatest height of each with `xsimd::max`, and compare
/// once. Exercise 11 shows how to load and count.
namespace student {

using Lanes = xsimd::batch<float>;

std::size_t count_visible_scalar(const choque::Frustum<>& frustum, const SphereView<3>& spheres) {
  return 0;
}

std::size_t count_visible_simd(const choque::Frustum<>& frustum, const SphereView<3>& spheres) {
  return 0;
}

}  // namespace student
