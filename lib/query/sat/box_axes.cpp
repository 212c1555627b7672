#include "query/sat/box_axes.hpp"

#include "math/inlining.hpp"

namespace choque::detail {

CHOQUE_FLATTEN Outcome try_axes(const BoxCore<3>& a, const TriangleCore<3>& b, double margin,
                                PairContact<3>& out) {
  BoxAxes<TriangleCore<3>> axes(a, b);
  if (!axes.well_conditioned()) return Outcome::Undecided;

  // Depths are compared by their signed squares, which need no root.
  std::array<double, 13> squares;
  std::array<double, 13> preferences;
  double least = infinity;
  const double too_short = epsilon<double> * epsilon<double> * b.reach * b.reach;
  const auto measure = [&](int index, const Point<3>& axis, double forwards, double backwards) {
    const auto place = static_cast<std::size_t>(index);
    const double depth = lesser(forwards, backwards);
    const double squared = length_squared(axis);
    squares[place] = index < axes.face_count || squared > too_short
                         ? depth * std::abs(depth) / squared
                         : infinity;
    preferences[place] = backwards - forwards;
    least = lesser(least, squares[place]);
  };
  const double limit = noise(a, b);
  const auto is_beyond = [&] { return !(least >= -(margin + limit) * (margin + limit)); };
  axes.faces(measure);
  if (is_beyond()) return Outcome::Beyond;
  axes.edges(measure);
  if (is_beyond()) return Outcome::Beyond;
  if (least < -limit * limit) return Outcome::Apart;

  unsigned winners = 1U << 12U;
  for (std::size_t i = 0; i < 12; ++i) winners |= (squares[i] <= least ? 1U : 0U) << i;
  const int index = std::countr_zero(winners);
  out = contact_on_axis(
      a, b, axes, index,
      axis_of(a, axes, index) * std::copysign(1.0, preferences[static_cast<std::size_t>(index)]));
  out.push.depth = std::sqrt(greater(least, 0.0));
  return Outcome::Found;
}

}  // namespace choque::detail
