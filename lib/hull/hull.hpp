#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "hull/hub.hpp"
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
  std::vector<Hub> hubs;  ///< In order of their vertices.

  /// What depth and rays rely on, free of any tolerance. In 2D, plane `i` holds the edge from
  /// vertex `i`. In 3D there is one for each triangle, and one more across each sharp edge, so that
  /// no arc is longer than a right angle.
  std::vector<Plane<D>> planes;
  std::vector<Arcs> arcs;
  double most_stretch = 1;

  /// In 3D, what manifolds and users see: triangles merged where coplanar within rounding.
  std::vector<Point<D>> face_normals;
  IndexLists face_vertices;
  IndexLists vertex_faces;
  std::vector<std::array<std::uint32_t, 2>> edges;

  Point<D> center;
  double inner_radius;
  double outer_radius;
  double measure;

  /// Every `scan_stride`th vertex, by column, for the SIMD scan. The planes follow.
  std::vector<double> columns;
  std::uint32_t scan_count;
  std::uint32_t scan_stride;
  std::uint32_t padded_planes;
  const simd::HullKernels<D>* kernels;

  [[nodiscard]] bool fully_scanned() const { return vertices.size() <= simd::max_scanned; }

  [[nodiscard]] simd::PlaneColumns plane_columns() const {
    return {columns.data() + std::size_t{D} * scan_count, padded_planes};
  }

  [[nodiscard]] const simd::HullKernels<D>& scans() const { return *kernels; }

  /// A vertex that is farthest along `direction`.
  [[nodiscard]] std::uint32_t support_index(const Point<D>& direction) const {
    const std::uint32_t found = scans().support_index(columns.data(), scan_count, &direction[0]);
    return fully_scanned() ? found : climb(found * scan_stride, direction);
  }

  /// The same, by walking uphill from `vertex`. On a convex shape no other peak is in the way.
  [[nodiscard]] std::uint32_t climb(std::uint32_t vertex, const Point<D>& direction) const;

  /// The plane that `point` is highest above. A few planes are quicker without the SIMD kernel.
  [[nodiscard]] simd::ArgMax highest_plane(Point<D> point) const {
    if (planes.size() > 8)
      return scans().highest_plane(plane_columns(),
                                   std::bit_cast<std::array<double, D>>(point).data());
    simd::ArgMax best{-infinity, 0};
    for (std::uint32_t i = 0; i < planes.size(); ++i) {
      const double height = glm::dot(planes[i].normal, point) - planes[i].offset;
      best.index = height > best.value ? i : best.index;
      best.value = greater(best.value, height);
    }
    return best;
  }

  /// The next vertex of a polygon.
  [[nodiscard]] std::uint32_t after(std::uint32_t vertex) const {
    return (vertex + 1) * static_cast<std::uint32_t>(vertex + 1 < vertices.size());
  }

  /// The edge of a polygon whose normal is nearest to `direction`.
  [[nodiscard]] std::uint32_t facing_edge(const Point<D>& direction) const
    requires(D == 2)
  {
    if (fully_scanned())
      return scans().support_index(plane_columns().values, scan_count, &direction[0]);
    const std::uint32_t next = support_index(direction);
    const std::uint32_t before = neighbours[next][0];
    return glm::dot(planes[next].normal - planes[before].normal, direction) > 0 ? next : before;
  }

  /// Given `points` and `center`, fills `vertices`.
  void center_vertices();

  /// Given the vertices and planes, fills the radii and the columns.
  void finish();
};

}  // namespace choque::detail
