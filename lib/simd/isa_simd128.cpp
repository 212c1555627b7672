#include "simd/target.hpp"

#ifdef CHOQUE_SIMD128

#include "simd/make_table.hpp"
#include "simd/xsimd_lanes.hpp"

namespace choque::simd {

constinit const KernelTable simd128_kernels =
    make_table<xsimd::batch<float, xsimd::wasm>, xsimd::batch<double, xsimd::wasm>>("simd128");

}  // namespace choque::simd

#endif
