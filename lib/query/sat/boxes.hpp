#pragma once

#include <bit>
#include <optional>

#include "query/sat/sat.hpp"
#include "simd/box_pair_kernels.hpp"
#include "simd/dispatch.hpp"

/// Two oriented boxes. In 2D there are too few axes for a vector kernel to pay.
namespace choque::detail {

template <int D, class T>
inline bool boxes_meet(const Box<D, T>& a, const Box<D, T>& b) {
  const auto kernel = D == 2 ? simd::boxes_meet<2, T> : simd::box_pair_kernels<T>().meet;
  return kernel(&a.center.x, &b.center.x);
}

template <int D, class T>
CHOQUE_FLATTEN inline std::optional<Push<D>> box_push(const Box<D, T>& a, const Box<D, T>& b) {
  simd::BoxPush<D, T> push;
  if constexpr (D == 2) {
    if (!simd::box_push<2, T>(&a.center.x, &b.center.x, push)) return std::nullopt;
  } else {
    if (!simd::box_pair_kernels<T>().push(&a.center.x, &b.center.x, push)) return std::nullopt;
  }
  const Point<D> normal =
      Basis<D>(a.rotation.matrix()) * Point<D>(std::bit_cast<Vec<D, T>>(push.axis));
  return Push<D>{normal * std::copysign(1 / glm::length(normal), double{push.offset}), push.depth};
}

}  // namespace choque::detail
