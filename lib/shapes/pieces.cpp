#include "shapes/pieces.hpp"

#include <optional>
#include <tuple>
#include <utility>

#include "math/instantiate.hpp"
#include "shapes/field/grid_search.hpp"
#include "shapes/tolerance.hpp"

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

Extent<3> extent_of(const TaperForm& form, double /*reach*/) {
  return {Point<3>(0),
          {form.axis * form.half_height, form.across * form.radii[0],
           form.from_plane({0, form.radii[0]})},
          3,
          0};
}

/// Copies one number at a time: wider loads would stall on the stores that just wrote them.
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
CHOQUE_FLATTEN Pieces<D, T>::Pieces(ShapeRef<D, T> shape, const Point<D>& origin, double reach)
    : shape_(shape), origin_(origin) {
  if (is_one_piece(shape)) {
    enclosure_ = core_of(shape, origin);
    return;
  }
  if (shape.kind == ShapeKind::HalfSpace) {
    enclosure_ = block_under(plane_of(as<HalfSpace>(shape), origin), Point<D>(0), reach).erased();
    return;
  }
  visit_composite(shape, [&]<class S>(const S& composite) {
    const auto& own = Access::data(composite);
    if constexpr (std::same_as<S, Compound<D, T>>) {
      data_ = compound_ = &own;
      tree_ = &own.tree;
    } else {
      data_ = own.geometry.get();
      scale_ = own.scale;
      scaled_ = own.scaled;
      if constexpr (std::same_as<S, Mesh<T>>) {
        mesh_ = own.geometry.get();
        tree_ = &own.geometry->tree;
      } else {
        field_ = own.geometry.get();
      }
    }
    const Pose<D, T>& pose = composite.pose();
    turned_ = pose.rotation != Rotation<D, T>();
    axes_ = Basis<D>(pose.rotation.matrix());
    const Aabb<D, T> whole = root().box;
    BoxCore<D> box = core_of(grown(whole, magnitude(whole) * T(2 * epsilon<T>)), own.center);
    box.form.axes = axes_;
    box.position = Point<D>(pose.position) - origin + axes_ * own.center;
    enclosure_ = box.erased();
  });
}

template <int D, class T>
  requires Space<D, T>
CHOQUE_FLATTEN Core<D> Pieces<D, T>::operator[](std::uint32_t piece) const {
  if (data_ == nullptr) return enclosure_;
  if constexpr (D == 3) {
    if (compound_ == nullptr) return erased_triangle(triangle(piece));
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
  const double stretch = stretch_to_local();
  return 8 * epsilon<T> * (local_magnitude + (turned_ ? (lever + enclosure_.reach) * stretch : 0)) +
         noise_of_pieces(core, enclosure_) * stretch;
}

template <int D, class T>
  requires Space<D, T>
CHOQUE_FLATTEN Aabb<D, T> Pieces<D, T>::local_box(const Core<D>& core, double margin) const {
  Aabb<D, double> box;
  const Core<D> relative = core.moved(-enclosure_.position);
  for (int axis = 0; axis < D; ++axis) {
    const Interval<double> shadow = relative.project(axes_[axis]);
    box.min[axis] = shadow.min - margin;
    box.max[axis] = shadow.max + margin;
  }
  if (scaled_)
    box = {min_each(box.min / scale_, box.max / scale_),
           max_each(box.min / scale_, box.max / scale_)};
  box = {box.min + data_->center, box.max + data_->center};
  box = grown(box, rounding_near(core, magnitude(box)));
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
  const double radius = (extent.radius + core.radius + margin) * stretch_to_local();
  const double rounding =
      rounding_near(core, max_abs(center) + core.reach * stretch_to_local() + radius);
  simd::Envelope<T> envelope{{}, {}, extent.axis_count, at_least<T>(radius + rounding), {}};
  for (int i = 0; i < 3; ++i) envelope.center[i] = static_cast<T>(center[i]);
  for (int k = 0; k < extent.axis_count; ++k) {
    const Point<3> half = vector_to_local(extent.half_axes[k]);
    for (int i = 0; i < 3; ++i) envelope.half_axes[k][i] = static_cast<T>(half[i]);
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
    const bool fits_lanes =
        (core.scale() + margin) * stretch_to_local() < limits::max_coordinate<T>;
    if (field_ != nullptr) {
      // An endless envelope culls nothing.
      const simd::Envelope<T> everything{{}, {}, 0, std::numeric_limits<T>::infinity(), {}};
      return GridSearch<T>::near(*field_, box, fits_lanes ? envelope_of(core, margin) : everything,
                                 visit);
    }
    if (mesh_ != nullptr && fits_lanes) {
      return tree_->kernels().touching_triangles(
          tree_->view(), std::bit_cast<std::array<T, 6>>(box).data(), envelope_of(core, margin),
          {mesh_->links.rings.data(), 3 * sizeof(MeshLinks::Rings)},
          simd::hook<bool, std::uint32_t>(visit));
    }
  }
  tree_->overlapping(box, visit);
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
  const Point<D> path = scaled_ ? vector_to_local(motion) : motion;
  const Point<D> direction = unit_or(path, Point<D>(0));
  const double speed = direction == Point<D>(0) ? 1 : glm::dot(direction, path);
  const Vec<D, T> local(scaled_ ? direction : direction * axes_);
  std::optional<simd::Envelope<T>> envelope;
  if constexpr (D == 3) {
    if (compound_ == nullptr) {
      envelope = envelope_of(core, 0);
      for (int axis = 0; axis < 3; ++axis) envelope->direction[axis] = local[axis];
    }
    if (field_ != nullptr)
      return GridSearch<T>::along(
          *field_, local_box(core, 0), *envelope, at_least<T>(limit * speed),
          [&](std::uint32_t piece) { return at_least<T>(visit(piece) * speed); });
  }
  tree_->along(
      local_box(core, 0), local, at_least<T>(limit * speed),
      [&](std::uint32_t piece, T) { return at_least<T>(visit(piece) * speed); },
      envelope ? &*envelope : nullptr);
}

CHOQUE_INSTANTIATE(class Pieces);

}  // namespace choque::detail
