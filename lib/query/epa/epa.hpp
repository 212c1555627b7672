#pragma once

#include "piece/push.hpp"

/// The penetration depth of two cores of which one is curved, by the expanding polytope algorithm
/// (EPA). See van den Bergen, "Proximity Queries and Penetration Depth Computation on 3D Game
/// Objects".
///
/// Every direction tried gives an upper bound, measured by real projection, so the push always
/// separates. The polytope's nearest face gives a lower bound. The caps, the sides and the other's
/// faces are tried first, so a shape that rests on one of those gets its exact normal.
namespace choque::detail {

/// For cores whose forms meet.
PairContact<2> least_curved_push(const Core<2>& a, const Core<2>& b);
PairContact<3> least_curved_push(const Core<3>& a, const Core<3>& b);

/// The same as a fast path, for cores with no radius that may be apart.
Outcome try_curved_push(const Core<3>& a, const Core<3>& b, double margin, PairContact<3>& out);

/// A user's support function is left out. It is convex only to the rounding of its own scalar, so
/// GJK alone must decide its overlaps.
template <class Form>
  requires(!std::same_as<Form, SimplexForm<3, 1>> && !std::same_as<Form, CustomForm<3>>)
inline Outcome try_axes(const TaperCore& a, const BasicCore<3, Form>& b, double margin,
                        PairContact<3>& out) {
  return try_curved_push(a.erased(), b.erased(), margin, out);
}

}  // namespace choque::detail
