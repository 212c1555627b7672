#pragma once

#include <optional>

#include "query/sat/sat.hpp"
#include "query/tolerance.hpp"

/// For two small polygons, trying every edge with SIMD is quicker than GJK, even for yes or no.
namespace choque::detail {

template <int D>
inline bool are_small_polygons(const Core<D>& a, const Core<D>& b) {
  const auto small = [](const Core<D>& core) {
    return core.form == Core<D>::Form::Hull && core.hull->scan_count <= 16 && core.radius == 0;
  };
  return D == 2 && small(a) && small(b);
}

/// The edge of `polygon` that `other` is least deep behind.
inline simd::EdgeOverlap shallowest_edge(const Core<2>& polygon, const Core<2>& other) {
  const Point<2> x = polygon.to_local(other.axes[0]);
  const Point<2> y = polygon.to_local(other.axes[1]);
  const Point<2> offset = polygon.to_local(other.position - polygon.position);
  const auto columns = [](const Hull<2>& hull) {
    return simd::PolygonColumns{hull.columns.data(), hull.scan_count};
  };
  return polygon.hull->kernels->shallowest_edge(columns(*polygon.hull), columns(*other.hull),
                                                {{x.x, x.y, y.x, y.y, offset.x, offset.y}});
}

inline std::optional<Push<2>> polygon_push(const Core<2>& a, const Core<2>& b) {
  const double reach = (a.reach + b.reach) * 1.0001;
  if (length_squared(b.position - a.position) > reach * reach) return std::nullopt;
  const simd::EdgeOverlap of_a = shallowest_edge(a, b);
  const simd::EdgeOverlap of_b = shallowest_edge(b, a);
  const double depth = std::min(of_a.overlap, of_b.overlap);
  if (depth < -noise(a, b)) return std::nullopt;
  const std::array normals{a.axes * a.hull->planes[of_a.edge].normal,
                           -(b.axes * b.hull->planes[of_b.edge].normal)};
  return Push<2>{normals[of_b.overlap < of_a.overlap ? 1 : 0], depth};
}

}  // namespace choque::detail
