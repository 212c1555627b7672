#include "loops.hpp"

#include "simd/batch_kernels.hpp"

namespace choque::bench {
namespace {

template <std::floating_point T, class A, class B, bool Each = false>
  requires(A::columns > 0 && B::columns > 0)
CHOQUE_FLATTEN void loop(const T* const* a, const T* const* b, std::size_t count,
                         std::uint8_t* __restrict hits) {
  const simd::ColumnReader<T, A> first(a);
  const simd::ColumnReader<T, B> second(b);
  const A one = first.whole(0);
  for (std::size_t i = 0; i < count; ++i)
    hits[i] = static_cast<std::uint8_t>(overlap(Each ? first.whole(i) : one, second.whole(i)));
}

template <int D, std::floating_point T>
consteval Loops<T> make_loops() {
  using Sphere = simd::SphereLanes<D, T>;
  using Aabb = simd::AabbLanes<D, T>;
  using Box = simd::BoxLanes<D, T>;
  using Path = simd::PathLanes<D, T>;
  return {
      loop<T, Sphere, Sphere>,     loop<T, Sphere, Aabb>,     loop<T, Aabb, Sphere>,
      loop<T, Aabb, Aabb>,         loop<T, Box, Box>,         loop<T, simd::PointLanes<D, T>, Box>,
      loop<T, Sphere, Path>,       loop<T, Aabb, Path>,       loop<T, Sphere, Sphere, true>,
      loop<T, Sphere, Aabb, true>, loop<T, Aabb, Aabb, true>, loop<T, Box, Box, true>};
}

}  // namespace

constinit const LoopTable CHOQUE_LOOPS{{make_loops<2, float>(), make_loops<3, float>()},
                                       {make_loops<2, double>(), make_loops<3, double>()}};

}  // namespace choque::bench
