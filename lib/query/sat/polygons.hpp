#pragma once

#include "piece/push.hpp"
#include "piece/tolerance.hpp"
#include "simd/dispatch.hpp"

/// For two small polygons, trying every edge with SIMD is quicker than GJK, even for yes or no.
namespace choque::detail {

inline simd::Placement seen_from(const HullCore<2>& polygon, const HullCore<2>& other) {
  const Point<2> x = polygon.form.to_local(other.form.axes[0]);
  const Point<2> y = polygon.form.to_local(other.form.axes[1]);
  const Point<2> offset = polygon.form.to_local(other.position - polygon.position);
  return {{x.x, x.y}, {y.x, y.y}, {offset.x, offset.y}};
}

inline constexpr std::uint32_t max_small_polygon = 16;

inline bool are_small(const HullCore<2>& a, const HullCore<2>& b) {
  return greater(a.form.hull->scan_count, b.form.hull->scan_count) <= max_small_polygon;
}

inline simd::PolygonPair columns_of(const HullCore<2>& a, const HullCore<2>& b) {
  return {{a.form.hull->columns.data(), a.form.hull->scan_count},
          {b.form.hull->columns.data(), b.form.hull->scan_count},
          seen_from(a, b),
          seen_from(b, a)};
}

inline Outcome try_axes(const HullCore<2>& a, const HullCore<2>& b, double margin,
                        PairContact<2>& out) {
  const Hull<2>& first = *a.form.hull;
  if (!are_small(a, b)) return Outcome::Undecided;
  const double reach = (a.reach + b.reach) * rotation_stretch + margin;
  if (!(length_squared(b.position - a.position) <= reach * reach)) return Outcome::Beyond;
  const auto [depth, edge] =
      simd::best_kernels<simd::PolygonKernels>().shallowest_edge(columns_of(a, b));
  const Outcome outcome = outcome_of_gap(-depth, margin, noise(a, b));
  if (outcome != Outcome::Found) return outcome;

  // An index, since a branch would be mispredicted.
  const std::uint32_t of_b = edge >= first.scan_count ? 1 : 0;
  const HullForm<2>& owner = *std::array{&a.form, &b.form}[of_b];
  const Point<2> normal = owner.axes * owner.hull->planes[edge - of_b * first.scan_count].normal;
  out = {{normal * (1 - 2.0 * of_b), depth}, {}, {}};
  return outcome;
}

}  // namespace choque::detail
