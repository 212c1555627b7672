#include "simd/target.hpp"

#ifdef CHOQUE_SIMD128

#include "simd/make_table.hpp"
#include "simd/xsimd_lanes.hpp"

namespace choque::simd {

template <std::floating_point T>
struct LaneType<Simd128, T> {
  using Type = xsimd::batch<T, xsimd::wasm>;
};

CHOQUE_TABLES(Simd128);

}  // namespace choque::simd

#endif
