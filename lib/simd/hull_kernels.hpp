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

/// How far `other` stays in front of a step of the edges of `polygon`, in whose frame it is placed.
template <Lanes V>
inline V gaps_at_edges(PolygonColumns polygon, std::size_t first, PolygonColumns other,
                       const Placement& place) {
  const V x = Lane<V>::load(polygon.values + 2 * polygon.count + first);
  const V y = Lane<V>::load(polygon.values + 3 * polygon.count + first);
  const V offset = Lane<V>::load(polygon.values + 4 * polygon.count + first);
  const auto along = [&](const double(&v)[2]) { return x * V(v[0]) + y * V(v[1]); };
  const V other_x = along(place.x);
  const V other_y = along(place.y);
  V lowest(lane_infinity<V>);
  for (std::size_t step = 0; step < other.count; step += scan_step) {
    for (std::size_t vertex = step; vertex < step + scan_step; ++vertex) {
      lowest = smaller(
          other_x * V(other.values[vertex]) + other_y * V(other.values[other.count + vertex]),
          lowest);
    }
  }
  return lowest + (along(place.position) - offset);
}

template <Lanes V>
CHOQUE_FLATTEN EdgeOverlap shallowest_edge(const PolygonPair& pair) {
  const Peak widest = find_peak<V>(pair.a.count + pair.b.count, [&](std::size_t first) {
    return first < pair.a.count
               ? gaps_at_edges<V>(pair.a, first, pair.b, pair.b_from_a)
               : gaps_at_edges<V>(pair.b, first - pair.a.count, pair.a, pair.a_from_b);
  });
  return {-widest.value, widest.index};
}

}  // namespace choque::simd
