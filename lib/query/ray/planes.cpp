#include "math/instantiate.hpp"
#include "query/convex/pair.hpp"
#include "query/ray/slabs.hpp"
#include "query/ray/taper.hpp"
#include "query/ray/triangle.hpp"
#include "query/sweep/impact.hpp"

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
      enter_ = greater(enter_, (height - margin_) / -rate);
      // A ray that runs along a face, within the margin, enters through another.
      if (height > margin_ && height / -rate > entering_.t) entering_ = {height / -rate, normal};
      if (height >= -margin_ && entering_.t < 0) entering_ = {0, normal};
    } else if (rate > 0) {
      leave_ = lesser(leave_, (margin_ - height) / rate);
    }
    // Also false for NaN.
    possible_ &= rate < 0 ? !std::isnan(height) : height <= margin_ && rate >= 0;
  }

  [[nodiscard]] bool possible() const { return possible_ && enter_ <= leave_; }

  [[nodiscard]] MaybeEntering<D> result(const HalfLine<D>& ray) const {
    if (!possible()) return std::nullopt;
    if (entering_.t < 0) return Entering<D>{0, ray.backwards()};
    return Entering<D>{lesser(entering_.t, leave_), entering_.normal};
  }

 private:
  double margin_;
  double enter_ = 0;
  double leave_ = infinity;
  bool possible_ = true;
  Entering<D> entering_{-1, Point<D>(0)};
};

template <int D>
MaybeEntering<D> turned(MaybeEntering<D> hit, const Basis<D>& axes) {
  if (hit) hit->normal = unit_or(axes * hit->normal);
  return hit;
}

template <int D>
CHOQUE_NOINLINE MaybeEntering<D> clip_to_planes(const HalfLine<D>& ray, const HullCore<D>& core,
                                                double margin) {
  const HalfLine<D> local{core.form.to_local(ray.origin), core.form.to_local(ray.direction)};
  Clipper<D> clipper(margin);
  for (const Plane<D>& plane : core.form.hull->planes) {
    clipper.clip(plane.normal, glm::dot(plane.normal, local.origin) - plane.offset,
                 glm::dot(plane.normal, local.direction));
    if (!clipper.possible()) break;
  }
  return turned(clipper.result(local), core.form.axes);
}

template <int D>
MaybeEntering<D> cast_at(const HalfLine<D>& ray, const BoxCore<D>& core, double margin) {
  const HalfLine<D> local{core.form.to_local(ray.origin), core.form.to_local(ray.direction)};
  return turned(cast_at_slabs(local, {-core.form.half, core.form.half}, margin), core.form.axes);
}

}  // namespace

template <int D>
CHOQUE_FLATTEN MaybeEntering<D> cast_at(const HalfLine<D>& ray, const HullCore<D>& core,
                                        double margin) {
  const Hull<D>& hull = *core.form.hull;
  const double reach = core.reach * rotation_stretch + margin;
  if (length_squared(rejection(ray.origin, ray.direction)) > reach * reach) return std::nullopt;
  const Point<D> start = core.form.to_local(ray.origin);
  const Point<D> along = core.form.to_local(ray.direction);
  const auto [enter, leave] =
      hull.scans().clip_line(hull.plane_columns(), &start[0], &along[0], margin);
  if (greater(enter.value, 0.0) > leave) return std::nullopt;
  if (!(enter.value > 0)) return clip_to_planes(ray, core, margin);
  const Point<D>& normal = hull.planes[enter.index].normal;
  return Entering<D>{lesser(enter.value - margin / glm::dot(normal, along), leave),
                     core.form.axes * normal};
}

template <int D>
MaybeEntering<D> cast_at_slabs(const HalfLine<D>& ray, const Aabb<D, double>& box, double margin) {
  Entering<D> entering;
  if (const Verdict verdict = try_slabs(ray.origin, ray.direction, box, margin, entering);
      verdict != Verdict::Undecided)
    return verdict == Verdict::Hit ? MaybeEntering<D>(entering) : std::nullopt;
  Clipper<D> clipper(margin);
  for (int axis = 0; axis < D; ++axis) {
    clipper.clip(unit_axis<D>(axis, -1), box.min[axis] - ray.origin[axis], -ray.direction[axis]);
    clipper.clip(unit_axis<D>(axis), ray.origin[axis] - box.max[axis], ray.direction[axis]);
  }
  return clipper.result(ray);
}

/// A ray is the sweep of a point, across the ball around the core.
template <int D>
MaybeEntering<D> cast_at(const HalfLine<D>& ray, const CustomCore<D>& core, double margin) {
  const Core<D> target = core.moved(-core.position).erased();
  if (touch(point_core(ray.origin), target)) return Entering<D>{0, ray.backwards()};
  const double speed = glm::length(ray.direction);
  const double span = 2 * (core.reach + core.radius + margin) / speed;
  const double lead = greater(-glm::dot(ray.origin, ray.direction) / (speed * speed) - span, 0.0);
  const Sweep<D> sweep{ray.direction * (2 * span), 1, rounding_of(core.form)};
  Impact<D> impact;
  if (!first_impact(point_core(ray.origin + ray.direction * lead), target, sweep, impact))
    return std::nullopt;
  return Entering<D>{lead + impact.t * 2 * span, -impact.normal};
}

template <int D>
MaybeEntering<D> cast_ray(const HalfLine<D>& ray, const Core<D>& core) {
  const Core<D> origin = point_core(ray.origin);
  if (!are_finite(origin, core)) return std::nullopt;
  const double margin = noise(origin, core);
  const HalfLine<D> relative{ray.origin - core.position, ray.direction};
  return core.visit([&](const auto& concrete) { return cast_at(relative, concrete, margin); });
}

#define CHOQUE_PLANES(D)                                                                       \
  template MaybeEntering<D> cast_at_slabs(const HalfLine<D>&, const Aabb<D, double>&, double); \
  template MaybeEntering<D> cast_at(const HalfLine<D>&, const HullCore<D>&, double);           \
  template MaybeEntering<D> cast_at(const HalfLine<D>&, const CustomCore<D>&, double);         \
  template MaybeEntering<D> cast_ray(const HalfLine<D>&, const Core<D>&);
CHOQUE_FOR_EACH_DIMENSION(CHOQUE_PLANES)

}  // namespace choque::detail
