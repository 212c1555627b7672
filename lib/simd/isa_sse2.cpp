#include "simd/make_table.hpp"
#include "simd/xsimd_lanes.hpp"

namespace choque::simd {

constinit const KernelTable sse2_kernels =
    make_table<xsimd::batch<float, xsimd::sse2>, xsimd::batch<double, xsimd::sse2>>("sse2");

}  // namespace choque::simd
