#include "choque/shapes/properties.hpp"

#include "math/instantiate.hpp"
#include "source/source.hpp"

namespace choque::detail {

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
  const Source<D, T> pieces(shape, Point<D>(0));
  Aabb<D, double> box = pieces.enclosure().bounds();
  for (int axis = 0; axis < D && pieces.is_composite(); ++axis) {
    const Point<D> up = unit_axis<D>(axis);
    box.min[axis] = pieces[pieces.extreme(-up)].project(up).min;
    box.max[axis] = pieces[pieces.extreme(up)].project(up).max;
  }
  out = {Vec<D, T>(box.min), Vec<D, T>(box.max)};
}

template <int D, class T>
  requires Space<D, T>
CHOQUE_FLATTEN Result<void> Properties<D, T>::validate(ShapeRef<D, T> shape) {
  return visit(shape, [](const auto& concrete) { return check(concrete); });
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
