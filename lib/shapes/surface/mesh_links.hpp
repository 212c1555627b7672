#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "broad/huge_pages.hpp"
#include "piece/tolerance.hpp"
#include "shapes/surface/exposure.hpp"

namespace choque::detail {

template <std::floating_point T>
struct MeshData;

/// Which triangles of a mesh meet at each vertex and along each edge.
///
/// Corner `3 * t + i` is corner `i` of the triangle in slot `t`, and also names the edge that
/// starts there.
struct MeshLinks {
  /// A ring is read no further than this. The ring of a larger fan is scattered, so that any run of
  /// this length goes all the way round it.
  static constexpr std::uint32_t max_ring = 64;

  static constexpr std::uint32_t unused = ~0U;
  static constexpr std::uint32_t rough_flag = 1U << 31U;

  static std::uint32_t after(std::uint32_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
  }
  static std::uint32_t before(std::uint32_t corner) {
    return corner % 3 == 0 ? corner + 2 : corner - 1;
  }

  [[nodiscard]] std::uint32_t next_edge(std::uint32_t edge) const {
    return rings[edge].edge & ~rough_flag;
  }

  /// Whether an edge is an open border or is sharp. Only those rest on triangles that do not share
  /// their corners, as at a T-junction.
  [[nodiscard]] bool is_rough(std::uint32_t edge) const {
    return (rings[edge].edge & rough_flag) != 0;
  }

  /// The next corner at the same place, and the next edge between the same two places.
  struct Rings {
    std::uint32_t vertex;
    std::uint32_t edge;  ///< With `rough_flag`, if this one is rough.
  };

  HugeVector<Rings> rings;
};

/// The place of each corner: the first vertex at the same point, or `unused` in an empty slot. For
/// a mesh whose tree is built.
template <std::floating_point T>
std::vector<std::uint32_t> welded_corners(const MeshData<T>& mesh,
                                          std::span<const Vec<3, T>> vertices,
                                          std::span<const std::uint32_t> indices);

template <std::floating_point T>
MeshLinks link_triangles(std::span<const Vec<3, T>> vertices,
                         std::span<const std::uint32_t> places);

/// `normal` is along the mesh's own axes.
template <std::floating_point T>
Exposure exposure_of(const MeshData<T>& mesh, std::uint32_t triangle, const Point<3>& scale,
                     const Point<3>& normal);

}  // namespace choque::detail
