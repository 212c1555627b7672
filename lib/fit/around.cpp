#include "choque/query/distance.hpp"
#include "choque/shapes/properties.hpp"
#include "fit/fits.hpp"
#include "math/instantiate.hpp"
#include "shapes/point_cloud.hpp"

namespace choque::detail {
namespace {

/// The user's points about their middle, scaled by a power of two to a size of about 1.
template <int D, class T>
struct UnitCloud {
  UnitCloud(std::span<const Vec<D, T>> user, const Aabb<D, T>& box)
      : given(user), middle(Point<D>(box.min) / 2.0 + Point<D>(box.max) / 2.0) {
    int exponent = 0;
    std::frexp(max_abs(Point<D>(box.max) - Point<D>(box.min)), &exponent);
    scale = std::ldexp(1.0, exponent);
    points.reserve(given.size());
    for (const Vec<D, T>& point : given) points.push_back((Point<D>(point) - middle) / scale);
  }

  [[nodiscard]] Vec<D, T> restored(const Point<D>& point) const {
    return Vec<D, T>(middle + point * scale);
  }
  [[nodiscard]] Wrap<D> hull() const { return Wrap<D>::of(points, formula_error<double>); }

  std::span<const Vec<D, T>> given;
  Point<D> middle;
  double scale;
  std::vector<Point<D>> points;
};

// Each of these rounds the place of its shape first, and then measures the size from there.

template <int D, class T>
void fit(const UnitCloud<D, T>& cloud, Sphere<D, T>& sphere) {
  sphere.center = cloud.restored(smallest_ball<D>(cloud.points).center);
  double squared = 0;
  for (const Vec<D, T>& point : cloud.given)
    squared = greater(squared, length_squared(Point<D>(point) - Point<D>(sphere.center)));
  sphere.radius = static_cast<T>(std::sqrt(squared));
}

template <int D, class T>
void fit(const UnitCloud<D, T>& cloud, Capsule<D, T>& capsule) {
  const Rod<D> rod = tight_rod(cloud.hull());
  capsule.a = cloud.restored(rod.a);
  capsule.b = cloud.restored(rod.b);
  double radius = 0;
  for (const Vec<D, T>& point : cloud.given) {
    radius = greater(
        radius, distance_to_segment(Point<D>(point), Point<D>(capsule.a), Point<D>(capsule.b)));
  }
  capsule.radius = static_cast<T>(radius);
}

template <int D, class T>
void fit(const UnitCloud<D, T>& cloud, Box<D, T>& box) {
  const Wrap<D> hull = cloud.hull();
  box.rotation = Rotation<D, T>::from_matrix(Mat<D, T>(box_axes_of(hull)));
  const Basis<D> axes(box.rotation.matrix());
  box.center = cloud.restored(axes * bounds_along<D>(axes, hull.corners).center());
  Point<D> half(0);
  for (const Vec<D, T>& point : cloud.given)
    half = max_each(half, abs_each((Point<D>(point) - Point<D>(box.center)) * axes));
  box.half_extents = Vec<D, T>(half);
}

/// `contains` has its own rounding, so the shape is widened until that query agrees.
template <AnyShape S, class T = ScalarOf<S>>
void widen(S& shape, std::span<const VecOf<S>> points, double size) {
  T step = greater(static_cast<T>(epsilon<T> * size / 4), std::numeric_limits<T>::min());
  for (const VecOf<S>& point : points) {
    while (std::isfinite(step) && !choque::contains(shape, point)) {
      if constexpr (requires { shape.radius; }) {
        shape.radius += step;
      } else {
        shape.half_extents += step;
      }
      step *= 2;
    }
  }
}

}  // namespace

template <class S, int D, class T>
Result<S> Fit<S, D, T>::around(const PointsArg<D, T>& points) {
  const std::span<const Vec<D, T>> given = points.span();
  if (auto ok = check_count("points", given.size(), limits::max_elements, "max_elements"); !ok)
    return ok.error();
  if (auto ok = check_points(points, "point"); !ok) return ok.error();
  if (given.empty())
    return Error{ErrorCode::TooFew, "too few points: a fit needs at least 1 and has 0"};
  Aabb<D, T> box = empty_box<D, T>();
  for (const Vec<D, T>& point : given) box = merged(box, {point, point});

  if constexpr (std::same_as<S, Aabb<D, T>>) {
    return box;
  } else {
    S shape;
    fit(UnitCloud<D, T>(given, box), shape);
    widen(shape, given, max_abs(box.size()));
    if (Result<void> ok = validate(shape); !ok) return about("once fitted,", ok.error());
    return shape;
  }
}

#define CHOQUE_FITS(D, T)                  \
  template struct Fit<Aabb<D, T>, D, T>;   \
  template struct Fit<Sphere<D, T>, D, T>; \
  template struct Fit<Box<D, T>, D, T>;    \
  template struct Fit<Capsule<D, T>, D, T>;
CHOQUE_FOR_EACH_SPACE(CHOQUE_FITS)

}  // namespace choque::detail
