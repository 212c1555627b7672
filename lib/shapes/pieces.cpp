#include "shapes/pieces.hpp"

#include <optional>
#include <tuple>
#include <utility>

#include "math/instantiate.hpp"

namespace choque::detail {
namespace {

/// What a kernel knows of a form: a box, a segment or a ball that holds it.
template <int D>
struct Extent {
  Point<D> center;
  Basis<D> half_axes;
  int axis_count;
  double radius;
};

Extent<3> extent_of(const auto& /*form*/, double reach) {
  return {Point<3>(0), Basis<3>(0), 0, reach};
}

Extent<3> extent_of(const SimplexForm<3, 2>& segment, double /*reach*/) {
  const Point<3> half = segment.corners[1] / 2.0;
  return {half, {half, Point<3>(0), Point<3>(0)}, 1, 0};
}

Extent<3> extent_of(const BoxForm<3>& box, double /*reach*/) {
  return {Point<3>(0),
          {box.axes[0] * box.half.x, box.axes[1] * box.half.y, box.axes[2] * box.half.z},
          3,
          0};
}

/// Number by number: a copy in wider steps would stall on the stores before it.
Core<3> erased_triangle(const TriangleCore<3>& triangle) {
  Core<3> core{{triangle.position.x, triangle.position.y, triangle.position.z},
               0,
               triangle.reach,
               AnyForm<3>(std::in_place_type<SimplexForm<3, 3>>)};
  auto& to = std::get<SimplexForm<3, 3>>(core.form).corners;
  const auto& from = triangle.form.corners;
  to[1] = {from[1].x, from[1].y, from[1].z};
  to[2] = {from[2].x, from[2].y, from[2].z};
  return core;
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
CHOQUE_FLATTEN Pieces<D, T>::Pieces(ShapeRef<D, T> shape, const Point<D>& origin)
    : shape_(shape), origin_(origin) {
  if (is_convex(shape)) {
    enclosure_ = core_of(shape, origin);
    return;
  }
  visit_composite(shape, [&](const auto& composite) {
    if constexpr (requires { composite.triangle_count(); }) {
      data_ = mesh_ = &Access::data(composite);
    } else {
      data_ = compound_ = &Access::data(composite);
    }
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
CHOQUE_FLATTEN Core<D> Pieces<D, T>::operator[](std::uint32_t piece) const {
  if (data_ == nullptr) return enclosure_;
  if constexpr (D == 3) {
    if (mesh_ != nullptr) return erased_triangle(triangle(piece));
  }
  Core<D> core = core_of(ref(compound_->parts[piece]), data_->center);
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

/// The axes are orthonormal only to the rounding of T, and so are the boxes in the tree.
template <int D, class T>
  requires Space<D, T>
double Pieces<D, T>::rounding_near(const Core<D>& core, double local_magnitude) const {
  const double lever = sum_abs(core.position - enclosure_.position) + core.reach + core.radius;
  return 8 * epsilon<T> * (local_magnitude + (turned_ ? lever + enclosure_.reach : 0)) +
         32 * epsilon<double> * (core.scale() + enclosure_.scale());
}

template <int D, class T>
  requires Space<D, T>
CHOQUE_FLATTEN Aabb<D, T> Pieces<D, T>::local_box(const Core<D>& core, double margin) const {
  Aabb<D, double> box;
  const Core<D> relative = core.moved(-enclosure_.position);
  for (int axis = 0; axis < D; ++axis) {
    const Interval<double> shadow = relative.project(axes_[axis]);
    box.min[axis] = shadow.min + data_->center[axis];
    box.max[axis] = shadow.max + data_->center[axis];
  }
  box = grown(box, margin + rounding_near(core, magnitude(box)));
  return {Vec<D, T>(box.min), Vec<D, T>(box.max)};
}

template <int D, class T>
  requires Space<D, T>
CHOQUE_FLATTEN simd::Envelope<T> Pieces<D, T>::envelope_of(const Core<D>& core, double margin) const
  requires(D == 3)
{
  const Extent<3> extent =
      core.with_form([&](const auto& form) { return extent_of(form, core.reach); });
  const Point<3> center = to_local(core.position + extent.center);
  const double radius = extent.radius + core.radius + margin;
  const double rounding = rounding_near(core, max_abs(center) + core.reach + radius);
  simd::Envelope<T> envelope{{}, {}, extent.axis_count, at_least<T>(radius + rounding), {}};
  for (int i = 0; i < 3; ++i) {
    envelope.center[i] = static_cast<T>(center[i]);
    for (int k = 0; k < extent.axis_count; ++k)
      envelope.half_axes[k][i] = static_cast<T>(glm::dot(extent.half_axes[k], axes_[i]));
  }
  return envelope;
}

template <int D, class T>
  requires Space<D, T>
void Pieces<D, T>::near(const Core<D>& core, double margin, Visitor visit) const {
  if (data_ == nullptr) {
    visit(0);
    return;
  }
  const Aabb<D, T> box = local_box(core, margin);
  if constexpr (D == 3) {
    if (mesh_ != nullptr && core.scale() + margin < limits::max_coordinate<T>) {
      return data_->tree.kernels().touching_triangles(
          data_->tree.view(), std::bit_cast<std::array<T, 6>>(box).data(),
          envelope_of(core, margin), {mesh_->links.rings.data(), 3 * sizeof(MeshLinks::Rings)},
          simd::hook<bool, std::uint32_t>(visit));
    }
  }
  data_->tree.overlapping(box, visit);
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
  const Vec<D, T> local(direction * axes_);
  std::optional<simd::Envelope<T>> envelope;
  if constexpr (D == 3) {
    if (mesh_ != nullptr) {
      envelope = envelope_of(core, 0);
      for (int axis = 0; axis < 3; ++axis) envelope->direction[axis] = local[axis];
    }
  }
  data_->tree.along(
      local_box(core, 0), local, at_least<T>(limit * speed),
      [&](std::uint32_t piece, T) { return at_least<T>(visit(piece) * speed); },
      envelope ? &*envelope : nullptr);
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

template <int D, class T>
  requires Space<D, T>
Core<D> Pieces<D, T>::extreme(const Point<D>& direction) const {
  if (data_ == nullptr) return enclosure_;
  const Point<D> local = direction * axes_;
  const double base = glm::dot(enclosure_.position, direction) - glm::dot(data_->center, local);
  std::uint32_t best = 0;
  double most = -infinity;
  const auto search = [&](const auto& again, std::uint32_t parent) -> void {
    simd::TreeNode<D, T> room;
    const simd::TreeNode<D, T>& node = data_->tree.open(parent, room);
    std::array<double, simd::node_width> heights;
    heights.fill(-infinity);
    for (std::size_t slot = 0; slot < node.count; ++slot) {
      const Aabb<D, T> box = entry_at(node, slot).box;
      heights[slot] = base;
      for (int axis = 0; axis < D; ++axis)
        heights[slot] += greater(box.min[axis] * local[axis], box.max[axis] * local[axis]);
    }
    for (auto top = std::ranges::max_element(heights); *top > most;
         top = std::ranges::max_element(heights)) {
      const std::uint32_t child = node.child[top - heights.begin()];
      const double ceiling = std::exchange(*top, -infinity);
      if (!data_->tree.is_last(child)) {
        again(again, child);
        continue;
      }
      const Core<D> core = (*this)[child & simd::item_bits];
      // A piece that fills its box to within rounding counts as doing so, or every other piece of a
      // flat floor would still seem able to beat it.
      double height = core.support_height(direction) + core.radius;
      if (ceiling - height <= 8 * epsilon<double> * (std::abs(base) + magnitude(data_->box)))
        height = ceiling;
      if (height > most) std::tie(most, best) = std::pair(height, child & simd::item_bits);
    }
  };
  search(search, 0);
  return (*this)[best];
}

CHOQUE_INSTANTIATE(class Pieces);

}  // namespace choque::detail
