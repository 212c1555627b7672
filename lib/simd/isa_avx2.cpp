#include "simd/make_table.hpp"
#include "simd/xsimd_lanes.hpp"

namespace choque::simd {

constinit const KernelTable avx2_kernels =
    make_table<xsimd::batch<float, xsimd::avx2>, xsimd::batch<double, xsimd::avx2>>("avx2");

}  // namespace choque::simd
