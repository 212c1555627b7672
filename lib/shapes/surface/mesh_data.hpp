#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "broad/indexed_pieces.hpp"
#include "choque/shapes/shape.hpp"
#include "math/access.hpp"
#include "shapes/surface/mesh_links.hpp"

namespace choque::detail {

/// Shared triangles at one size.
template <class Geometry>
struct Instance {
  explicit Instance(std::shared_ptr<const Geometry> shared, const Point<3>& factors = Point<3>(1))
      : geometry(std::move(shared)),
        scale(factors),
        center(geometry->center * scale),
        scaled(scale != Point<3>(1)) {}

  /// The corners of a mirrored triangle are read in reverse, so that its front stays its front.
  [[nodiscard]] bool mirrored() const { return scale.x * scale.y * scale.z < 0; }

  template <std::floating_point T>
  [[nodiscard]] Triangle<3, T> placed_triangle(Triangle<3, T> corners,
                                               const Pose<3, T>& pose) const {
    if (mirrored()) std::swap(corners.b, corners.c);
    return {placed(Point<3>(corners.a) * scale, pose), placed(Point<3>(corners.b) * scale, pose),
            placed(Point<3>(corners.c) * scale, pose)};
  }

  std::shared_ptr<const Geometry> geometry;
  Point<3> scale;
  Point<3> center;
  bool scaled;
};

/// What the closed shells of a mesh enclose.
struct MeshInterior {
  /// By slot: 1 if the triangle's front faces out of the solid, -1 if its back does, and 0 if it
  /// bounds nothing. Empty if nothing is enclosed.
  std::vector<std::int8_t> facing;

  /// See `ClosedShells`.
  std::optional<std::uint32_t> first_open;
  bool watertight = true;
};

/// The triangles are kept only in the leaves of the tree, and are known by their slots there.
template <std::floating_point T>
struct MeshData : CompositeData<3, T> {
  std::vector<std::uint32_t> slots;  ///< For each of the user's indices.

  bool one_sided = false;
  bool solid = false;
  MeshLinks links;
  MeshInterior interior;

  /// Corners are numbered as in `MeshLinks`.
  [[nodiscard]] Point<3> corner(std::uint32_t index) const {
    const std::uint32_t slot = index / 3;
    const auto& axes = this->tree.leaves()[slot / simd::node_width].corners[index % 3];
    const std::size_t lane = slot % simd::node_width;
    return {axes[0][lane], axes[1][lane], axes[2][lane]};
  }

  [[nodiscard]] Triangle<3, T> triangle(std::size_t leaf, std::size_t lane) const {
    const auto& corners = this->tree.leaves()[leaf].corners;
    const auto corner = [&](std::size_t i) {
      return Vec<3, T>(corners[i][0][lane], corners[i][1][lane], corners[i][2][lane]);
    };
    return {corner(0), corner(1), corner(2)};
  }

  [[nodiscard]] Triangle<3, T> triangle(std::size_t slot) const {
    return triangle(slot / simd::node_width, slot % simd::node_width);
  }

  /// The user's index of the triangle in a slot.
  [[nodiscard]] std::uint32_t index_of(std::size_t slot) const {
    return this->tree.leaves()[slot / simd::node_width].index[slot % simd::node_width];
  }
};

template <std::floating_point T>
inline const MeshInterior& interior_of(const Mesh<T>& mesh) {
  return Access::data(mesh).geometry->interior;
}

}  // namespace choque::detail
