#pragma once

#include "query/sweep/round_sweeps.hpp"
#include "query/sweep/swept_sat.hpp"

/// A fast path gives a hit only if it can show that the path goes on to sink in by more than the
/// slack. It leaves the rest, which are nearly parallel to the motion, to the test for grazing.
namespace choque::detail {

template <class A, class B>
concept HasFastSweep = requires(const A& a, const B& b, Impact<A::dimension>& out) {
  try_sweep(a, b, Sweep<A::dimension>{}, out);
};

template <AnyCore A, AnyCore B, int D = A::dimension>
inline Verdict try_sweep_either_way(const A& a, const B& b, const Sweep<D>& sweep, Impact<D>& out) {
  if constexpr (HasFastSweep<A, B>) {
    return try_sweep(a, b, sweep, out);
  } else if constexpr (HasFastSweep<B, A>) {
    const Verdict verdict =
        try_sweep(b, a, Sweep<D>{-sweep.motion, sweep.limit, sweep.rounding}, out);
    if (verdict != Verdict::Hit) return verdict;
    out.normal = -out.normal;
    if (out.point) *out.point += sweep.motion * out.t;
    return verdict;
  } else {
    return Verdict::Undecided;
  }
}

}  // namespace choque::detail
