#include "choque/shapes/scaled.hpp"

#include "choque/shapes/properties.hpp"
#include "math/checks.hpp"
#include "math/instantiate.hpp"
#include "shapes/core_of.hpp"
#include "shapes/field/height_grid.hpp"
#include "shapes/hull/polygon.hpp"
#include "shapes/hull/polyhedron.hpp"

namespace choque::detail {
namespace {

template <int D, class T>
Result<void> check_factors(const Vec<D, T>& factors) {
  if (!is_finite(factors)) return about("the scale", range_error(false, 0));
  for (int axis = 0; axis < D; ++axis) {
    if (factors[axis] == 0)
      return Error{ErrorCode::Flat, "the scale is zero, which would flatten the shape"};
  }
  return {};
}

/// `box` is around the geometry at its new size.
template <std::floating_point T, int D>
Result<void> check_size(const Aabb<D, double>& box) {
  if (!(magnitude(box) <= limits::max_coordinate<T>))
    return about("the scaled shape", range_error(true, limits::max_coordinate<T>));
  return {};
}

Error too_small(double limit) {
  return {ErrorCode::LimitExceeded, "the scaled shape is smaller than the limit of " +
                                        to_text(limit) + " (limits::min_extent)"};
}

template <int D, class T>
Result<Shape<D, T>> stretched(const Convex<D, T>& convex, const Point<D>& factors) {
  std::vector<Point<D>> points = Access::data(convex).points;
  Aabb<D, double> box = empty_box<D, double>();
  for (Point<D>& point : points) {
    point *= factors;
    box = merged(box, {point, point});
  }
  if (auto ok = check_size<T>(box); !ok) return ok.error();
  const Point<D> extent = box.max - box.min;
  if (!(max_abs(1.0 / extent) <= 1 / limits::min_extent<T>))
    return too_small(limits::min_extent<T>);
  // Faces were flat to the rounding of T. That tolerance is capped by the hull's thinnest side.
  const double rounding =
      lesser(epsilon<T> * (3 * max_abs(extent) + magnitude(box)), 1 / max_abs(1024.0 / extent));
  Result<Hull<D>> hull = build_hull(points, rounding);
  // A sliver cut from an outline may be thinner than that.
  if (!hull) hull = build_hull(points, 0);
  if (!hull) return about("once scaled,", hull.error());
  return Shape<D, T>(Access::with_pose(
      Access::make<Convex<D, T>>(std::make_shared<const Hull<D>>(std::move(*hull))),
      convex.pose()));
}

template <AnyShape S, class T = ScalarOf<S>>
  requires requires(const S& surface) { surface.triangle_count(); }
Result<Shape<3, T>> stretched(const S& surface, const Point<3>& factors) {
  using Scaled = std::remove_cvref_t<decltype(Access::data(surface))>;
  const Scaled& old = Access::data(surface);
  const Point<3> scale = old.scale * factors;
  const Aabb<3, T>& box = old.geometry->box;
  if (auto ok = check_size<T, 3>({Point<3>(box.min) * scale, Point<3>(box.max) * scale}); !ok)
    return ok.error();
  if (!(greater(max_abs(scale), max_abs(1.0 / scale)) <= limits::max_coordinate<T>))
    return Error{ErrorCode::LimitExceeded,
                 "the whole scale must be from limits::min_extent to limits::max_coordinate"};
  return Shape<3, T>(Access::with_pose(
      Access::make<S>(std::make_shared<const Scaled>(old.geometry, scale)), surface.pose()));
}

/// Any shape without a pose, about the origin.
template <AnyShape S>
S resized(S shape, ScalarOf<S> factor) {
  if constexpr (requires { shape.min; })
    shape = {min_each(shape.min * factor, shape.max * factor),
             max_each(shape.min * factor, shape.max * factor)};
  if constexpr (requires { shape.center; }) shape.center *= factor;
  if constexpr (requires { shape.a; }) shape.a *= factor;
  if constexpr (requires { shape.b; }) shape.b *= factor;
  if constexpr (requires { shape.c; }) shape.c *= factor;
  if constexpr (requires { shape.base; }) shape.base *= factor;
  if constexpr (requires { shape.tip; }) shape.tip *= factor;
  if constexpr (requires { shape.radius; }) shape.radius *= std::abs(factor);
  if constexpr (requires { shape.half_extents; }) shape.half_extents *= std::abs(factor);
  if constexpr (requires { shape.offset; })
    shape = {factor < 0 ? -shape.normal : shape.normal, shape.offset * std::abs(factor)};
  return shape;
}

template <int D, class T>
Result<Shape<D, T>> with_scaled_parts(const Compound<D, T>& compound, T factor) {
  std::vector<Shape<D, T>> parts;
  for (const Shape<D, T>& old : Access::data(compound).parts) {
    Result<Shape<D, T>> part = scaled(old, factor);
    if (!part) return about("part", parts.size(), about("cannot be scaled:", part.error()));
    // A hull was scaled about its own origin, which must move too.
    if (auto* hull = part->template get_if<Convex<D, T>>())
      *hull = Access::with_pose(*hull,
                                Pose<D, T>{hull->pose().position * factor, hull->pose().rotation});
    parts.push_back(*part);
  }
  const Result<Compound<D, T>> made = Compound<D, T>::create(parts);
  if (!made) return made.error();
  return Shape<D, T>(Access::with_pose(*made, compound.pose()));
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
Result<Shape<D, T>> Scaling<D, T>::evenly(ShapeRef<D, T> shape, T factor) {
  if (auto ok = check_factors(Vec<D, T>(factor)); !ok) return ok.error();
  if (auto ok = Properties<D, T>::validate(shape); !ok) return ok.error();
  return visit(shape, [&]<class S>(const S& concrete) -> Result<Shape<D, T>> {
    if constexpr (std::same_as<S, Compound<D, T>>) {
      return with_scaled_parts(concrete, factor);
    } else if constexpr (requires { concrete.pose(); }) {
      return stretched(concrete, Point<D>(factor));
    } else {
      const Shape<D, T> made = resized(concrete, factor);
      if (auto ok = choque::validate(made); !ok) return about("once scaled,", ok.error());
      return made;
    }
  });
}

template <int D, class T>
  requires Space<D, T>
Result<Shape<D, T>> Scaling<D, T>::along_axes(ShapeRef<D, T> shape, const Vec<D, T>& factors) {
  if (auto ok = check_factors(factors); !ok) return ok.error();
  if (auto ok = Properties<D, T>::validate(shape); !ok) return ok.error();
  return visit(shape, [&](const auto& concrete) -> Result<Shape<D, T>> {
    if constexpr (requires { stretched(concrete, Point<D>(factors)); }) {
      return stretched(concrete, Point<D>(factors));
    } else {
      return Error{ErrorCode::Unsupported,
                   "only a Convex, a Mesh or a HeightField takes a factor for each axis: give a "
                   "Compound or any other shape one factor"};
    }
  });
}

CHOQUE_INSTANTIATE(struct Scaling);

}  // namespace choque::detail
