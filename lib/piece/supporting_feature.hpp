#pragma once

#include <array>
#include <cstdint>
#include <numbers>
#include <optional>

#include "piece/core.hpp"
#include "piece/tolerance.hpp"

/// The side that a core turns towards a direction: what contact points are clipped from.
namespace choque::detail {

template <int D>
struct Segment {
  std::array<Point<D>, 2> ends;
  std::array<std::uint32_t, 2> vertices;
};

template <AnyCore C>
inline Segment<C::dimension> segment_of(const C& core, const Feature& edge) {
  return {{core.vertex(edge.from), core.vertex(edge.to)}, {edge.from, edge.to}};
}

template <std::uint32_t N>
inline Feature facing_edge(const SimplexForm<2, N>& form, const Point<2>& direction) {
  if constexpr (N < 3) {
    return Feature::edge(0, N - 1);
  } else {
    const std::uint32_t tip = form.support_index(direction);
    const auto slope = [&](std::uint32_t corner) {
      return glm::dot(unit_or(form.corners[corner] - form.corners[tip], -direction), direction);
    };
    const std::uint32_t next = (tip + 1) % 3;
    const std::uint32_t previous = (tip + 2) % 3;
    return Feature::edge(tip, slope(next) > slope(previous) ? next : previous);
  }
}

inline Feature facing_edge(const BoxForm<2>& form, const Point<2>& direction) {
  const Point<2> local = abs_each(form.to_local(direction));
  return form.support_edge(direction, local.x < local.y ? 0 : 1);
}

inline Feature facing_edge(const HullForm<2>& form, const Point<2>& direction) {
  const std::uint32_t from = form.hull->facing_edge(form.to_local(direction));
  return Feature::edge(from, form.hull->after(from));
}

/// In 2D, the edge at the support that faces `direction` most squarely. A form that names no edges
/// gives its support point alone.
template <class Form>
inline Segment<2> supporting_feature(const BasicCore<2, Form>& core, const Point<2>& direction) {
  return core.visit([&](const auto& concrete) -> Segment<2> {
    if constexpr (Polytope<decltype(concrete.form), 2>) {
      return segment_of(concrete, facing_edge(concrete.form, direction));
    } else {
      const Point<2> point = concrete.support(direction);
      return {{point, point}, {0, 0}};
    }
  });
}

/// In 3D, a polygon, or only a segment or a point.
struct Face {
  /// A larger face is represented by a polygon inscribed in it.
  static constexpr std::size_t max_corners = 32;

  std::array<Point<3>, max_corners> corners;  ///< Counter-clockwise about `normal`.
  std::array<std::uint32_t, max_corners> vertices;
  std::size_t count = 0;
  Point<3> normal;
  double shortest_side = 0;

  /// The cosine between `normal` and the direction, or 0 if it cannot be a reference face.
  double facing = 0;

  /// Near 0 for a sliver, and at most 1. Moving the sides out by x moves a tip by about x / this.
  double aspect_ratio = 1;

  /// Points out across side `i`, as seen along `view`. It is not unit.
  [[nodiscard]] Point<3> side_normal(std::size_t i, const Point<3>& view) const {
    return glm::cross(corners[i + 1 == count ? 0 : i + 1] - corners[i], view);
  }
};

/// The cap that faces a unit direction more squarely than the side does.
inline std::optional<std::uint32_t> facing_cap(const TaperForm& form, const Point<3>& direction) {
  const Point<2> profile(glm::length(form.to_plane(direction)), glm::dot(direction, form.axis));
  const std::uint32_t rim = profile.y > 0 ? 1 : 0;
  return form.radii[rim] > 0 && std::abs(profile.y) >= glm::dot(profile, form.side_slope())
             ? std::optional(rim)
             : std::nullopt;
}

/// A cap is clipped as a regular polygon, whose corners stay put as it rocks. This one's sides are
/// within 3.5% of the rim.
inline constexpr std::size_t rim_corners = 12;

inline Point<2> rim_bearing(std::size_t corner) {
  constexpr double wide = std::numbers::sqrt3 / 2;
  static constexpr std::array<double, rim_corners> cosines{1,  wide,  0.5,  0, -0.5, -wide,
                                                           -1, -wide, -0.5, 0, 0.5,  wide};
  return {cosines[corner], cosines[(corner + 3 * rim_corners / 4) % rim_corners]};
}

/// Sides narrower than `slack` count as segments.
Face supporting_feature(const BoxCore<3>& core, const Point<3>& direction, double slack);
Face supporting_feature(const Core<3>& core, const Point<3>& direction, double slack);

inline Face supporting_feature(const AnyCore auto& core, const Point<3>& direction, double slack) {
  return supporting_feature(core.erased(), direction, slack);
}

/// The edge of a face that is farthest along `direction`.
Segment<3> supporting_edge(const Face& face, const Point<3>& direction);

}  // namespace choque::detail
