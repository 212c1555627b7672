#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "math/geometry.hpp"
#include "query/sat/sat.hpp"
#include "simd/box_lanes.hpp"

namespace choque::detail {

/// The shortest push for two boxes that overlap. `axes` are those of the first.
template <int D, class T>
inline Push<D> box_push(const simd::BoxPair<D, T>& pair, const Mat<D, T>& axes) {
  constexpr int count = D == 2 ? 4 : 15;
  std::array<T, count> depths;
  std::array<T, count> offsets;
  const auto record = [&](int axis, const simd::Shadows<T>& shadows) {
    depths[static_cast<std::size_t>(axis)] = shadows.reach - std::abs(shadows.offset);
    offsets[static_cast<std::size_t>(axis)] = shadows.offset;
  };
  for (int i = 0; i < D; ++i) {
    record(i, pair.on_face_of_a(i));
    record(D + i, pair.on_face_of_b(i));
  }
  if constexpr (D == 3) {
    constexpr T tiny = std::numeric_limits<T>::epsilon() * std::numeric_limits<T>::epsilon();
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j < 3; ++j) {
        record(6 + 3 * i + j, pair.on_edges(i, j));
        const T u = pair.turn[j][(i + 1) % 3];
        const T v = pair.turn[j][(i + 2) % 3];
        T& depth = depths[static_cast<std::size_t>(6 + 3 * i + j)];
        depth = u * u + v * v > tiny ? depth / std::sqrt(u * u + v * v)
                                     : std::numeric_limits<T>::infinity();
      }
    }
  }

  std::size_t best = 0;
  T least = depths[0];
  for (std::size_t axis = 1; axis < count; ++axis) {
    best = depths[axis] < least ? axis : best;
    least = std::min(least, depths[axis]);
  }
  std::array<T, D> local{};
  if (best < D) {
    local[best] = 1;
  } else if (best < std::size_t{2} * D) {
    std::copy_n(pair.turn[best - D], D, local.begin());
  } else if constexpr (D == 3) {
    const std::size_t i = (best - 6) / 3;
    const std::size_t j = (best - 6) % 3;
    local[(i + 1) % 3] = -pair.turn[j][(i + 2) % 3];
    local[(i + 2) % 3] = pair.turn[j][(i + 1) % 3];
  }
  const Point<D> normal = Basis<D>(axes) * Point<D>(std::bit_cast<Vec<D, T>>(local));
  return {normal * std::copysign(1 / glm::length(normal), double{offsets[best]}), least};
}

}  // namespace choque::detail
