#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "broad/huge_pages.hpp"
#include "shapes/surface/exposure.hpp"
#include "shapes/tolerance.hpp"

namespace choque::detail {

template <std::floating_point T>
struct MeshData;

/// Which triangles of a mesh meet at each vertex and along each edge.
///
/// Corner `3 * t + i` is corner `i` of the triangle in slot `t`, and also names the edge that
/// starts there.
struct MeshLinks {
  /// A stretch of an edge that lies on a triangle with other corners, as at a T-junction.
  struct Junction {
    std::uint32_t edge;
    std::uint32_t triangle;
    float from;  ///< As a share of the edge.
    float to;
  };

  /// A ring is read no further than this. The ring of a larger fan is scattered, so that any run of
  /// this length goes all the way round it.
  static constexpr std::uint32_t max_ring = 64;

  static constexpr std::uint32_t unused = ~0U;
  static constexpr std::uint32_t junction_flag = 1U << 31U;

  static std::uint32_t after(std::uint32_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
  }
  static std::uint32_t before(std::uint32_t corner) {
    return corner % 3 == 0 ? corner + 2 : corner - 1;
  }

  [[nodiscard]] std::uint32_t next_edge(std::uint32_t edge) const {
    return rings[edge].edge & ~junction_flag;
  }

  [[nodiscard]] std::span<const Junction> junctions_of(std::uint32_t edge) const {
    if ((rings[edge].edge & junction_flag) == 0) return {};
    return std::ranges::equal_range(junctions, edge, {}, &Junction::edge);
  }

  /// The next corner at the same place, and the next edge between the same two places.
  struct Rings {
    std::uint32_t vertex;
    std::uint32_t edge;  ///< With `junction_flag`, if this one has junctions.
  };

  HugeVector<Rings> rings;
  std::vector<Junction> junctions;  ///< In order of their edges.
};

/// The place of each corner: the first vertex at the same point, or `unused` in an empty slot. For
/// a mesh whose tree is built.
template <std::floating_point T>
std::vector<std::uint32_t> welded_corners(const MeshData<T>& mesh,
                                          std::span<const Vec<3, T>> vertices,
                                          std::span<const std::uint32_t> indices);

template <std::floating_point T>
MeshLinks link_triangles(const MeshData<T>& mesh, std::span<const Vec<3, T>> vertices,
                         std::span<const std::uint32_t> places);

/// The last step of that.
template <std::floating_point T>
void find_junctions(const MeshData<T>& mesh, std::span<const Vec<3, T>> vertices,
                    std::span<const std::uint32_t> places, MeshLinks& links);

/// `normal` and `point` are in the mesh's own frame. With a point, the answer is never `Partly`.
template <std::floating_point T>
Exposure exposure_of(const MeshData<T>& mesh, std::uint32_t triangle, const Point<3>& normal,
                     const Point<3>* point);

}  // namespace choque::detail
