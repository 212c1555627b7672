#pragma once

#include "simd/kernels.hpp"
#include "simd/lanes.hpp"

/// Scans over the vertices of one small hull.
namespace choque::simd {

struct Peak {
  double value;
  std::uint32_t index;
};

/// The first of the largest among `count` values; `values_at(i)` gives a step of them.
template <Lanes V>
inline Peak find_peak(std::size_t count, const std::invocable<std::size_t> auto& values_at) {
  constexpr std::size_t width = Lane<V>::width;
  double values[max_scanned];
  V most(-lane_infinity<V>);
  for (std::size_t first = 0; first < count; first += width) {
    const V step = values_at(first);
    Lane<V>::store(values + first, step);
    most = larger(step, most);
  }
  most = Lane<V>::largest(most);
  std::uint64_t peaks = 0;
  for (std::size_t first = 0; first < count; first += width) {
    peaks |= std::uint64_t{Lane<V>::bits(at_most(most, Lane<V>::load(values + first)))} << first;
  }
  const std::uint32_t index = peaks != 0 ? lowest_bit<V>(peaks) : 0;
  return {values[index], index};
}

template <int D, Lanes V>
CHOQUE_FLATTEN std::uint32_t farthest(const double* points, std::size_t count,
                                      const double* direction) {
  V along[D];
  for (int axis = 0; axis < D; ++axis) along[axis] = V(direction[axis]);
  const auto heights = [&](std::size_t first) {
    V point[D];
    for (int axis = 0; axis < D; ++axis) {
      point[axis] = Lane<V>::load(points + static_cast<std::size_t>(axis) * count + first);
    }
    return dot(point, along);
  };
  return find_peak<V>(count, heights).index;
}

template <Lanes V>
CHOQUE_FLATTEN EdgeOverlap shallowest_edge(PolygonColumns polygon, PolygonColumns other,
                                           const Placement& placement) {
  const double* const place = placement.values;
  const auto gaps = [&](std::size_t first) {
    const V x = Lane<V>::load(polygon.values + 2 * polygon.count + first);
    const V y = Lane<V>::load(polygon.values + 3 * polygon.count + first);
    const V offset = Lane<V>::load(polygon.values + 4 * polygon.count + first);
    const V other_x = x * V(place[0]) + y * V(place[1]);
    const V other_y = x * V(place[2]) + y * V(place[3]);
    V lowest(lane_infinity<V>);
    for (std::size_t vertex = 0; vertex < other.count; ++vertex) {
      lowest = smaller(
          other_x * V(other.values[vertex]) + other_y * V(other.values[other.count + vertex]),
          lowest);
    }
    return lowest + (x * V(place[4]) + y * V(place[5]) - offset);
  };
  const Peak widest = find_peak<V>(polygon.count, gaps);
  return {-widest.value, widest.index};
}

}  // namespace choque::simd
