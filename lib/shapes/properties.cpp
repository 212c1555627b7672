#include "choque/shapes/properties.hpp"

#include <numbers>

#include "math/instantiate.hpp"
#include "shapes/moved.hpp"
#include "shapes/pieces.hpp"

namespace choque::detail {
namespace {

template <int D>
double product(const Point<D>& sides) {
  return sides[0] * sides[1] * (D == 3 ? sides[D - 1] : 1);
}

/// A ball, drawn out along a segment.
template <int D>
double capsule_measure(double length, double radius) {
  const double disc = std::numbers::pi * radius * radius;
  return D == 2 ? disc + 2 * radius * length : disc * (radius * 4 / 3 + length);
}

template <int D>
double measure_of(const HullCore<D>& core) {
  return core.form.hull->measure;
}

template <int D>
double measure_of(const BoxCore<D>& core) {
  return product(core.form.half * 2.0);
}

template <int D, std::uint32_t N>
double measure_of(const BasicCore<D, SimplexForm<D, N>>& core) {
  if constexpr (N < 3) return capsule_measure<D>(core.reach, core.radius);
  if constexpr (N == 3 && D == 2) return std::abs(cross(core.edge(0), core.edge(1))) / 2;
  return 0;
}

double measure_of(const TaperCore& core) {
  const auto [low, high] = core.form.radii;
  return std::numbers::pi * (low * low + low * high + high * high) * core.form.half_height * 2 / 3;
}

template <int D, class T>
Aabb<D, T> bounds_of(const HalfSpace<D, T>& shape) {
  constexpr T far = std::numeric_limits<T>::infinity();
  Aabb<D, T> box{Vec<D, T>(-far), Vec<D, T>(far)};
  const int axis = largest_axis(shape.normal);
  const T length = shape.normal[axis];
  if (abs_each(Point<D>(shape.normal)) == unit_axis<D>(axis, std::abs(length)))
    (length > 0 ? box.max : box.min)[axis] = shape.offset / length;
  return box;
}

/// The sum of the cones from the origin to the triangles that bound a mesh's interior.
template <std::floating_point T>
double enclosed_volume(const Pieces<3, T>& mesh, std::span<const std::int8_t> facing) {
  double sum = 0;
  for (std::uint32_t slot = 0; slot < facing.size(); ++slot) {
    if (facing[slot] == 0) continue;
    const TriangleCore<3> side = mesh.triangle(slot);
    sum += glm::dot(side.position, glm::cross(side.edge(0), side.edge(1))) * facing[slot];
  }
  return sum / 6;
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
void Properties<D, T>::bounds(ShapeRef<D, T> shape, Aabb<D, T>& out) {
  if (shape.kind == ShapeKind::Aabb) {
    out = as<Aabb>(shape);
    return;
  }
  if (shape.kind == ShapeKind::HalfSpace) {
    out = bounds_of(as<HalfSpace>(shape));
    return;
  }
  const Pieces<D, T> pieces(shape, Point<D>(0));
  Aabb<D, double> box = pieces.enclosure().bounds();
  for (int axis = 0; axis < D && pieces.has_tree(); ++axis) {
    const Point<D> up = unit_axis<D>(axis);
    box.min[axis] = pieces[pieces.extreme(-up)].project(up).min;
    box.max[axis] = pieces[pieces.extreme(up)].project(up).max;
  }
  out = {Vec<D, T>(box.min), Vec<D, T>(box.max)};
}

template <int D, class T>
  requires Space<D, T>
T Properties<D, T>::measure(ShapeRef<D, T> shape) {
  if (shape.kind == ShapeKind::HalfSpace) return std::numeric_limits<T>::infinity();
  if (shape.kind == ShapeKind::HeightField) return 0;
  const Pieces<D, T> pieces(shape, anchor_of(shape));
  if constexpr (D == 3) {
    if (shape.kind == ShapeKind::Mesh)
      return static_cast<T>(enclosed_volume(pieces, interior_of(as_3d<Mesh>(shape)).facing));
  }
  double sum = 0;
  pieces.for_each([&](std::uint32_t piece) {
    sum += pieces[piece].visit([](const auto& core) { return measure_of(core); });
  });
  return static_cast<T>(std::abs(sum));
}

template <int D, class T>
  requires Space<D, T>
Shape<D, T> Properties<D, T>::transformed(ShapeRef<D, T> shape, const Pose<D, T>& pose) {
  return visit(shape, [&](const auto& concrete) { return Shape<D, T>(moved(concrete, pose)); });
}

template <int D, class T>
  requires Space<D, T>
void Properties<D, T>::transformed(const Aabb<D, T>& box, const Pose<D, T>& pose, Box<D, T>& out) {
  const BoxCore<D> core = core_of(box, Point<D>(0));
  out = {placed(core.position, pose), Vec<D, T>(core.form.half), pose.rotation};
}

CHOQUE_INSTANTIATE(struct Properties);

}  // namespace choque::detail
