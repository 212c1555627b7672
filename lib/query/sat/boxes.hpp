#pragma once

#include <bit>

#include "choque/shapes/primitives.hpp"
#include "piece/push.hpp"
#include "simd/box_pair_kernels.hpp"
#include "simd/dispatch.hpp"

/// Two oriented boxes. In 2D there are too few axes for a vector kernel to pay.
namespace choque::detail {

template <int D, class T>
inline bool boxes_meet(const Box<D, T>& a, const Box<D, T>& b) {
  if constexpr (D == 2) {
    return simd::boxes_meet<2, T>(&a.center.x, &b.center.x);
  } else {
    return simd::best_kernels<simd::BoxPairKernels<T>>().meet(&a.center.x, &b.center.x);
  }
}

/// Sets `out` if they meet.
template <int D, class T>
CHOQUE_FLATTEN inline bool box_contact(const Box<D, T>& a, const Box<D, T>& b,
                                       PairContact<D>& out) {
  simd::BoxPush<D, T> push;
  if constexpr (D == 2) {
    if (!simd::box_push<2, T>(&a.center.x, &b.center.x, push)) return false;
  } else {
    if (!simd::best_kernels<simd::BoxPairKernels<T>>().push(&a.center.x, &b.center.x, push))
      return false;
  }
  BoxForm<D> first{Basis<D>(a.rotation.matrix()), Point<D>(a.half_extents)};
  BoxForm<D> second{Basis<D>(b.rotation.matrix()), Point<D>(b.half_extents)};
  const Point<D> axis = first.axes * Point<D>(std::bit_cast<Vec<D, T>>(push.axis)) *
                        std::copysign(1.0, double{push.offset});
  out = {{axis * (1 / glm::length(axis)), push.depth}, {}, {}};
  if (push.row >= 2) {
    out.of_a = first.support_edge(axis, push.index);
    out.of_b = second.support_edge(-axis, push.row - 2);
  }
  return true;
}

}  // namespace choque::detail
