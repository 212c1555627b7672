#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>

#include "math/inlining.hpp"

/// A lane type `V` holds `Lane<V>::width` numbers and computes on all of them at once. It is either
/// a plain `float` or `double`, or an `xsimd::batch` of them.
///
/// Every function that a kernel calls is a template on `V`, so no two instruction sets share code.
namespace choque::simd {

template <class V>
struct Lane;

template <class V>
concept Lanes = requires { Lane<V>::width; };

template <Lanes V>
using ScalarOf = typename Lane<V>::Scalar;

/// One yes or no for each lane.
template <Lanes V>
using MaskOf = typename Lane<V>::Mask;

template <std::floating_point T>
struct Lane<T> {
  using Scalar = T;
  using Mask = unsigned;
  static constexpr std::size_t width = 1;
  static constexpr T not_a_number = std::numeric_limits<T>::quiet_NaN();

  static T load(const T* from) { return *from; }
  static void store(T* to, T value) { *to = value; }
  static T select(Mask mask, T yes, T no) { return mask != 0 ? yes : no; }
  static Mask not_below(T a, T b) { return a < b ? 0 : 1; }
  static T nan_where(Mask mask, T value) { return mask != 0 ? not_a_number : value; }
  static T abs(T value) { return std::abs(value); }
  static T multiply_add(T a, T b, T c) { return a * b + c; }
  static T subtract_product(T c, T a, T b) { return c - a * b; }
  static T difference(T a, T b) { return a - b; }
  static T quotient(T a, T b) { return a / b; }
  static T sqrt(T value) { return std::sqrt(value); }
  static T larger(T a, T b) { return a > b ? a : b; }
  static T smaller(T a, T b) { return a < b ? a : b; }
  static T largest(T value) { return value; }
  static T first(T value) { return value; }
  static unsigned bits(Mask mask) { return mask; }
};

template <Lanes V>
inline V select(MaskOf<V> mask, V yes, V no) {
  return Lane<V>::select(mask, yes, no);
}

template <Lanes V>
inline V magnitude(V value) {
  return Lane<V>::abs(value);
}

/// These two round once on some CPUs and twice on others. So they are only for estimates, whose
/// last bits reach no result.
template <Lanes V>
inline V multiply_add(V a, V b, V c) {
  return Lane<V>::multiply_add(a, b, c);
}

template <Lanes V>
inline V subtract_product(V c, V a, V b) {
  return Lane<V>::subtract_product(c, a, b);
}

/// Exactly `a - b`, but on the CPU's multipliers, for code that keeps its adders busy.
template <Lanes V>
inline V difference(V a, V b) {
  return Lane<V>::difference(a, b);
}

/// Correctly rounded on every CPU, which `a / b` is not.
template <Lanes V>
inline V quotient(V a, V b) {
  return Lane<V>::quotient(a, b);
}

/// These two give `b` if either is NaN, on every CPU.
template <Lanes V>
inline V larger(V a, V b) {
  return Lane<V>::larger(a, b);
}

template <Lanes V>
inline V smaller(V a, V b) {
  return Lane<V>::smaller(a, b);
}

/// These are false if either side is NaN.
template <Lanes V>
inline MaskOf<V> at_most(V a, V b) {
  return MaskOf<V>(a <= b);
}

template <Lanes V>
inline MaskOf<V> below(V a, V b) {
  return MaskOf<V>(a < b);
}

/// True if either side is NaN.
template <Lanes V>
inline MaskOf<V> not_above(V a, V b) {
  return Lane<V>::not_below(b, a);
}

template <Lanes V>
inline V zero() {
  return V(ScalarOf<V>(0));
}

template <Lanes V>
inline constexpr ScalarOf<V> lane_epsilon = std::numeric_limits<ScalarOf<V>>::epsilon();

template <Lanes V>
inline constexpr ScalarOf<V> lane_infinity = std::numeric_limits<ScalarOf<V>>::infinity();

template <int D, Lanes V>
inline V dot(const V (&a)[D], const V (&b)[D]) {
  V sum = a[0] * b[0];
  for (int axis = 1; axis < D; ++axis) sum = sum + a[axis] * b[axis];
  return sum;
}

template <int D, Lanes V>
inline V sum_abs(const V (&v)[D]) {
  V sum = magnitude(v[0]);
  for (int axis = 1; axis < D; ++axis) sum = sum + magnitude(v[axis]);
  return sum;
}

/// True in each lane where none of the numbers is NaN.
template <int N, Lanes V>
inline MaskOf<V> are_numbers(const V (&v)[N]) {
  MaskOf<V> all = at_most(v[0], v[0]);
  for (int i = 1; i < N; ++i) all = all & at_most(v[i], v[i]);
  return all;
}

/// Asks for the memory a few cache lines past `at`. It need not exist.
template <Lanes V>
inline void prefetch([[maybe_unused]] const void* at) {
#ifdef __GNUC__
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not be moved past its array.
  __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(at) + 192));
#endif
}

template <Lanes V>
inline void prefetch_bytes([[maybe_unused]] const void* start, [[maybe_unused]] std::size_t size) {
#ifdef __GNUC__
  for (std::size_t offset = 0; offset < size; offset += 64)
    __builtin_prefetch(static_cast<const char*>(start) + offset);
#endif
}

/// The index of the lowest set bit, of which there is one.
template <Lanes V>
inline std::uint32_t lowest_bit(std::uint64_t bits) {
#ifdef __GNUC__
  return static_cast<std::uint32_t>(__builtin_ctzll(bits));
#else
  std::uint32_t index = 0;
  while ((bits >> index & 1U) == 0) ++index;
  return index;
#endif
}

template <Lanes V>
inline std::size_t count_bits(std::uint64_t bits) {
#if defined(__GNUC__) && (defined(__POPCNT__) || defined(__aarch64__))
  if constexpr (Lane<V>::width > 1) return static_cast<std::size_t>(__builtin_popcountll(bits));
#endif
  bits -= (bits >> 1U) & 0x5555555555555555U;
  bits = (bits & 0x3333333333333333U) + ((bits >> 2U) & 0x3333333333333333U);
  return static_cast<std::uint8_t>(
      (((bits + (bits >> 4U)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U) >> 56U);
}

template <Lanes V>
CHOQUE_NOINLINE std::size_t count_bits(const std::uint8_t* bytes, std::size_t size) {
  std::size_t count = 0;
  std::uint64_t word = 0;
  for (; size >= sizeof word; size -= sizeof word, bytes += sizeof word) {
    std::memcpy(&word, bytes, sizeof word);
    count += count_bits<V>(word);
  }
  for (word = 0; size > 0; --size) word = word << 8U | *bytes++;
  return count + count_bits<V>(word);
}

}  // namespace choque::simd
