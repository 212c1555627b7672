#include "simd/make_table.hpp"

namespace choque::simd {

constinit const KernelTable scalar_kernels = make_table<float, double>("scalar");

}  // namespace choque::simd
