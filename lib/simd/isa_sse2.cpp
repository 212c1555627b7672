#include "simd/make_table.hpp"
#include "simd/xsimd_lanes.hpp"

namespace choque::simd {

template <std::floating_point T>
struct LaneType<Sse2, T> {
  using Type = xsimd::batch<T, xsimd::sse2>;
};

CHOQUE_TABLES(Sse2);

}  // namespace choque::simd
