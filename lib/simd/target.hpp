#pragma once

#include <xsimd/config/xsimd_config.hpp>

// CMake defines CHOQUE_X86, since AVX2 needs a flag. NEON needs none, and is there if xsimd says
// so: under MSVC, its older versions do not.
#if XSIMD_WITH_NEON64
#define CHOQUE_NEON
#endif

// WebAssembly cannot ask for SIMD at run time, but every current engine has it. xsimd 8 has not.
#if XSIMD_WITH_WASM
#define CHOQUE_SIMD128
#endif
