#include "shapes/hull/hull.hpp"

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
  for (const Plane<D>& plane : planes) inner_radius = std::min(inner_radius, plane.offset);
  for (const Point<D>& vertex : vertices)
    outer_radius = std::max(outer_radius, glm::length(vertex));

  // A polyhedron's vertices are in the order that Quickhull found them, so the first are spread
  // out.
  const std::size_t scanned = std::min(vertices.size(), simd::max_scanned);
  scan_stride = static_cast<std::uint32_t>(D == 2 ? vertices.size() / scanned : 1);
  scan_count = static_cast<std::uint32_t>((scanned + simd::scan_step - 1) / simd::scan_step *
                                          simd::scan_step);
  kernels = &simd::table_of(Isa::best());

  // Padding repeats the first element, which wins every tie.
  const auto add_column = [&](const auto& value_of) {
    for (std::size_t i = 0; i < scan_count; ++i)
      columns.push_back(value_of(i < scanned ? i * scan_stride : 0));
  };
  for (int axis = 0; axis < D; ++axis) add_column([&](std::size_t i) { return vertices[i][axis]; });
  if constexpr (D == 2) {
    for (int axis = 0; axis < D; ++axis)
      add_column([&](std::size_t i) { return planes[i].normal[axis]; });
    add_column([&](std::size_t i) { return planes[i].offset; });
  }
}

template struct Hull<2>;
template struct Hull<3>;

}  // namespace choque::detail
