#include <numbers>

#include "fit/fits.hpp"
#include "math/instantiate.hpp"

// The axis starts along a side of the tight box or along the hull's length, and a compass search
// then tilts it for as long as the capsule shrinks.
namespace choque::detail {
namespace {

/// In radians.
constexpr double first_tilt = 0.25;
constexpr double least_tilt = 1e-4;
constexpr int most_tilts = 64;

/// Steps from the thinnest capsule along an axis to the ball. A wider one can be shorter.
constexpr int radii_to_try = 12;

template <int D>
double measure_of(double length, double radius) {
  const double disc = std::numbers::pi * radius * radius;
  return D == 2 ? disc + 2 * radius * length : disc * (length + radius * 4 / 3);
}

/// The shortest capsule of that radius on the line through `through`.
template <int D>
Rod<D> shortest(Cloud<D> points, const Point<D>& through, const Point<D>& axis, double radius) {
  double start = infinity;
  double end = -infinity;
  for (const Point<D>& point : points) {
    const double t = glm::dot(point - through, axis);
    const double aside = length_squared(point - through - axis * t);
    const double cap = std::sqrt(greater(radius * radius - aside, 0.0));
    start = lesser(start, t + cap);
    end = greater(end, t - cap);
  }
  if (start > end) start = end = (start + end) / 2;
  return {through + axis * start, through + axis * end, radius, measure_of<D>(end - start, radius)};
}

template <int D>
Rod<D> smaller(const Rod<D>& a, const Rod<D>& b) {
  return b.measure < a.measure ? b : a;
}

template <int D>
Rod<D> rod_along(const Point<D>& axis, Cloud<D> points, double widest) {
  std::vector<Point<D>> section;
  section.reserve(points.size());
  for (const Point<D>& point : points) section.push_back(point - axis * glm::dot(point, axis));
  const Ball<D> thinnest = smallest_ball<D>(section);
  Rod<D> best = shortest(points, thinnest.center, axis, thinnest.radius);
  double extra = greater(widest - thinnest.radius, 0.0);
  for (int step = 0; step < radii_to_try; ++step, extra /= 2)
    best = smaller(best, shortest(points, thinnest.center, axis, thinnest.radius + extra));
  return best;
}

template <int D>
std::vector<Point<D>> tilted(const Point<D>& axis, double angle) {
  const Point<D> u = unit_or(perpendicular(axis)) * angle;
  std::vector<Point<D>> axes{axis + u, axis - u};
  if constexpr (D == 3) {
    const Point<3> v = glm::cross(axis, u);
    for (const Point<3>& aside : {v, u + v, u - v})
      axes.insert(axes.end(), {axis + aside, axis - aside});
  }
  return axes;
}

}  // namespace

template <int D>
Rod<D> tight_rod(const Wrap<D>& hull) {
  const Ball<D> ball = smallest_ball<D>(hull.corners);
  const std::vector<Point<D>> sample = sample_of(hull);
  Point<D> axis = unit_axis<D>(0);
  double least = infinity;
  const auto try_axes = [&](const std::vector<Point<D>>& axes) {
    const double before = least;
    for (const Point<D>& other : axes) {
      const double measure = rod_along<D>(unit_or(other), sample, ball.radius).measure;
      if (measure >= least) continue;
      least = measure;
      axis = unit_or(other);
    }
    return least < before;
  };
  const Basis<D> box = box_axes_of(Wrap<D>::of(sample, 0));
  const std::array<Point<D>, D + 1> far = Wrap<D>::simplex(hull.corners);
  try_axes({far[1] - far[0], box[0], box[1], box[D - 1]});
  double tilt = first_tilt;
  for (int round = 0; round < most_tilts && tilt > least_tilt; ++round) {
    if (!try_axes(tilted(axis, tilt))) tilt /= 2;
  }
  return smaller(Rod<D>{ball.center, ball.center, ball.radius, measure_of<D>(0, ball.radius)},
                 rod_along<D>(axis, hull.corners, ball.radius));
}

#define CHOQUE_ROD(D) template Rod<D> tight_rod(const Wrap<D>&);
CHOQUE_FOR_EACH_DIMENSION(CHOQUE_ROD)

}  // namespace choque::detail
