#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "choque/query/contact.hpp"
#include "piece/push.hpp"

namespace choque::detail {

/// A contact point in the query's frame.
template <int D>
struct ManifoldPoint {
  Point<D> position;
  double depth;
  std::uint32_t id;
};

template <int D>
struct ManifoldPoints {
  std::array<ManifoldPoint<D>, D == 2 ? 2 : 4> points;
  std::size_t count = 0;

  void add(const ManifoldPoint<D>& point) {
    assert(count < points.size());
    points[count++] = point;
  }

  [[nodiscard]] std::span<const ManifoldPoint<D>> span() const { return {points.data(), count}; }
};

/// To the user's form. It is built in place: copying what has just been written stalls the CPU.
template <int D, class T>
inline void write(const Push<D>& push, const ManifoldPoints<D>& points, const Point<D>& origin,
                  Manifold<D, T>& out) {
  out.normal = Vec<D, T>(push.normal);
  out.depth = static_cast<T>(push.depth);
  for (const ManifoldPoint<D>& point : points.span())
    out.points.push_back(
        {Vec<D, T>(point.position + origin), static_cast<T>(point.depth), point.id});
}

/// What clipping needs to know of a pair, besides the two features.
template <int D>
struct ClipContext {
  Push<D> push;
  double radius_a;
  double radius_b;
  double margin;
  double slack;

  /// From a point on each polytope, one above the other along the normal. Round shapes may be a
  /// little aside of each other, and then overlap less.
  [[nodiscard]] ManifoldPoint<D> point(const Point<D>& on_a, const Point<D>& on_b,
                                       std::uint32_t id) const {
    const double rise = glm::dot(on_a - on_b, push.normal);
    const double radii = radius_a + radius_b;
    if (radii == 0) return {(on_a + on_b) * 0.5, rise, id};
    const Point<D> aside = (on_b - on_a + push.normal * rise) / radii;
    const double cosine = std::sqrt(greater(1 - length_squared(aside), 0.0));
    return {(on_a + on_b + (aside + push.normal * cosine) * (radius_a - radius_b)) * 0.5,
            rise + radii * cosine, id};
  }

  /// The deepest point, from where it lies on one of the polytopes.
  [[nodiscard]] ManifoldPoint<D> deepest(const Point<D>& place, bool on_b, std::uint32_t id) const {
    const double outwards = on_b ? push.depth / 2 - radius_b : radius_a - push.depth / 2;
    return {place + push.normal * outwards, push.depth, id};
  }
};

/// Ids name the features that meet, and never depend on which face was the reference.
inline std::uint32_t vertex_id(bool of_b, std::uint32_t vertex) {
  return 2 * vertex + (of_b ? 1U : 0U);
}

inline constexpr std::uint32_t crossing_flag = 1U << 31U;

/// A hash of two edges, each given by the ids of its ends, in any order.
inline std::uint32_t crossing_id(const std::array<std::uint32_t, 2>& u,
                                 const std::array<std::uint32_t, 2>& v) {
  const auto mix = [](std::uint32_t value) {
    value = (value ^ (value >> 15U)) * 0x85ebca6bU;
    return (value ^ (value >> 13U)) * 0xc2b2ae35U;
  };
  return (mix(mix(u[0] + 1) + mix(u[1] + 1)) + mix(mix(v[0] + 1) + mix(v[1] + 1))) | crossing_flag;
}

}  // namespace choque::detail
