#pragma once

#include <optional>

#include "query/closest/closest_features.hpp"
#include "query/closest/taper_features.hpp"
#include "query/epa/epa.hpp"
#include "query/gjk/gjk.hpp"
#include "query/sat/box_axes.hpp"
#include "query/sat/polygons.hpp"

/// Two convex pieces. A fast path answers if their forms have one. Otherwise GJK gives the distance
/// while the polytopes are apart, and SAT the depth once they meet, or EPA if one is curved.
namespace choque::detail {

template <class A, class B>
concept HasClosestFeatures =
    requires(const A& a, const B& b, Witness<A::dimension>& out) { closest_features(a, b, out); };

template <class A, class B>
concept HasFastAxes =
    requires(const A& a, const B& b, PairContact<A::dimension>& out) { try_axes(a, b, 0.0, out); };

/// A depth for pieces that overlap. One that is lost in rounding is 0.
inline double settled(double depth, double noise) { return depth > noise ? depth : 0; }

/// A depth for pieces that do not, which stays negative in any scalar.
inline double as_gap(double depth) {
  return lesser(depth, -double{std::numeric_limits<float>::min()});
}

/// The second table of pairs, keyed on forms. Its entries are the overloads of `closest_features`
/// and `try_axes`, and each serves both orders.
template <AnyCore A, AnyCore B, int D = A::dimension>
inline Outcome try_fast_path(const A& a, const B& b, double margin, PairContact<D>& out) {
  if constexpr (HasClosestFeatures<A, B>) {
    Witness<D> witness;
    if (!closest_features(a, b, witness)) return Outcome::Undecided;
    const double depth = a.radius + b.radius - witness.gap;
    const double limit = noise(a, b);
    if (!(depth >= -margin - limit)) return Outcome::Beyond;
    out = {{witness.normal, depth >= -limit ? settled(depth, limit) : as_gap(depth)},
           witness.of_a,
           witness.of_b};
    if constexpr (std::same_as<B, TaperCore>)
      out.middle = witness.on_a + witness.normal * (a.radius - depth / 2);
    return Outcome::Found;
  } else if constexpr (HasFastAxes<A, B> && !HasClosestFeatures<B, A>) {
    if (a.radius + b.radius != 0) return Outcome::Undecided;
    const Outcome outcome = try_axes(a, b, margin, out);
    if (outcome == Outcome::Found) out.push.depth = settled(out.push.depth, noise(a, b));
    return outcome;
  } else if constexpr (HasClosestFeatures<B, A> || HasFastAxes<B, A>) {
    const Outcome outcome = try_fast_path(b, a, margin, out);
    if (outcome == Outcome::Found) out = out.reversed();
    return outcome;
  } else {
    return Outcome::Undecided;
  }
}

/// The pair function without its fast paths. If one of those found the pieces `apart`, that holds.
template <int D>
bool general_contact(const Core<D>& a, const Core<D>& b, double margin, bool apart,
                     PairContact<D>& out);

/// The pair function: whether two pieces are within `margin`, and if so their signed depth.
/// The depth is negative exactly when they do not `touch`.
template <int D>
bool contact(const Core<D>& a, const Core<D>& b, double margin, PairContact<D>& out);

/// The same where the forms are known, so that the fast path is inlined.
template <AnyCore A, AnyCore B, int D = A::dimension>
  requires(!std::same_as<A, Core<D>>)
inline bool contact(const A& a, const B& b, double margin, PairContact<D>& out) {
  const Outcome outcome = are_finite(a, b) ? try_fast_path(a, b, margin, out) : Outcome::Beyond;
  if (outcome == Outcome::Found || outcome == Outcome::Beyond) return outcome == Outcome::Found;
  return general_contact(a.erased(), b.erased(), margin, outcome == Outcome::Apart, out);
}

/// Whether they overlap, which can leave earlier than `contact`.
template <int D>
bool touch(const Core<D>& a, const Core<D>& b);

/// The shortest push, or the gap as a negative one, for finite cores.
template <int D>
inline Push<D> signed_push(const Core<D>& a, const Core<D>& b) {
  PairContact<D> found{{unit_axis<D>(0), -infinity}, {}, {}};
  contact(a, b, infinity, found);
  return found.push;
}

/// GJK only nears the closest point of a curved piece. If that lies over a flat face of the other,
/// this puts the exact normal and points in its place.
template <int D>
void settle_on_face(const Core<D>& a, const Core<D>& b, Proximity<D>& near);

/// The closest points of two whole pieces.
template <int D>
struct Closest {
  double distance;
  Point<D> on_a;
  Point<D> on_b;
};

/// For finite cores. If the caller has its own verdict on whether they overlap, that one holds.
template <int D>
Closest<D> closest(const Core<D>& a, const Core<D>& b, std::optional<bool> verdict = std::nullopt);

/// Forms that are this many slacks apart have closest points, whatever rounding has done.
inline constexpr double clear_of_rounding = 8;

/// The points of two polytopes that are last to touch as `push` parts them. They are found with the
/// polytopes `clearance` farther apart than that.
template <int D>
std::array<Point<D>, 2> last_to_touch(const Core<D>& a, const Core<D>& b, const Push<D>& push,
                                      double clearance);

}  // namespace choque::detail
