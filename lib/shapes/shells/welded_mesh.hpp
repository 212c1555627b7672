#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "shapes/surface/mesh_data.hpp"

namespace choque::detail {

/// A mesh that is being built, whose tree and links are done. Triangles are known by their slots.
template <std::floating_point T>
struct WeldedMesh {
  std::span<const Vec<3, T>> vertices;
  std::span<const std::uint32_t> places;  ///< See `welded_corners`.
  const MeshData<T>& data;

  [[nodiscard]] std::uint32_t slot_count() const {
    return static_cast<std::uint32_t>(places.size() / 3);
  }

  /// False for an empty slot, and for a triangle with two corners at one place.
  [[nodiscard]] bool has_three_corners(std::uint32_t slot) const {
    const std::uint32_t* corners = &places[3 * slot];
    return corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0];
  }

  [[nodiscard]] std::array<Point<3>, 3> corners(std::uint32_t slot) const {
    const auto at = [&](std::uint32_t i) { return Point<3>(vertices[places[3 * slot + i]]); };
    return {at(0), at(1), at(2)};
  }

  /// False for a triangle whose corners are on one line, to within their rounding.
  [[nodiscard]] bool has_area(std::uint32_t slot) const {
    const auto [a, b, c] = corners(slot);
    const double size = max_abs(b - a) + max_abs(c - a);
    return max_abs(glm::cross(b - a, c - a)) > size * epsilon<T> * (size + max_abs(a));
  }

  /// A gap that is narrower than this was left by rounding. Models pass through `float` or through
  /// a few decimals whatever the mesh's scalar, so the share of the size is that of `float`.
  [[nodiscard]] double crack_width() const {
    return Rounding::weld<float>(max_abs(data.box.max - data.box.min), 0) +
           Rounding::weld<T>(0, magnitude(data.box));
  }
};

}  // namespace choque::detail
