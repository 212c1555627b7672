#include "source/frame.hpp"

#include "math/instantiate.hpp"
#include "piece/tolerance.hpp"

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

}  // namespace

template <int D, class T>
  requires Space<D, T>
CHOQUE_FLATTEN void Frame<D, T>::place(const Extents<D, T>& stored, const Pose<D, T>& pose) {
  center = stored.center;
  turned = pose.rotation != Rotation<D, T>();
  axes = Basis<D>(pose.rotation.matrix());
  const Aabb<D, T> whole = at_scale(stored.box);
  BoxCore<D> box = box_core(grown(whole, magnitude(whole) * T(2 * epsilon<T>)), scaled_center());
  box.form.axes = axes;
  box.position = Point<D>(pose.position) - origin + axes * scaled_center();
  enclosure = box.erased();
}

/// The axes are orthonormal only to the rounding of T, and so are the boxes in the tree.
template <int D, class T>
  requires Space<D, T>
double Frame<D, T>::rounding_near(const Core<D>& core, double local_magnitude) const {
  const double lever = sum_abs(core.position - enclosure.position) + core.reach + core.radius;
  const double stretch = stretch_to_local();
  return transform_error<T> *
             (local_magnitude + (turned ? (lever + enclosure.reach) * stretch : 0)) +
         noise_of_pieces(core, enclosure) * stretch;
}

template <int D, class T>
  requires Space<D, T>
CHOQUE_FLATTEN Aabb<D, T> Frame<D, T>::local_box(const Core<D>& core, double margin) const {
  Aabb<D, double> box;
  core.visit([&](const auto& concrete) {
    const auto relative = concrete.moved(-enclosure.position);
    for (int axis = 0; axis < D; ++axis) {
      const Interval<double> shadow = relative.project(axes[axis]);
      box.min[axis] = shadow.min - margin;
      box.max[axis] = shadow.max + margin;
    }
  });
  if (scaled)
    box = {min_each(box.min / scale, box.max / scale), max_each(box.min / scale, box.max / scale)};
  box = {box.min + center, box.max + center};
  box = grown(box, rounding_near(core, magnitude(box)));
  return {Vec<D, T>(box.min), Vec<D, T>(box.max)};
}

template <int D, class T>
  requires Space<D, T>
CHOQUE_FLATTEN simd::BoundingVolume<T> Frame<D, T>::local_volume(const Core<D>& core,
                                                                 double margin) const
  requires(D == 3)
{
  const Extent<3> extent =
      core.with_form([&](const auto& form) { return extent_of(form, core.reach); });
  const Point<3> middle = to_local(core.position + extent.center);
  const double radius = (extent.radius + core.radius + margin) * stretch_to_local();
  const double rounding =
      rounding_near(core, max_abs(middle) + core.reach * stretch_to_local() + radius);
  simd::BoundingVolume<T> volume{{}, {}, extent.axis_count, at_least<T>(radius + rounding), {}};
  for (int i = 0; i < 3; ++i) volume.center[i] = static_cast<T>(middle[i]);
  for (int k = 0; k < extent.axis_count; ++k) {
    const Point<3> half = vector_to_local(extent.half_axes[k]);
    for (int i = 0; i < 3; ++i) volume.half_axes[k][i] = static_cast<T>(half[i]);
  }
  return volume;
}

CHOQUE_INSTANTIATE(struct Frame);

}  // namespace choque::detail
