#include "query/sat/box_axes.hpp"

#include "math/inlining.hpp"
#include "math/instantiate.hpp"

namespace choque::detail {
namespace {

template <int D, AnyCore Other>
Outcome least_overlap(const BoxCore<D>& a, const Other& b, double margin, PairContact<D>& out) {
  BoxAxes<Other> axes(a, b);
  if (!axes.well_conditioned()) return Outcome::Undecided;

  constexpr std::size_t count = BoxAxes<Other>::face_count + (D == 3 ? 9 : 0);
  // Depths are compared by their signed squares, which need no root.
  std::array<double, count> squares;
  std::array<double, count> preferences;
  double least = infinity;
  const double too_short = axes.least_squared_axis();
  const auto measure = [&](int index, const Point<D>& axis, double forwards, double backwards) {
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

  unsigned winners = 1U << (count - 1);
  for (std::size_t i = 0; i < count; ++i) winners |= (squares[i] <= least ? 1U : 0U) << i;
  const int index = std::countr_zero(winners);
  out = contact_on_axis(
      a, b, axes, index,
      axis_of(a, axes, index) * std::copysign(1.0, preferences[static_cast<std::size_t>(index)]));
  out.push.depth = std::sqrt(greater(least, 0.0));
  return Outcome::Found;
}

}  // namespace

CHOQUE_FLATTEN Outcome try_axes(const BoxCore<3>& a, const TriangleCore<3>& b, double margin,
                                PairContact<3>& out) {
  return least_overlap(a, b, margin, out);
}

template <int D>
CHOQUE_FLATTEN Outcome try_axes(const BoxCore<D>& a, const BoxCore<D>& b, double margin,
                                PairContact<D>& out) {
  return least_overlap(a, b, margin, out);
}

#define CHOQUE_BOX_AXES(D) \
  template Outcome try_axes(const BoxCore<D>&, const BoxCore<D>&, double, PairContact<D>&);
CHOQUE_FOR_EACH_DIMENSION(CHOQUE_BOX_AXES)

}  // namespace choque::detail
