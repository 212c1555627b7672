#pragma once

#include "simd/kernels.hpp"
#include "simd/lanes.hpp"

/// Scans over the vertices and planes of one hull.
namespace choque::simd {

/// Keeps the largest value that it has been given, and its place. Of equal values, the first wins.
template <Lanes V>
class PeakTracker {
 public:
  void add(V values) {
    best_place_ = select(below(best_, values), place_, best_place_);
    best_ = larger(values, best_);
    place_ = place_ - V(static_cast<double>(Lane<V>::width));
  }

  [[nodiscard]] ArgMax peak() const {
    const V most = Lane<V>::largest(best_);
    const V place =
        Lane<V>::largest(select(at_most(most, best_), best_place_, V(-lane_infinity<V>)));
    return {Lane<V>::first(most), static_cast<std::uint32_t>(-Lane<V>::first(place))};
  }

 private:
  /// Places are stored negated, so that taking the largest picks the earliest.
  static constexpr double first_places[scan_step] = {0, -1, -2, -3};

  V best_ = V(-lane_infinity<V>);
  V place_ = Lane<V>::load(first_places);
  V best_place_ = place_;
};

/// The first of the largest among `count` values; `values_at(i)` gives a step of them.
template <Lanes V>
inline ArgMax arg_max(std::size_t count, const std::invocable<std::size_t> auto& values_at) {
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

/// One vector, against columns of `count` others.
template <int D, Lanes V>
class ColumnDots {
 public:
  ColumnDots(const double* columns, std::size_t count, const double* vector)
      : columns_(columns), count_(count) {
    for (int axis = 0; axis < D; ++axis) vector_[axis] = V(vector[axis]);
  }

  [[nodiscard]] V at(std::size_t first) const {
    V others[D];
    for (int axis = 0; axis < D; ++axis) others[axis] = column(axis, first);
    return dot(others, vector_);
  }

  /// The height of a point above each plane, where the columns hold planes.
  [[nodiscard]] V height_at(std::size_t first) const { return at(first) - column(D, first); }

 private:
  [[nodiscard]] V column(int index, std::size_t first) const {
    return Lane<V>::load(columns_ + static_cast<std::size_t>(index) * count_ + first);
  }

  const double* columns_;
  std::size_t count_;
  V vector_[D];
};

template <int D, Lanes V>
CHOQUE_FLATTEN std::uint32_t support_index(const double* points, std::size_t count,
                                           const double* direction) {
  const ColumnDots<D, V> heights(points, count, direction);
  return arg_max<V>(count, [&](std::size_t first) { return heights.at(first); }).index;
}

template <int D, Lanes V>
CHOQUE_FLATTEN ArgMax highest_plane(PlaneColumns planes, const double* point) {
  const ColumnDots<D, V> dots(planes.values, planes.count, point);
  PeakTracker<V> highest;
  for (std::size_t first = 0; first < planes.count; first += Lane<V>::width)
    highest.add(dots.height_at(first));
  return highest.peak();
}

template <int D, Lanes V>
CHOQUE_FLATTEN std::uint64_t planes_near(PlaneColumns planes, std::size_t first,
                                         const double* point, double depth) {
  const ColumnDots<D, V> dots(planes.values, planes.count, point);
  std::uint64_t bits = 0;
  for (std::size_t bit = 0; bit < 64 && first + bit < planes.count; bit += Lane<V>::width)
    bits |= std::uint64_t{Lane<V>::bits(below(V(-depth), dots.height_at(first + bit)))} << bit;
  return bits;
}

template <int D, Lanes V>
CHOQUE_FLATTEN PlaneCrossings clip_line(PlaneColumns planes, const double* origin,
                                        const double* direction, double margin) {
  const ColumnDots<D, V> start(planes.values, planes.count, origin);
  const ColumnDots<D, V> rates(planes.values, planes.count, direction);
  const V never(lane_infinity<V>);
  PeakTracker<V> enter;
  V leave = never;
  for (std::size_t first = 0; first < planes.count; first += Lane<V>::width) {
    // Adding 0 turns -0 into +0, so that a line parallel to a plane gets the right infinite time.
    const V rate = rates.at(first) + zero<V>();
    const V time = quotient(V(margin) - start.height_at(first), rate);
    enter.add(select(below(rate, zero<V>()), time, -never));
    leave = smaller(select(below(rate, zero<V>()), never, time), leave);
  }
  return {enter.peak(), -Lane<V>::first(Lane<V>::largest(-leave))};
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
inline V gaps_at_edges(const PolygonPair& pair, std::size_t first) {
  return first < pair.a.count
             ? gaps_at_edges<V>(pair.a, first, pair.b, pair.b_from_a)
             : gaps_at_edges<V>(pair.b, first - pair.a.count, pair.a, pair.a_from_b);
}

template <Lanes V>
CHOQUE_FLATTEN EdgeOverlap shallowest_edge(const PolygonPair& pair) {
  const ArgMax widest = arg_max<V>(pair.a.count + pair.b.count, [&](std::size_t first) {
    return gaps_at_edges<V>(pair, first);
  });
  return {-widest.value, widest.index};
}

template <Lanes V>
CHOQUE_FLATTEN void edge_gaps(const PolygonPair& pair, double* gaps) {
  for (std::size_t first = 0; first < pair.a.count + pair.b.count; first += Lane<V>::width)
    Lane<V>::store(gaps + first, gaps_at_edges<V>(pair, first));
}

}  // namespace choque::simd
