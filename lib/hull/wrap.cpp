#include "hull/wrap.hpp"

#include "hull/polygon.hpp"
#include "hull/quickhull.hpp"
#include "math/instantiate.hpp"

namespace choque::detail {
namespace {

/// `flat` has the same points in the coordinates of their plane.
template <int D>
Wrap<D> polygon(std::span<const Point<D>> points, std::span<const Point<2>> flat) {
  Wrap<D> wrap;
  for (const std::uint32_t i : convex_corners(flat, 0)) wrap.corners.push_back(points[i]);
  if (wrap.corners.empty()) wrap.corners.push_back(points[0]);
  for (std::uint32_t i = 2; i < wrap.corners.size(); ++i) wrap.triangles.push_back({0, i - 1, i});
  return wrap;
}

}  // namespace

template <int D>
auto Wrap<D>::simplex(std::span<const Point<D>> points) -> std::array<Point<D>, D + 1> {
  std::array<Point<D>, D + 1> chosen;
  Basis<D> spanned(0);
  const auto rest = [&](const Point<D>& point) {
    const Point<D> offset = point - chosen[0];
    return offset - spanned * (offset * spanned);
  };
  const auto farthest = [&] {
    return *std::ranges::max_element(points, {},
                                     [&](const Point<D>& p) { return length_squared(rest(p)); });
  };
  chosen[0] = points[0];
  chosen[0] = farthest();
  for (int axis = 0; axis < D; ++axis) {
    const Point<D> next = chosen[static_cast<std::size_t>(axis) + 1] = farthest();
    spanned[axis] = unit_or(rest(next), Point<D>(0));
  }
  return chosen;
}

template <int D>
Wrap<D> Wrap<D>::of(std::span<const Point<D>> points, [[maybe_unused]] double tolerance) {
  if constexpr (D == 2) {
    return polygon(points, points);
  } else {
    if (Result<Triangulation> solid = quickhull(points, tolerance)) {
      Wrap wrap{std::move(solid->points), {}};
      for (const Triangulation::Triangle& triangle : solid->triangles)
        wrap.triangles.push_back(triangle.corners);
      return wrap;
    }
    const std::array<Point<3>, 4> far = simplex(points);
    const Point<3> u = unit_or(far[1] - far[0]);
    const Point<3> v = unit_or(glm::cross(common_normal(u, far[2] - far[0]), u), Point<3>(0));
    std::vector<Point<2>> flat;
    flat.reserve(points.size());
    for (const Point<3>& point : points)
      flat.emplace_back(glm::dot(point - far[0], u), glm::dot(point - far[0], v));
    return polygon<3>(points, flat);
  }
}

CHOQUE_INSTANTIATE_DIMENSIONS(struct Wrap);

}  // namespace choque::detail
