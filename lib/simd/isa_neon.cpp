#include "simd/target.hpp"

#ifdef CHOQUE_NEON

#include "simd/make_table.hpp"
#include "simd/xsimd_lanes.hpp"

namespace choque::simd {

constinit const KernelTable neon_kernels =
    make_table<xsimd::batch<float, xsimd::neon64>, xsimd::batch<double, xsimd::neon64>>("neon");

}  // namespace choque::simd

#endif
