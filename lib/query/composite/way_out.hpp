#pragma once

#include "query/composite/piece_contacts.hpp"
#include "query/convex/pair.hpp"

/// The shortest translation that parts two whole shapes.
///
/// The free positions are not a convex set. So the search starts from several directions, follows
/// each until it is clear of every piece, and slides from there back towards no push at all. In a
/// shallow contact the starts cover every surface in touch, and the best of them is the shortest.
namespace choque::detail {

/// A way out is found to this share of the slack, so that it never decides whether pieces touch.
inline constexpr double finest_exit = 1.0 / 16;

/// Ending sooner only leaves a way out longer than it need be.
inline constexpr int max_exit_steps = 12;

/// How far b must move along `direction` to be `gap` from a. From the far side, this is Newton's
/// method on a convex function, so every step is still clear.
template <int D>
inline double exit_distance(const PiecePair<D>& pair, const Point<D>& direction, double gap,
                            double slack) {
  double distance = push_along(direction, pair.a, pair.b).depth + gap;
  for (int step = 0; step < max_exit_steps; ++step) {
    const Push<D> left = signed_push(pair.a, pair.b.moved(direction * distance));
    const double closing = glm::dot(left.normal, direction);
    if (-left.depth - gap <= finest_exit * slack || !(closing > 0)) break;
    distance += (left.depth + gap) / closing;
  }
  return distance;
}

template <int D, class T>
  requires Space<D, T>
struct WayOut {
  /// `contacts` are those of the shapes where they are, and at least one is no gap.
  static Push<D> shortest(TwoShapes<D, T> shapes, const PieceContacts<D, T>& contacts);

  /// A push that leaves the shapes touching, changed so that it leaves them `clearance` apart.
  static Point<D> with_clearance(const TwoShapes<D, T>& shapes, const Push<D>& push,
                                 double clearance);
};

}  // namespace choque::detail
