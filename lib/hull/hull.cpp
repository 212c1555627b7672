#include "hull/hull.hpp"

#include "math/instantiate.hpp"
#include "simd/dispatch.hpp"

namespace choque::detail {

template <int D>
void Hull<D>::center_vertices() {
  vertices.reserve(points.size());
  for (const Point<D>& point : points) vertices.push_back(point - center);
}

template <int D>
void Hull<D>::finish() {
  inner_radius = infinity;
  outer_radius = 0;
  for (const Plane<D>& plane : planes) inner_radius = lesser(inner_radius, plane.offset);
  for (const Point<D>& vertex : vertices) outer_radius = greater(outer_radius, glm::length(vertex));

  // A polyhedron's vertices are in the order that Quickhull found them, so the
  // first are spread out.
  const std::size_t scanned = lesser(vertices.size(), simd::max_scanned);
  scan_stride = static_cast<std::uint32_t>(D == 2 ? vertices.size() / scanned : 1);
  const auto padded = [](std::size_t count) {
    return static_cast<std::uint32_t>((count + simd::scan_step - 1) / simd::scan_step *
                                      simd::scan_step);
  };
  scan_count = padded(scanned);
  padded_planes = padded(planes.size());
  kernels = &simd::best_kernels<simd::HullKernels<D>>();

  // Padding repeats the first element, which wins every tie.
  for (int axis = 0; axis < D; ++axis) {
    for (std::size_t i = 0; i < scan_count; ++i)
      columns.push_back(vertices[i < scanned ? i * scan_stride : 0][axis]);
  }
  for (int column = 0; column <= D; ++column) {
    for (std::size_t i = 0; i < padded_planes; ++i) {
      const Plane<D>& plane = planes[i < planes.size() ? i : 0];
      columns.push_back(column < D ? plane.normal[column] : plane.offset);
    }
  }
}

template <int D>
std::uint32_t Hull<D>::climb(std::uint32_t vertex, const Point<D>& direction) const {
  for (std::size_t steps = vertices.size(); steps > 0; --steps) {
    std::span<const std::uint32_t> candidates = neighbours[vertex];
    if constexpr (D == 3) {
      if (candidates.size() >= Hub::least_degree) {
        const auto hub = std::ranges::lower_bound(hubs, vertex, {}, &Hub::vertex);
        if (hub != hubs.end() && hub->vertex() == vertex) candidates = hub->steepest(direction);
      }
    }
    std::uint32_t next = vertex;
    double most = 0;
    for (const std::uint32_t neighbour : candidates) {
      // Unlike `vertices`, these were not rounded, so even a short edge has its true direction.
      const double rise = glm::dot(points[neighbour] - points[vertex], direction);
      next = rise > most ? neighbour : next;
      most = greater(most, rise);
    }
    if (next == vertex) break;
    vertex = next;
  }
  return vertex;
}

// The code for polygons also serves the faces of polyhedra.
template struct Hull<2>;
CHOQUE_IF_3D(template struct Hull<3>;)

}  // namespace choque::detail
