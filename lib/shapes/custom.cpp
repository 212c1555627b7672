#include "shapes/custom.hpp"

#include "hull/polygon.hpp"
#include "hull/polyhedron.hpp"
#include "hull/wrap.hpp"
#include "math/instantiate.hpp"
#include "piece/tolerance.hpp"
#include "shapes/convex.hpp"

namespace choque {
namespace detail {
namespace {

/// A hull of this many points on a smooth shape lacks under a thousandth of its volume.
constexpr std::size_t points_to_measure = 20'000;

/// The directions from the middle of a cube to a grid on its sides. They include the axes and the
/// diagonals, where a function that divides by zero is most likely to.
template <int D>
std::vector<Point<D>> sample_directions() {
  constexpr int half = D == 2 ? 8 : 2;
  constexpr int side = 2 * half + 1;
  std::vector<Point<D>> directions;
  for (int cell = 0; cell < side * side * (D == 2 ? 1 : side); ++cell) {
    const Point<D> place(Vec<3, int>(cell % side, cell / side % side, cell / side / side) - half);
    if (max_abs(place) == half) directions.push_back(unit_or(place));
  }
  return directions;
}

/// The planes of the hull of some points. Flat points give one across each edge of their polygon.
template <int D>
std::vector<Plane<D>> planes_around(std::span<const Point<D>> points, double flatness) {
  std::vector<Plane<D>> planes;
  const Wrap<D> wrap = Wrap<D>::of(points, flatness);
  const std::vector<Point<D>>& at = wrap.corners;
  if constexpr (D == 3) {
    if (wrap.triangles.size() + 2 == at.size() && at.size() > 2) {
      const std::array<Point<3>, 4> far = Wrap<3>::simplex(at);
      for (std::size_t i = 0; i < at.size(); ++i) {
        const Point<3> edge = at[(i + 1) % at.size()] - at[i];
        const Point<3> normal = unit_or(rejection(at[i] - (far[0] + far[1] + far[2]) / 3.0, edge));
        planes.push_back({normal, glm::dot(normal, at[i])});
      }
      return planes;
    }
  }
  if (at.size() <= D) return planes;
  if (const Result<Hull<D>> hull = build_hull(at, 0)) {
    for (const auto& [normal, offset] : hull->planes)
      planes.push_back({normal, offset + glm::dot(normal, hull->center)});
  }
  return planes;
}

/// Finds a centre, and balls about it inside and around the shape.
template <int D, class T>
Result<CustomData<D>> sampled(CustomData<D> data) {
  const Result<void> ok =
      FieldChecks<D, T>("Custom").size("radius", Vec<D, T>(static_cast<T>(data.radius)));
  if (!ok) return ok.error();
  Aabb<D, double> box = empty_box<D, double>();
  for (const Point<D>& direction : sample_directions<D>()) {
    const Point<D> point = data.ask(direction);
    if (!(is_finite(point) && max_abs(point) <= limits::max_coordinate<T>)) {
      std::string along;
      for (int axis = 0; axis < D; ++axis)
        along.append(axis == 0 ? "(" : ", ").append(to_text(direction[axis], 3));
      return about("the support along " + along + ")",
                   range_error(is_finite(point), limits::max_coordinate<T>));
    }
    data.samples.push_back(point);
    box = merged(box, {point, point});
  }
  const double rounding = Rounding::weld<T>(max_abs(box.max - box.min), magnitude(box));
  const Result<Hull<D>> hull = build_hull(data.samples, 0);
  // A flat shape has no hull.
  for (const Point<D>& point : data.samples)
    data.center += point / static_cast<double>(data.samples.size());
  if (hull) {
    data.center = hull->center;
    data.inner_radius = greater(hull->inner_radius - rounding, 0.0);
  }
  data.in_float = std::same_as<T, float>;
  data.rounding = 2 * epsilon<T> * magnitude(box);
  for (Point<D>& point : data.samples) point -= data.center;
  data.outer_radius =
      glm::length(max_each(box.max - data.center, data.center - box.min)) + rounding;
  return data;
}

}  // namespace

template <int D, class T>
Result<Custom<D, T>> resized(const Custom<D, T>& custom, T factor) {
  const CustomData<D>& old = Access::data(custom);
  Result<CustomData<D>> data =
      sampled<D, T>({old.function, old.scale * factor, old.radius * std::abs(factor)});
  if (!data) return about("once scaled,", data.error());
  return with_geometry(custom, std::move(*data));
}

/// Grows a hull by the support beyond each of its faces, which is exact for a polytope. A flat form
/// has no hull, and grows its polygon by the support beyond each edge.
template <int D>
std::vector<Point<D>> points_on(const CustomCore<D>& core, double tolerance, std::size_t enough) {
  const auto support = [&](const Point<D>& unit) {
    return core.form.support(unit) + unit * core.radius;
  };
  std::vector<Point<D>> points = sample_directions<D>();
  std::ranges::transform(points, points.begin(), support);
  const double rounding = clear_of(core.form.data->rounding);
  for (std::size_t before = 0; before < points.size() && points.size() < enough;) {
    before = points.size();
    for (const auto& [normal, offset] : planes_around<D>(points, rounding)) {
      const Point<D> point = support(normal);
      if (glm::dot(point, normal) > offset + greater(tolerance, rounding)) points.push_back(point);
    }
  }
  return points;
}

template <int D, class T>
void add_moments(const Custom<D, T>& custom, const Point<D>& origin, Moments<D>& sum) {
  const CustomCore<D> core = core_of(custom, origin);
  const double least_gain = curved_accuracy * (core.reach + core.radius);
  if (const Result<Hull<D>> hull = build_hull(points_on(core, least_gain, points_to_measure), 0))
    add_moments(HullCore<D>{core.position + hull->center, 0, core.reach, {Basis<D>(1), &*hull}},
                sum);
}

#define CHOQUE_POINTS_ON(D) \
  template std::vector<Point<D>> points_on(const CustomCore<D>&, double, std::size_t);
CHOQUE_FOR_EACH_DIMENSION(CHOQUE_POINTS_ON)
#define CHOQUE_CUSTOM(D, T)                                      \
  template Result<Custom<D, T>> resized(const Custom<D, T>&, T); \
  template void add_moments(const Custom<D, T>&, const Point<D>&, Moments<D>&);
CHOQUE_FOR_EACH_SPACE(CHOQUE_CUSTOM)

}  // namespace detail

template <int D, class T>
  requires Space<D, T>
Result<Custom<D, T>> Custom<D, T>::sampled(const detail::SupportFunction& function, T radius) {
  Result<detail::CustomData<D>> data = detail::sampled<D, T>({function, 1, radius});
  if (!data) return data.error();
  return Custom(std::make_shared<const detail::CustomData<D>>(std::move(*data)));
}

template <int D, class T>
  requires Space<D, T>
T Custom<D, T>::radius() const {
  return static_cast<T>(detail::Access::data(*this).radius);
}

CHOQUE_INSTANTIATE(class Custom);

}  // namespace choque
