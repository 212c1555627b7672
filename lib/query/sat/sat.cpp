#include "query/sat/sat.hpp"

#include "math/instantiate.hpp"
#include "piece/features.hpp"
#include "query/epa/epa.hpp"
#include "query/sat/gauss_map.hpp"

namespace choque::detail {
namespace {

// [project]
template <int D>
Interval<double> shadow_of(const Core<D>& core, const Point<D>& axis) {
  Interval<double> shadow{infinity, -infinity};
  for (std::uint32_t i = 0; i < core.vertex_count(); ++i) {
    const double along = glm::dot(core.vertex(i), axis);
    shadow = {lesser(shadow.min, along), greater(shadow.max, along)};
  }
  return {shadow.min - core.radius, shadow.max + core.radius};
}
// [project]

/// Points, and segments in one line, span no face and no pair of edges. Any direction across them
/// parts them at once.
template <int D>
Push<D> least_across(const Core<D>& a, const Core<D>& b, Push<D> least) {
  const auto try_axis = [&](const Point<D>& axis) {
    const Push<D> push = shorter_push(axis, a.project(axis), b.project(axis));
    if (push.depth < least.depth) least = push;
  };
  for (const Core<D>* core : {&a, &b})
    for_each_edge(*core, [&](const Point<D>& edge) { try_axis(unit_or(perpendicular(edge))); });
  try_axis(unit_axis<D>(0));
  return least;
}

/// Has a value only for a hull, which has too many axes to try them all.
template <int D>
std::optional<PairContact<D>> with_pruned_axes(const Core<D>& a, const Core<D>& b,
                                               const Point<D>& shared) {
  return a.visit([&](const auto& core) -> std::optional<PairContact<D>> {
    if constexpr (requires { search_gauss_map(core, b, shared); })
      return search_gauss_map(core, b, shared);
    return std::nullopt;
  });
}

}  // namespace

// [sat]
template <int D>
Push<D> separating_axis_test(const Core<D>& a, const Core<D>& b) {
  Push<D> least{unit_axis<D>(0), infinity};
  for_each_axis(a, b, [&](AxisSource, std::uint32_t, std::uint32_t, const Point<D>& direction) {
    if (direction == Point<D>(0)) return true;
    const Point<D> axis = unit_or(direction);
    const Push<D> push = shorter_push(axis, shadow_of(a, axis), shadow_of(b, axis));
    if (push.depth < least.depth) least = push;
    return least.depth >= 0;  // one gap is enough
  });
  return least;
}
// [sat]

template <int D>
PairContact<D> least_push(const Core<D>& a, const Core<D>& b, const Point<D>& shared) {
  if (a.is_curved() || b.is_curved()) return least_curved_push(a, b);
  if (const auto found = with_pruned_axes(a, b, shared)) return *found;
  if (const auto found = with_pruned_axes(b, a, shared)) return found->reversed();
  const Push<D> least = separating_axis_test(a, b);
  const bool both_simplices = a.is_simplex() && b.is_simplex();
  return {both_simplices ? least_across(a, b, least) : least, {}, {}};
}

#define CHOQUE_SAT(D)                                                    \
  template Push<D> separating_axis_test(const Core<D>&, const Core<D>&); \
  template PairContact<D> least_push(const Core<D>&, const Core<D>&, const Point<D>&);
CHOQUE_FOR_EACH_DIMENSION(CHOQUE_SAT)

}  // namespace choque::detail
