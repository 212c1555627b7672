#pragma once

#include <concepts>

#include "choque/simd/isa.hpp"
#include "math/access.hpp"
#include "simd/kernels.hpp"

namespace choque::simd {

inline const KernelTable& table_of(Isa isa) { return detail::Access::data(isa); }

template <int D, class T>
  requires Space<D, T>
const Kernels<D, T>& kernels_of(Isa isa) {
  const KernelTable& table = table_of(isa);
  if constexpr (std::same_as<T, float>) {
    if constexpr (D == 2) return table.float2;
    if constexpr (D == 3) return table.float3;
  } else {
    if constexpr (D == 2) return table.double2;
    if constexpr (D == 3) return table.double3;
  }
}

template <std::floating_point T>
inline const BoxPairKernels<T>& box_pair_kernels() {
  static const KernelTable& table = table_of(Isa::best());
  if constexpr (std::same_as<T, float>) return table.float_boxes;
  if constexpr (std::same_as<T, double>) return table.double_boxes;
}

/// Wraps a callable, which must outlive the hook.
template <class R, class... Args, std::invocable<Args...> F>
Hook<R, Args...> hook(F& callable) {
  return {[](void* context, Args... args) -> R { return (*static_cast<F*>(context))(args...); },
          const_cast<std::remove_const_t<F>*>(&callable)};
}

}  // namespace choque::simd
