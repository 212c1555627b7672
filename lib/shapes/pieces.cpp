#include "shapes/pieces.hpp"

#include "math/instantiate.hpp"

namespace choque::detail {
namespace {

/// A limit in the tree's scalar that rounding has not made smaller.
template <std::floating_point T>
T at_least(double limit) {
  return static_cast<T>(limit * (1 + 16 * epsilon<T>));
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
Pieces<D, T>::Pieces(ShapeRef<D, T> shape, const Point<D>& origin)
    : shape_(shape), origin_(origin) {
  if (is_convex(shape)) {
    enclosure_ = core_of(shape, origin);
    return;
  }
  visit_composite(shape, [&](const auto& composite) {
    data_ = &Access::data(composite);
    const Pose<D, T>& pose = composite.pose();
    turned_ = pose.rotation != Rotation<D, T>();
    axes_ = Basis<D>(pose.rotation.matrix());
    BoxCore<D> box =
        core_of(grown(data_->box, magnitude(data_->box) * T(2 * epsilon<T>)), data_->center);
    box.form.axes = axes_;
    box.position = Point<D>(pose.position) - origin + axes_ * data_->center;
    enclosure_ = box.erased();
  });
}

template <int D, class T>
  requires Space<D, T>
Core<D> Pieces<D, T>::operator[](std::uint32_t piece) const {
  if (data_ == nullptr) return enclosure_;
  Core<D> core = visit_composite(shape_, [&](const auto& composite) {
    if constexpr (requires { composite.triangle_count(); }) {
      return core_of(Access::data(composite).triangle(piece), data_->center).erased();
    } else {
      return core_of(ref(Access::data(composite).parts[piece]), data_->center);
    }
  });
  if (turned_) {
    core.place(axes_, enclosure_.position);
  } else {
    core.position += enclosure_.position;
  }
  return core;
}

template <int D, class T>
  requires Space<D, T>
Pieces<D, T> Pieces<D, T>::moved(const Point<D>& offset) const {
  Pieces pieces = *this;
  pieces.enclosure_.position += offset;
  return pieces;
}

template <int D, class T>
  requires Space<D, T>
Aabb<D, T> Pieces<D, T>::local_box(const Core<D>& core, double margin) const {
  Aabb<D, double> box;
  const Core<D> relative = core.moved(-enclosure_.position);
  for (int axis = 0; axis < D; ++axis) {
    const Interval<double> shadow = relative.project(axes_[axis]);
    box.min[axis] = shadow.min + data_->center[axis];
    box.max[axis] = shadow.max + data_->center[axis];
  }
  // The axes are orthonormal only to the rounding of T, and so are the boxes in the tree.
  const double rounding =
      8 * epsilon<T> * (magnitude(box) + (turned_ ? relative.scale() + enclosure_.reach : 0)) +
      32 * epsilon<double> * (core.scale() + enclosure_.scale());
  box = grown(box, margin + rounding);
  return {Vec<D, T>(box.min), Vec<D, T>(box.max)};
}

template <int D, class T>
  requires Space<D, T>
void Pieces<D, T>::near(const Core<D>& core, double margin, Visitor visit) const {
  if (data_ == nullptr) {
    visit(0);
    return;
  }
  data_->tree.overlapping(local_box(core, margin), visit);
}

template <int D, class T>
  requires Space<D, T>
void Pieces<D, T>::along(const Core<D>& core, const Point<D>& motion, double limit,
                         Narrower visit) const {
  if (data_ == nullptr) {
    visit(0);
    return;
  }
  // A unit direction keeps the tree's times within the range of T.
  const Point<D> direction = unit_or(motion, Point<D>(0));
  const double speed = direction == Point<D>(0) ? 1 : glm::dot(direction, motion);
  data_->tree.along(local_box(core, 0), Vec<D, T>(direction * axes_), at_least<T>(limit * speed),
                    [&](std::uint32_t piece, T) { return at_least<T>(visit(piece) * speed); });
}

template <int D, class T>
  requires Space<D, T>
void Pieces<D, T>::nearest(const Core<D>& core, double limit, Narrower visit) const {
  if (data_ == nullptr) {
    visit(0);
    return;
  }
  const auto squared = [](double distance) { return at_least<T>(distance * std::abs(distance)); };
  data_->tree.nearest(local_box(core, 0), squared(limit),
                      [&](std::uint32_t piece, T) { return squared(visit(piece)); });
}

CHOQUE_INSTANTIATE(class Pieces);

}  // namespace choque::detail
