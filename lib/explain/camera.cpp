#include "explain/camera.hpp"

#include <numbers>

#include "hull/polygon.hpp"
#include "math/instantiate.hpp"
#include "piece/features.hpp"
#include "piece/supporting_feature.hpp"

namespace choque::detail {
namespace {

constexpr std::size_t max_facets = 400;

Point<2> on_circle(double turns) {
  return {std::cos(2 * std::numbers::pi * turns), std::sin(2 * std::numbers::pi * turns)};
}

template <int D>
bool is_too_fine(const Core<D>& core) {
  return core.face_count() > max_facets;
}

/// Higher the fewer faces are seen edge on, and the fewer edges end on.
double clarity(const Core<3>& core, const Point<3>& view) {
  double score = 0;
  if (is_too_fine(core)) return score;
  for_each_face_normal(core, [&](const Point<3>& normal) {
    score += std::sqrt(std::abs(glm::dot(normal, view)) + 1e-3);
  });
  for_each_edge(
      core, [&](const Point<3>& edge) { score += glm::length(glm::cross(unit_or(edge), view)); });
  return score;
}

}  // namespace

template <int D>
Camera<D> Camera<D>::showing([[maybe_unused]] const Point<D>& axis,
                             [[maybe_unused]] const Core<D>& a, [[maybe_unused]] const Core<D>& b) {
  Camera best;
  if constexpr (D == 3) {
    const Point<3> u = unit_or(perpendicular(axis));
    double clearest = -1;
    for (int step = 0; step < 24; ++step) {
      const Point<2> turn = on_circle((step + 0.3) / 48);
      const Point<3> view = u * turn.x + glm::cross(axis, u) * turn.y;
      const double score = clarity(a, view) + clarity(b, view);
      if (score <= clearest * 1.001) continue;
      clearest = score;
      best = {axis, glm::cross(view, axis)};
    }
  }
  return best;
}

template <int D>
Outline Camera<D>::silhouette(const Core<D>& core) const {
  // Vertices that are farthest along some direction of the page, and so on its outline.
  constexpr int directions = 96;
  Outline points;
  for (int step = 0; step < directions; ++step) {
    const Point<2> turn = on_circle((step + 0.37) / directions);
    const Point<2> point = (*this)(core.support(right * turn.x + up * turn.y)) + turn * core.radius;
    if (points.empty() || (point != points.back() && point != points.front()))
      points.push_back(point);
  }
  // A fine polygon has corners between those directions.
  if (D == 3 || !core.template has_form<HullForm<D>>()) return points;
  points.clear();
  for (std::uint32_t i = 0; i < core.vertex_count(); ++i) points.push_back((*this)(core.vertex(i)));
  return points;
}

template <int D>
auto Camera<D>::facets([[maybe_unused]] const Core<D>& core) const -> std::vector<Facet> {
  std::vector<Facet> found;
  if constexpr (D == 3) {
    if (is_too_fine(core) || core.is_curved()) return found;
    const Point<3> view = glm::cross(right, up);
    const Point<3> light = unit_or(view + up * 1.5 - right);
    for_each_face_normal(core, [&](const Point<3>& normal) {
      if (glm::dot(normal, view) <= 1e-3) return;
      const Face face = supporting_feature(core, normal, 0);
      Facet& facet = found.emplace_back(Facet{{}, (1 - glm::dot(normal, light)) / 2});
      for (std::size_t i = 0; i < face.count; ++i)
        facet.outline.push_back((*this)(face.corners[i]));
    });
  }
  return found;
}

CHOQUE_INSTANTIATE_DIMENSIONS(struct Camera);

}  // namespace choque::detail
