#pragma once

#include <array>
#include <concepts>

#include "choque/simd/isa.hpp"
#include "math/access.hpp"
#include "simd/kernels.hpp"
#include "simd/target.hpp"

namespace choque::simd {

/// An `Isa` is a place in this list of the sets that were compiled, from scalar to the widest.
template <class... Sets>
struct SetList {
  static constexpr std::array names{Sets::name...};

  template <class Family>
  static constexpr std::array<const Family*, sizeof...(Sets)> tables{
      &Table<Sets, Family>::kernels...};
};

#if defined(CHOQUE_X86)
using CompiledSets = SetList<Scalar, Sse2, Avx2>;
#elif defined(CHOQUE_NEON)
using CompiledSets = SetList<Scalar, Neon>;
#elif defined(CHOQUE_SIMD128)
using CompiledSets = SetList<Scalar, Simd128>;
#else
using CompiledSets = SetList<Scalar>;
#endif

template <class Family>
  requires std::is_aggregate_v<Family>
inline const Family& kernels_of(Isa isa) {
  return *CompiledSets::tables<Family>[detail::Access::index(isa)];
}

template <class Family>
  requires std::is_aggregate_v<Family>
inline const Family& best_kernels() {
  static const Family& best = kernels_of<Family>(Isa::best());
  return best;
}

/// Wraps a callable, which must outlive the hook.
template <class R, class... Args, std::invocable<Args...> F>
Hook<R, Args...> hook(F& callable) {
  return {[](void* context, Args... args) -> R { return (*static_cast<F*>(context))(args...); },
          const_cast<std::remove_const_t<F>*>(&callable)};
}

}  // namespace choque::simd
