#pragma once

#include <cassert>

/// Inlines everything that a function calls, so that its values stay in registers.
#ifdef __GNUC__
#define CHOQUE_FLATTEN [[gnu::flatten]]
#else
#define CHOQUE_FLATTEN
#endif

/// Keeps a rare path out of a flattened function.
#ifdef __GNUC__
#define CHOQUE_NOINLINE [[gnu::noinline]]
#else
#define CHOQUE_NOINLINE
#endif

/// Unrolls the loop that follows up to so many times. With 1 it stays a loop.
#ifdef __GNUC__
#define CHOQUE_PRAGMA(words) _Pragma(#words)
#define CHOQUE_UNROLL(count) CHOQUE_PRAGMA(GCC unroll count)
#else
#define CHOQUE_UNROLL(count)
#endif

namespace choque::detail {

/// Prefetches an object. Kernels must not call this: they share no inline function with other code.
inline void prefetch([[maybe_unused]] const auto& object) {
#ifdef __GNUC__
  for (unsigned offset = 0; offset < sizeof object; offset += 64)
    __builtin_prefetch(reinterpret_cast<const char*>(&object) + offset);
#endif
}

[[noreturn]] inline void unreachable() {
  assert(false);
#ifdef __GNUC__
  __builtin_unreachable();
#else
  __assume(false);
#endif
}

}  // namespace choque::detail
