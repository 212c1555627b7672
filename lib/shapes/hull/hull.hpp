#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "math/geometry.hpp"
#include "simd/kernels.hpp"

namespace choque::detail {

/// Short lists of indices, stored end to end.
class IndexLists {
 public:
  void add(std::span<const std::uint32_t> list) {
    items_.insert(items_.end(), list.begin(), list.end());
    starts_.push_back(static_cast<std::uint32_t>(items_.size()));
  }

  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }

  [[nodiscard]] std::span<const std::uint32_t> operator[](std::size_t list) const {
    return {items_.data() + starts_[list], items_.data() + starts_[list + 1]};
  }

 private:
  std::vector<std::uint32_t> starts_{0};
  std::vector<std::uint32_t> items_;
};

/// A plane that touches a hull, which lies where `dot(normal, point) <= offset`.
template <int D>
struct Plane {
  Point<D> normal;
  double offset;
};

/// The normals of the planes that touch a hull along one edge form an arc on the unit sphere. These
/// arcs, and the face normals that they join, are the hull's Gauss map.
struct Arcs {
  std::array<std::uint32_t, 3> to;  ///< The planes across this one's edges; itself if none.
  double stretch;                   ///< 1 / cos(half the longest arc).
};

/// A convex polygon or polyhedron. Coordinates are relative to `center`.
template <int D>
struct Hull {
  std::vector<Point<D>> points;  ///< The corners as the user gave them.
  std::vector<Point<D>> vertices;
  IndexLists neighbours;

  /// What depth and rays rely on, free of any tolerance. In 2D, plane `i` holds the edge from
  /// vertex `i`. In 3D there is one for each triangle, and one more across each sharp edge, so that
  /// no arc is longer than a right angle.
  std::vector<Plane<D>> planes;
  std::vector<Arcs> arcs;

  /// In 3D, what manifolds and users see: triangles merged where coplanar within rounding.
  std::vector<Point<D>> face_normals;
  IndexLists face_vertices;
  IndexLists vertex_faces;
  std::vector<std::array<std::uint32_t, 2>> edges;

  Point<D> center;
  double inner_radius;
  double outer_radius;
  double measure;

  /// Every `scan_stride`th vertex, by column, for the SIMD scan. In 2D, the planes follow.
  std::vector<double> columns;
  std::uint32_t scan_count;
  std::uint32_t scan_stride;
  const simd::KernelTable* kernels;

  [[nodiscard]] bool fully_scanned() const { return vertices.size() <= simd::max_scanned; }

  /// A vertex that is farthest along `direction`.
  [[nodiscard]] std::uint32_t farthest(const Point<D>& direction) const {
    const simd::Farthest scan = D == 2 ? kernels->farthest2 : kernels->farthest3;
    const std::uint32_t found = scan(columns.data(), scan_count, &direction[0]);
    return fully_scanned() ? found : climb(found * scan_stride, direction);
  }

  /// The same, by walking uphill from `vertex`. On a convex shape no other peak is in the way.
  [[nodiscard]] std::uint32_t climb(std::uint32_t vertex, const Point<D>& direction) const {
    for (std::size_t steps = vertices.size(); steps > 0; --steps) {
      std::uint32_t next = vertex;
      double most = 0;
      for (const std::uint32_t neighbour : neighbours[vertex]) {
        const double rise = glm::dot(vertices[neighbour] - vertices[vertex], direction);
        next = rise > most ? neighbour : next;
        most = std::max(most, rise);
      }
      if (next == vertex) break;
      vertex = next;
    }
    return vertex;
  }

  /// The edge of a polygon whose normal is nearest to `direction`.
  [[nodiscard]] std::uint32_t facing_edge(const Point<D>& direction) const
    requires(D == 2)
  {
    if (fully_scanned())
      return kernels->farthest2(columns.data() + std::size_t{2} * scan_count, scan_count,
                                &direction[0]);
    const std::uint32_t after = farthest(direction);
    const std::uint32_t before = neighbours[after][0];
    return glm::dot(planes[after].normal - planes[before].normal, direction) > 0 ? after : before;
  }

  /// Given `points` and `center`, fills `vertices`.
  void center_vertices();

  /// Given the vertices and planes, fills the radii and the columns.
  void finish();
};

}  // namespace choque::detail
