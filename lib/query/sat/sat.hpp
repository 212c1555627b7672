#pragma once

#include "choque/query/axis_source.hpp"
#include "piece/push.hpp"

/// The separating axis test as a textbook has it: gather axes, project, compare, keep the least.
///
/// An axis always has its overlap measured by real projection. So an axis that rounding has bent,
/// as the cross product of nearly parallel edges is, may lose but can never show a false gap.
namespace choque::detail {

template <class P>
concept OffersAxes = requires(const P& polytope) {
  polytope.face_normal(polytope.face_count());
  polytope.edge(polytope.edge_count());
};

/// Calls `visit(source, i, j, axis)` until it returns false. An axis is not unit, and may be zero.
// [axes]
template <OffersAxes P, class Visit>
inline void for_each_axis(const P& a, const P& b, const Visit& visit) {
  for (std::uint32_t i = 0; i < a.face_count(); ++i) {
    if (!visit(AxisSource::FaceOfA, i, 0U, a.face_normal(i))) return;
  }
  for (std::uint32_t j = 0; j < b.face_count(); ++j) {
    if (!visit(AxisSource::FaceOfB, 0U, j, b.face_normal(j))) return;
  }
  if constexpr (P::dimension == 3) {
    for (std::uint32_t i = 0; i < a.edge_count(); ++i) {
      for (std::uint32_t j = 0; j < b.edge_count(); ++j) {
        if (!visit(AxisSource::EdgeByEdge, i, j, common_normal(a.edge(i), b.edge(j)))) return;
      }
    }
  }
}
// [axes]

/// The shortest push on those axes, or the first gap. Its time is cubic in the size of a hull, so
/// the library runs it on small polytopes, and the tests hold every fast path against it.
template <int D>
Push<D> separating_axis_test(const Core<D>& a, const Core<D>& b);

/// The shortest push for two finite cores whose polytopes meet at `shared`.
template <int D>
PairContact<D> least_push(const Core<D>& a, const Core<D>& b, const Point<D>& shared);

}  // namespace choque::detail
