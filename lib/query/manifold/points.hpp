#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "query/sat/sat.hpp"

namespace choque::detail {

/// A contact point in the query's frame.
template <int D>
struct Touch {
  Point<D> position;
  double depth;
  std::uint32_t id;
};

template <int D>
struct Touches {
  std::array<Touch<D>, D == 2 ? 2 : 4> points;
  std::size_t count = 0;

  void add(const Touch<D>& touch) { points[count++] = touch; }
  /// Keeps it unless the shapes are more than `slack` apart there.
  void add_if_within(const Touch<D>& touch, double slack) {
    points[count] = touch;
    count += touch.depth >= -slack ? 1 : 0;
  }
  [[nodiscard]] std::span<const Touch<D>> span() const { return {points.data(), count}; }
};

/// Two overlapping cores, and the push that parts them.
template <int D>
struct Pressed {
  const Core<D>& a;
  const Core<D>& b;
  Push<D> push;
  double slack;

  /// From a point on each polytope, one above the other along the normal. Round shapes may be a
  /// little aside of each other, and then overlap less.
  [[nodiscard]] Touch<D> touch(const Point<D>& on_a, const Point<D>& on_b, std::uint32_t id) const {
    const double rise = glm::dot(on_a - on_b, push.normal);
    const double radii = a.radius + b.radius;
    if (radii == 0) return {(on_a + on_b) * 0.5, rise, id};
    const Point<D> aside = (on_b - on_a + push.normal * rise) / radii;
    const double cosine = std::sqrt(std::max(1 - length_squared(aside), 0.0));
    return {(on_a + on_b + (aside + push.normal * cosine) * (a.radius - b.radius)) * 0.5,
            rise + radii * cosine, id};
  }
};

/// Ids name the features that meet, and never depend on which shape was clipped against which.
inline std::uint32_t vertex_id(bool of_b, std::uint32_t vertex) {
  return 2 * vertex + (of_b ? 1U : 0U);
}

/// The points that span the contact: at least one.
template <int D>
Touches<D> contact_points(const Pressed<D>& pair);

}  // namespace choque::detail
