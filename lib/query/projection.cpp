#include "choque/shapes/projection.hpp"

#include <algorithm>

#include "math/instantiate.hpp"
#include "piece/features.hpp"
#include "source/source.hpp"

namespace choque::detail {

template <int D>
std::vector<Point<D>> without_parallels(const std::vector<Point<D>>& directions, double angle) {
  // Parallel directions are neighbours once sorted by their angle to any fixed direction.
  const Point<D> fixed(Point<3>(0.5381, 0.3217, 0.7789));
  std::vector<std::pair<double, std::size_t>> order;
  order.reserve(directions.size());
  for (const Point<D>& direction : directions)
    order.emplace_back(std::abs(glm::dot(direction, fixed)), order.size());
  std::ranges::sort(order);

  std::vector<std::pair<double, std::size_t>> kept;
  for (const auto& [key, index] : order) {
    const Point<D> direction = directions[index];
    const auto twin =
        std::find_if(std::ranges::lower_bound(kept, std::pair(key - angle, std::size_t{0})),
                     kept.end(), [&](const auto& other) {
                       return glm::length(rejection(direction, directions[other.second])) <= angle;
                     });
    if (twin == kept.end()) {
      kept.emplace_back(key, index);
    } else {
      twin->second = std::min(twin->second, index);
    }
  }
  std::ranges::sort(kept, {}, &std::pair<double, std::size_t>::second);
  std::vector<Point<D>> distinct;
  distinct.reserve(kept.size());
  for (const auto& entry : kept) distinct.push_back(directions[entry.second]);
  return distinct;
}

template <int D>
std::vector<Point<D>> distinct_edges(const Core<D>& core, double angle) {
  std::vector<Point<D>> directions;
  if (!std::isfinite(core.scale())) return directions;
  for_each_edge(core, [&](const Point<D>& edge) {
    if (edge != Point<D>(0)) directions.push_back(unit_or(edge));
  });
  return without_parallels(directions, angle);
}

template <int D, class T>
  requires Space<D, T>
Interval<T> Projection<D, T>::project(ShapeRef<D, T> shape, const Vec<D, T>& axis) {
  const Source<D, T> pieces(shape, Point<D>(0));
  const Point<D> along(axis);
  const auto height = [&](const Point<D>& direction) {
    if (shape.kind == ShapeKind::HalfSpace && direction != Point<D>(0) &&
        !is_along_normal<T>(plane_of(as<HalfSpace>(shape), Point<D>(0)), direction))
      return infinity;
    const Core<D> core = pieces[pieces.extreme(unit_or(direction))];
    return core.support_height(direction) + core.radius * glm::length(direction);
  };
  return {static_cast<T>(-height(-along)), static_cast<T>(height(along))};
}

template <int D, class T>
  requires Space<D, T>
void Projection<D, T>::support(ShapeRef<D, T> shape, const Vec<D, T>& direction, Vec<D, T>& out) {
  const Source<D, T> pieces(shape, Point<D>(0));
  const Point<D> unit = unit_or(Point<D>(direction));
  const Core<D> core = pieces[pieces.extreme(unit)];
  out = Vec<D, T>(core.support(unit) + unit * core.radius);
  if (shape.kind != ShapeKind::HalfSpace) return;
  // A half-space reaches without end along every direction but its normal. `away` leads there
  // without leaving it.
  const Plane<D> plane = plane_of(as<HalfSpace>(shape), Point<D>(0));
  const Point<D> away = is_along_normal<T>(plane, unit) ? Point<D>(0) : unit - plane.normal;
  out = Vec<D, T>(anchor_of(shape));
  for (int axis = 0; axis < D; ++axis) {
    if (away[axis] != 0) out[axis] = static_cast<T>(away[axis] * infinity);
  }
}

template <int D, class T>
  requires Space<D, T>
std::vector<Vec<D, T>> Projection<D, T>::face_normals(ShapeRef<D, T> shape) {
  const Source<D, T> pieces(shape, Point<D>(0));
  if (shape.kind == ShapeKind::HalfSpace)
    return {Vec<D, T>(plane_of(as<HalfSpace>(shape), Point<D>(0)).normal)};
  std::vector<Vec<D, T>> normals;
  pieces.for_each([&](PieceId piece) {
    for_each_face_normal(pieces[piece],
                         [&](const Point<D>& normal) { normals.emplace_back(normal); });
  });
  return normals;
}

template <int D, class T>
  requires Space<D, T>
std::vector<Vec<D, T>> Projection<D, T>::edge_directions(ShapeRef<D, T> shape) {
  const Source<D, T> pieces(shape, Point<D>(0));
  std::vector<Vec<D, T>> directions;
  if (shape.kind == ShapeKind::HalfSpace) return directions;
  pieces.for_each([&](PieceId piece) {
    for (const Point<D>& edge : distinct_edges(pieces[piece], parallel_angle<T>))
      directions.emplace_back(edge);
  });
  return directions;
}

#define CHOQUE_PROJECTION(D)                                                              \
  template std::vector<Point<D>> without_parallels(const std::vector<Point<D>>&, double); \
  template std::vector<Point<D>> distinct_edges(const Core<D>&, double);
CHOQUE_FOR_EACH_DIMENSION(CHOQUE_PROJECTION)
CHOQUE_INSTANTIATE(struct Projection);

}  // namespace choque::detail
