#include "simd/target.hpp"

#ifdef CHOQUE_NEON

#include "simd/make_table.hpp"
#include "simd/xsimd_lanes.hpp"

namespace choque::simd {

template <std::floating_point T>
struct LaneType<Neon, T> {
  using Type = xsimd::batch<T, xsimd::neon64>;
};

CHOQUE_TABLES(Neon);

}  // namespace choque::simd

#endif
