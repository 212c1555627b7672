#pragma once

#include <bit>
#include <xsimd/xsimd.hpp>

#include "simd/lanes.hpp"

namespace choque::simd {

/// What xsimd lacks in some versions, or does differently on different CPUs.
template <class Arch, std::floating_point T>
struct Native;

#if XSIMD_WITH_SSE2
template <std::floating_point T>
struct Native<xsimd::sse2, T> {
  static int bits(__m128 mask) { return _mm_movemask_ps(mask); }
  static int bits(__m128d mask) { return _mm_movemask_pd(mask); }
  static __m128 larger(__m128 a, __m128 b) { return _mm_max_ps(a, b); }
  static __m128d larger(__m128d a, __m128d b) { return _mm_max_pd(a, b); }
  static __m128 smaller(__m128 a, __m128 b) { return _mm_min_ps(a, b); }
  static __m128d smaller(__m128d a, __m128d b) { return _mm_min_pd(a, b); }
  static __m128 triple(__m128 x, __m128 y, __m128 z) {
    return _mm_movelh_ps(_mm_unpacklo_ps(x, y), z);
  }
  static __m128 rotated(__m128 v) { return _mm_shuffle_ps(v, v, _MM_SHUFFLE(3, 0, 2, 1)); }
  static __m128d largest(__m128d v) { return _mm_max_pd(v, _mm_shuffle_pd(v, v, 1)); }
};
#endif

#if XSIMD_WITH_AVX2
template <std::floating_point T>
struct Native<xsimd::avx2, T> {
  static int bits(__m256 mask) { return _mm256_movemask_ps(mask); }
  static int bits(__m256d mask) { return _mm256_movemask_pd(mask); }
  static __m256 larger(__m256 a, __m256 b) { return _mm256_max_ps(a, b); }
  static __m256d larger(__m256d a, __m256d b) { return _mm256_max_pd(a, b); }
  static __m256 smaller(__m256 a, __m256 b) { return _mm256_min_ps(a, b); }
  static __m256d smaller(__m256d a, __m256d b) { return _mm256_min_pd(a, b); }
  static __m256 multiply_add(__m256 a, __m256 b, __m256 c) { return _mm256_fmadd_ps(a, b, c); }
  static __m256d multiply_add(__m256d a, __m256d b, __m256d c) { return _mm256_fmadd_pd(a, b, c); }
  static __m256 subtract_product(__m256 c, __m256 a, __m256 b) { return _mm256_fnmadd_ps(a, b, c); }
  static __m256d subtract_product(__m256d c, __m256d a, __m256d b) {
    return _mm256_fnmadd_pd(a, b, c);
  }
  static __m256 not_below(__m256 a, __m256 b) { return _mm256_cmp_ps(a, b, _CMP_NLT_UQ); }
  static __m256d not_below(__m256d a, __m256d b) { return _mm256_cmp_pd(a, b, _CMP_NLT_UQ); }
  static __m256 triple(__m256 x, __m256 y, __m256 z) {
    return _mm256_blend_ps(_mm256_blend_ps(x, y, 2), z, 4);
  }
  static __m256d triple(__m256d x, __m256d y, __m256d z) {
    return _mm256_blend_pd(_mm256_blend_pd(x, y, 2), z, 4);
  }
  static __m256 rotated(__m256 v) { return _mm256_permute_ps(v, _MM_SHUFFLE(3, 0, 2, 1)); }
  static __m256d rotated(__m256d v) { return _mm256_permute4x64_pd(v, _MM_SHUFFLE(3, 0, 2, 1)); }
  static __m256d largest(__m256d v) {
    const __m256d halves = _mm256_max_pd(v, _mm256_permute2f128_pd(v, v, 1));
    return _mm256_max_pd(halves, _mm256_permute_pd(halves, 5));
  }
};
#endif

#if XSIMD_WITH_NEON64
template <std::floating_point T>
struct Native<xsimd::neon64, T> {
  static int bits(uint32x4_t mask) {
    static constexpr std::uint32_t weights[] = {1, 2, 4, 8};
    return static_cast<int>(vaddvq_u32(vandq_u32(mask, vld1q_u32(weights))));
  }
  static int bits(uint64x2_t mask) {
    return static_cast<int>((vgetq_lane_u64(mask, 0) & 1U) | (vgetq_lane_u64(mask, 1) & 2U));
  }
  static float32x4_t larger(float32x4_t a, float32x4_t b) {
    return vbslq_f32(vcgtq_f32(a, b), a, b);
  }
  static float64x2_t larger(float64x2_t a, float64x2_t b) {
    return vbslq_f64(vcgtq_f64(a, b), a, b);
  }
  static float32x4_t smaller(float32x4_t a, float32x4_t b) {
    return vbslq_f32(vcltq_f32(a, b), a, b);
  }
  static float64x2_t smaller(float64x2_t a, float64x2_t b) {
    return vbslq_f64(vcltq_f64(a, b), a, b);
  }
  static float32x4_t triple(float32x4_t x, float32x4_t y, float32x4_t z) {
    return vcopyq_laneq_f32(vzip1q_f32(x, y), 2, z, 0);
  }
  /// For these two xsimd 8 refines an estimate, whose last bit may be wrong.
  static float32x4_t quotient(float32x4_t a, float32x4_t b) { return vdivq_f32(a, b); }
  static float32x4_t sqrt(float32x4_t v) { return vsqrtq_f32(v); }
  static float32x4_t rotated(float32x4_t v) {
    return vcopyq_laneq_f32(vextq_f32(v, v, 1), 2, v, 0);
  }
  static float64x2_t largest(float64x2_t v) { return vdupq_n_f64(vmaxvq_f64(v)); }
};
#endif

#if XSIMD_WITH_WASM
// One register type serves both scalars. `pmax(b, a)` is `a > b ? a : b`, as on the other CPUs.
template <>
struct Native<xsimd::wasm, float> {
  static unsigned bits(v128_t mask) { return wasm_i32x4_bitmask(mask); }
  static v128_t larger(v128_t a, v128_t b) { return wasm_f32x4_pmax(b, a); }
  static v128_t smaller(v128_t a, v128_t b) { return wasm_f32x4_pmin(b, a); }
  static v128_t triple(v128_t x, v128_t y, v128_t z) {
    return wasm_i32x4_shuffle(wasm_i32x4_shuffle(x, y, 0, 4, 0, 4), z, 0, 1, 4, 4);
  }
  static v128_t rotated(v128_t v) { return wasm_i32x4_shuffle(v, v, 1, 2, 0, 3); }
};

template <>
struct Native<xsimd::wasm, double> {
  static unsigned bits(v128_t mask) { return wasm_i64x2_bitmask(mask); }
  static v128_t larger(v128_t a, v128_t b) { return wasm_f64x2_pmax(b, a); }
  static v128_t smaller(v128_t a, v128_t b) { return wasm_f64x2_pmin(b, a); }
  static v128_t largest(v128_t v) { return larger(v, wasm_i64x2_shuffle(v, v, 1, 0)); }
};
#endif

template <std::floating_point T, class Arch>
struct Lane<xsimd::batch<T, Arch>> {
  using V = xsimd::batch<T, Arch>;
  using Scalar = T;
  using Own = Native<Arch, T>;
  using Mask = xsimd::batch_bool<T, Arch>;
  static constexpr std::size_t width = V::size;

