#include <xsimd/xsimd.hpp>

#include "exercises.hpp"

/// Exercise 11: count the spheres that overlap one, first in a plain loop and then with xsimd.
/// Sphere `i` has `spheres.center[axis][i]` and `spheres.radius[i]`. The checker times both.
///
/// `Lanes::load_unaligned(pointer)` reads `Lanes::size` floats, and `Lanes(x)` repeats one.
/// Arithmetic works lane by lane. `xsimd::select(a <= b, yes, no)` takes the place of an `if`.
namespace student {

using Lanes = xsimd::batch<float>;

std::size_t count_hits_scalar(const Sphere<3>& query, const SphereView<3>& spheres) { return 0; }

std::size_t count_hits_simd(const Sphere<3>& query, const SphereView<3>& spheres) { return 0; }

}  // namespace student
