#include <string>

#include "choque/shapes/properties.hpp"
#include "hull/wrap.hpp"
#include "math/exact.hpp"
#include "math/instantiate.hpp"
#include "piece/tolerance.hpp"
#include "shapes/posed.hpp"

// Some of the hull's corners make a polytope inside it. Each then moves along its ray from the
// centre, until the facets around it just clear the hull. Every step is a ratio of heights, so a
// long or flat hull fares as well as a round one.
namespace choque::detail {
namespace {

constexpr int relaxing_rounds = 12;

/// A polytope about the mean of its corners, and how each facet compares with the hull.
template <int D>
struct Shell {
  struct Facet {
    std::array<std::uint32_t, D> corners;
    std::uint32_t beyond;  ///< The hull's corner that is farthest along its normal.
    double scale;          ///< Scaled by this about the centre, it touches that corner.
  };

  Shell(std::span<const Point<D>> points, const Hull<D>& hull) {
    Wrap<D> wrap = Wrap<D>::of(points, 0);
    corners = std::move(wrap.corners);
    const auto count = static_cast<std::uint32_t>(corners.size());
    for (const Point<D>& corner : corners) center += corner / static_cast<double>(count);
    if constexpr (D == 2) {
      for (std::uint32_t i = 0; i < count; ++i)
        add({i, (i + 1) % count}, perpendicular(corners[(i + 1) % count] - corners[i]), hull);
    } else {
      for (const auto& [a, b, c] : wrap.triangles)
        add({a, b, c}, area_vector(corners[a], corners[b], corners[c]), hull);
    }
  }

  void add(const std::array<std::uint32_t, D>& indices, const Point<D>& area, const Hull<D>& hull) {
    const std::uint32_t beyond = hull.support_index(unit_or(area));
    const double cone = glm::dot(corners[indices[0]] - center, area);
    facets.push_back({indices, beyond, glm::dot(hull.vertices[beyond] - center, area) / cone});
    enclosing_scale = greater(enclosing_scale, facets.back().scale);
    measure += cone;
  }

  [[nodiscard]] double enclosing_measure() const {
    return measure * enclosing_scale * enclosing_scale * (D == 3 ? enclosing_scale : 1);
  }

  std::vector<Point<D>> corners;
  Point<D> center{0};
  std::vector<Facet> facets;
  double enclosing_scale = 0;
  double measure = 0;  ///< Times a constant.
};

/// Adds the corners that stand out most, an eighth more at a time.
template <int D>
Shell<D> inscribed(const Hull<D>& hull, std::size_t count) {
  const std::array<Point<D>, D + 1> simplex = Wrap<D>::simplex(hull.vertices);
  std::vector<Point<D>> chosen(simplex.begin(), simplex.end());
  std::vector<bool> taken(hull.vertices.size());
  for (std::size_t i = 0; i < taken.size(); ++i)
    taken[i] = std::ranges::find(simplex, hull.vertices[i]) != simplex.end();
  Shell<D> shell(chosen, hull);
  for (std::size_t before = 0; before < chosen.size() && chosen.size() < count;) {
    before = chosen.size();
    std::ranges::sort(shell.facets, {},
                      [](const auto& facet) { return std::pair(-facet.scale, facet.beyond); });
    for (const auto& facet : shell.facets) {
      if (chosen.size() == std::min(count, before + 1 + before / 8)) break;
      if (!taken[facet.beyond]) chosen.push_back(hull.vertices[facet.beyond]);
      taken[facet.beyond] = true;
    }
    shell = Shell<D>(chosen, hull);
  }
  return shell;
}

/// Each corner takes a scale between the mean and the greatest of those of its facets.
template <int D>
Shell<D> relaxed(const Shell<D>& shell, const Hull<D>& hull) {
  struct Scales {
    double most = 0, sum = 0, count = 0;
  };
  std::vector<Scales> scales(shell.corners.size());
  for (const auto& facet : shell.facets) {
    for (const std::uint32_t corner : facet.corners) {
      const auto [most, sum, count] = scales[corner];
      scales[corner] = {greater(most, facet.scale), sum + facet.scale, count + 1};
    }
  }
  std::vector<Point<D>> moved = shell.corners;
  for (std::size_t i = 0; i < moved.size(); ++i) {
    const auto [most, sum, count] = scales[i];
    moved[i] = shell.center + (moved[i] - shell.center) * ((most + sum / count) / 2);
  }
  return {moved, hull};
}

/// The scale about its centre at which `outer` clears `inner` by `clearance` on every side.
template <int D>
double clearing_scale(const Hull<D>& outer, const Hull<D>& inner, double clearance) {
  double scale = 0;
  for (const auto& [normal, offset] : outer.planes) {
    const Point<D> tip = inner.points[inner.support_index(normal)];
    scale = greater(scale, (glm::dot(tip - outer.center, normal) + clearance) / offset);
  }
  return scale;
}

/// Rounding the corners moves the facets, so the result is measured, and widened until it encloses.
/// The room to spare doubles each time, so the limit on coordinates would end it.
template <int D, class T>
Result<Convex<D, T>> rounded_around(const Convex<D, T>& convex, std::vector<Point<D>> corners) {
  const Hull<D>& inner = Access::data(convex);
  const double clearance = Rounding::weld<T>(
      2 * inner.outer_radius, max_abs(inner.center) + max_abs(Point<D>(convex.pose().position)));
  for (double spare = clearance;; spare *= 2) {
    Result<Convex<D, T>> made = Convex<D, T>::hull(corners);
    if (!made) return about("once simplified,", made.error());
    const Hull<D>& outer = Access::data(*made);
    if (clearing_scale(outer, inner, clearance) <= 1)
      return Access::with_pose(*made, convex.pose());
    const double scale = clearing_scale(outer, inner, clearance + spare);
    for (Point<D>& corner : corners) corner = outer.center + (corner - outer.center) * scale;
  }
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
Result<Convex<D, T>> Simplifier<D, T>::simplified(const Convex<D, T>& convex,
                                                  std::size_t max_vertices) {
  if (max_vertices <= D) {
    return Error{ErrorCode::TooFew, "too few vertices: a hull needs at least " +
                                        std::to_string(D + 1) + " and max_vertices is " +
                                        std::to_string(max_vertices)};
  }
  if (Result<void> ok = validate(convex); !ok) return ok.error();
  const Hull<D>& hull = Access::data(convex);
  if (hull.vertices.size() <= max_vertices) return convex;

  Shell<D> best = inscribed(hull, max_vertices);
  Shell<D> shell = best;
  for (int round = 0; round < relaxing_rounds; ++round) {
    shell = relaxed(shell, hull);
    if (shell.enclosing_measure() < best.enclosing_measure()) best = shell;
  }
  for (Point<D>& corner : best.corners)
    corner = hull.center + best.center + (corner - best.center) * best.enclosing_scale;
  return rounded_around(convex, std::move(best.corners));
}

CHOQUE_INSTANTIATE(struct Simplifier);

}  // namespace choque::detail