  static V load(const T* from) { return V::load_unaligned(from); }
  static void store(T* to, V value) { value.store_unaligned(to); }
  static V select(Mask mask, V yes, V no) { return xsimd::select(mask, yes, no); }
  static V abs(V value) { return xsimd::abs(value); }
  static constexpr bool fuses = requires(V v) { Own::multiply_add(v.data, v.data, v.data); };
  static V multiply_add(V a, V b, V c) {
    if constexpr (fuses) {
      return Own::multiply_add(a.data, b.data, c.data);
    } else {
      return a * b + c;
    }
  }
  static V subtract_product(V c, V a, V b) {
    if constexpr (fuses) {
      return Own::subtract_product(c.data, a.data, b.data);
    } else {
      return c - a * b;
    }
  }
  static V difference(V a, V b) { return fuses ? subtract_product(a, b, V(T(1))) : a - b; }
  static V nan_where(Mask mask, V value) { return value | std::bit_cast<V>(mask); }
  static Mask not_below(V a, V b) {
    if constexpr (requires { Own::not_below(a.data, b.data); }) {
      return Own::not_below(a.data, b.data);
    } else {
      return ~(a < b);
    }
  }
  static V quotient(V a, V b) {
    if constexpr (requires { Own::quotient(a.data, b.data); }) {
      return Own::quotient(a.data, b.data);
    } else {
      return a / b;
    }
  }
  static V sqrt(V value) {
    if constexpr (requires { Own::sqrt(value.data); }) {
      return Own::sqrt(value.data);
    } else {
      return xsimd::sqrt(value);
    }
  }
  /// The first three lanes, where there are so many. The rest are unspecified.
  static V triple(T x, T y, T z) { return Own::triple(V(x).data, V(y).data, V(z).data); }
  /// Turns the triple (x, y, z) into (y, z, x).
  static V rotated(V value) { return Own::rotated(value.data); }
  static V larger(V a, V b) { return Own::larger(a.data, b.data); }
  static V smaller(V a, V b) { return Own::smaller(a.data, b.data); }
  /// The largest lane, in every lane. For doubles that are not NaN.
  static V largest(V value) { return Own::largest(value.data); }
  static T first(V value) {
    T lanes[width];
    store(lanes, value);
    return lanes[0];
  }
  static unsigned bits(Mask mask) { return static_cast<unsigned>(Own::bits(mask.data)); }
};

}  // namespace choque::simd
