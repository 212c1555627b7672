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

inline simd::Placement seen_from(const Core<2>& polygon, const Core<2>& other) {
  const Point<2> x = polygon.to_local(other.axes[0]);
  const Point<2> y = polygon.to_local(other.axes[1]);
  const Point<2> offset = polygon.to_local(other.position - polygon.position);
  return {{x.x, x.y}, {y.x, y.y}, {offset.x, offset.y}};
}

inline std::optional<Push<2>> polygon_push(const Core<2>& a, const Core<2>& b) {
  const auto columns = [](const Hull<2>& hull) {
    return simd::PolygonColumns{hull.columns.data(), hull.scan_count};
  };
  const double reach = (a.reach + b.reach) * 1.0001;
  if (length_squared(b.position - a.position) > reach * reach) return std::nullopt;
  const auto [depth, edge] = a.hull->kernels->shallowest_edge(
      {columns(*a.hull), columns(*b.hull), seen_from(a, b), seen_from(b, a)});
  if (depth < -noise(a, b)) return std::nullopt;
  // An index, since a branch would be mispredicted.
  const std::uint32_t of_b = edge >= a.hull->scan_count ? 1 : 0;
  const Core<2>& owner = *std::array{&a, &b}[of_b];
  const Point<2> normal = owner.axes * owner.hull->planes[edge - of_b * a.hull->scan_count].normal;
  return Push<2>{normal * (1 - 2.0 * of_b), depth};
}

}  // namespace choque::detail
