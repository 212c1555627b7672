#include "simd/make_table.hpp"
#include "simd/xsimd_lanes.hpp"

namespace choque::simd {

template <std::floating_point T>
struct LaneType<Avx2, T> {
  using Type = xsimd::batch<T, xsimd::avx2>;
};

CHOQUE_TABLES(Avx2);

}  // namespace choque::simd
