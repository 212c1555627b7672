#include "simd/make_table.hpp"

namespace choque::simd {

template <std::floating_point T>
struct LaneType<Scalar, T> {
  using Type = T;
};

CHOQUE_TABLES(Scalar);

}  // namespace choque::simd
