#include "query/closest/taper_features.hpp"
#include "math/inlining.hpp"

namespace choque::detail {
namespace {

/// The way out of the trapezoid, as its parts away from the axis and along it, and how far out a
/// point is.
struct Outward {
  Point<2> normal;
  double height;
};

Outward from_profile(const TaperForm& form, const Point<2>& point) {
  const std::size_t rim = point.y > 0 ? 1 : 0;
  const Outward cap{{0, rim == 1 ? 1 : -1}, std::abs(point.y) - form.half_height};
  if (cap.height > 0 && point.x <= form.radii[rim]) return cap;
  const Point<2> slope = form.side_slope();
  const Point<2> upwards(-slope.y, slope.x);
  const Point<2> from_bottom = point - Point<2>(form.radii[0], -form.half_height);
  const Point<2> from_top = point - Point<2>(form.radii[1], form.half_height);
  const Outward side{slope, glm::dot(from_bottom, slope)};
  if (cap.height <= 0 && side.height <= 0) return cap.height > side.height ? cap : side;
  const bool below = glm::dot(from_bottom, upwards) < 0;
  if (!below && glm::dot(from_top, upwards) <= 0) return side;
  const Point<2> from_rim = below ? from_bottom : from_top;
  const Point<2> normal = unit_or(from_rim);
  return {normal, glm::dot(normal, from_rim)};
}

void measure_from(const Point<3>& point, const TaperCore& taper, Witness<3>& out) {
  const Point<3> offset = point - taper.position;
  const Point<2> flat = taper.form.to_plane(offset);
  const Point<2> bearing = unit_or(flat);
  const auto [normal, height] =
      from_profile(taper.form, {glm::dot(flat, bearing), glm::dot(offset, taper.form.axis)});
  out.on_a = point;
  out.normal = taper.form.from_plane(bearing * -normal.x) - taper.form.axis * normal.y;
  out.gap = height;
  out.of_a = Feature::vertex(0);
  out.of_b = {};
}

}  // namespace

CHOQUE_FLATTEN bool closest_features(const PointCore<3>& a, const TaperCore& b, Witness<3>& out) {
  measure_from(a.position, b, out);
  return true;
}

CHOQUE_FLATTEN bool closest_features(const SegmentCore<3>& a, const TaperCore& b, Witness<3>& out) {
  const Point<3>& along = a.form.corners[1];
  const double least_gap = well_conditioned * (a.reach + b.reach);
  const double level = clear_of(formula_error<double>) * (a.reach + b.reach);
  const auto slope_at = [&](double share) {
    measure_from(a.position + along * share, b, out);
    out.of_a = feature_at(share, 0, 1);
    return -glm::dot(out.normal, along);
  };
  std::array shares{0.0, 1.0};
  std::array slopes{slope_at(0), 0.0};
  if (slopes[0] >= -level) return out.gap > least_gap;
  slopes[1] = slope_at(1);
  if (slopes[1] <= level) return out.gap > least_gap;
  // False position. An end that stays twice in a row is given less weight, as
  // Anderson and Bjorck do.
  std::size_t last_moved = 2;
  for (int step = 0; step < 24; ++step) {
    const double share =
        shares[0] + (shares[1] - shares[0]) * (slopes[0] / (slopes[0] - slopes[1]));
    const double slope = slope_at(share);
    if (!(out.gap > least_gap)) return false;
    if (std::abs(slope) <= level) return true;
    const std::size_t end = slope > 0 ? 1 : 0;
    const double gain = 1 - slope / slopes[end];
    if (end == last_moved) slopes[1 - end] *= greater(gain, 0.25);
    shares[end] = share;
    slopes[end] = slope;
    last_moved = end;
  }
  return false;
}

}  // namespace choque::detail
