#include "query/cores.hpp"
#include "query/ray/ray.hpp"

namespace choque::detail {
namespace {

/// The part of a ray that is behind every plane of a convex shape.
template <int D>
class Clipper {
 public:
  explicit Clipper(double margin) : margin_(margin) {}

  /// The origin is `height` in front of the plane, and the ray rises by `rate`.
  void clip(const Point<D>& normal, double height, double rate) {
    if (rate < 0) {
      enter_ = std::max(enter_, (height - margin_) / -rate);
      // A ray that runs along a face, within the margin, enters through another.
      if (height > margin_ && height / -rate > entering_.t) entering_ = {height / -rate, normal};
      if (height >= -margin_ && entering_.t < 0) entering_ = {0, normal};
    } else if (rate > 0) {
      leave_ = std::min(leave_, (margin_ - height) / rate);
    }
    // Also false for NaN.
    possible_ &= rate < 0 ? !std::isnan(height) : height <= margin_ && rate >= 0;
  }

  [[nodiscard]] bool possible() const { return possible_ && enter_ <= leave_; }

  [[nodiscard]] MaybeEntering<D> result(const HalfLine<D>& ray) const {
    if (!possible()) return std::nullopt;
    if (entering_.t < 0) return Entering<D>{0, ray.backwards()};
    return Entering<D>{std::min(entering_.t, leave_), entering_.normal};
  }

 private:
  double margin_;
  double enter_ = 0;
  double leave_ = infinity;
  bool possible_ = true;
  Entering<D> entering_{-1, Point<D>(0)};
};

template <int D>
MaybeEntering<D> cast_at_hull(const HalfLine<D>& ray, const Hull<D>& hull, double margin) {
  if (length_squared(ray.origin - ray.direction * glm::dot(ray.origin, ray.direction)) >
      (hull.outer_radius + margin) * (hull.outer_radius + margin) * 1.0001) {
    return std::nullopt;
  }
  Clipper<D> clipper(margin);
  for (const Plane<D>& plane : hull.planes) {
    clipper.clip(plane.normal, glm::dot(plane.normal, ray.origin) - plane.offset,
                 glm::dot(plane.normal, ray.direction));
    if (!clipper.possible()) break;
  }
  return clipper.result(ray);
}

}  // namespace

template <int D>
MaybeEntering<D> cast_at_slabs(const HalfLine<D>& ray, const Aabb<D, double>& box, double margin) {
  Clipper<D> clipper(margin);
  for (int axis = 0; axis < D; ++axis) {
    clipper.clip(unit_axis<D>(axis, -1), box.min[axis] - ray.origin[axis], -ray.direction[axis]);
    clipper.clip(unit_axis<D>(axis), ray.origin[axis] - box.max[axis], ray.direction[axis]);
  }
  return clipper.result(ray);
}

template <int D>
MaybeEntering<D> cast_ray(const HalfLine<D>& ray, const Core<D>& core) {
  const Core<D> origin = point_core(ray.origin);
  if (!are_finite(origin, core)) return std::nullopt;
  const double margin = noise(origin, core);
  const Point<D> offset = ray.origin - core.position;
  if (core.form == Core<D>::Form::Simplex)
    return cast_at_simplex({offset, ray.direction}, core, margin);

  const HalfLine<D> local{core.to_local(offset), core.to_local(ray.direction)};
  MaybeEntering<D> hit = core.form == Core<D>::Form::Box
                             ? cast_at_slabs(local, {-core.half, core.half}, margin)
                             : cast_at_hull(local, *core.hull, margin);
  if (hit) hit->normal = unit_or(core.axes * hit->normal);
  return hit;
}

template MaybeEntering<2> cast_at_slabs(const HalfLine<2>&, const Aabb<2, double>&, double);
template MaybeEntering<3> cast_at_slabs(const HalfLine<3>&, const Aabb<3, double>&, double);
template MaybeEntering<2> cast_ray(const HalfLine<2>&, const Core<2>&);
template MaybeEntering<3> cast_ray(const HalfLine<3>&, const Core<3>&);

}  // namespace choque::detail
