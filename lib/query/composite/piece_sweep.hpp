#pragma once

#include <optional>

#include "choque/query/cast.hpp"
#include "query/composite/piece_pairs.hpp"
#include "query/sweep/impact.hpp"

/// Sweeps where a shape has many pieces.
///
/// A shape that starts clear meets the real surface first, so only its normal may need mending. One
/// that starts sunk also meets the seams beneath the surface, and must pass those.
namespace choque::detail {

template <int D>
struct PieceImpact {
  Impact<D> impact;  ///< As if the two pieces were all that there is.
  Point<D> normal;   ///< Of the real surface.
  PieceId part_a;
  PieceId part_b;
};

template <int D, class T>
  requires Space<D, T>
struct PieceSweeps {
  /// For finite shapes, as a moves.
  static std::optional<PieceImpact<D>> first(const TwoShapes<D, T>& shapes, const Point<D>& motion);

  /// The same for shapes that are known to start apart or touching.
  static std::optional<PieceImpact<D>> from_clear(const TwoShapes<D, T>& shapes,
                                                  const Point<D>& motion);
};

/// The public form of an impact.
template <int D, class T>
std::optional<SweepHit<D, T>> sweep_pieces(const TwoShapes<D, T>& shapes, const Point<D>& motion) {
  const auto first = shapes.finite() ? PieceSweeps<D, T>::first(shapes, motion) : std::nullopt;
  if (!first) return std::nullopt;
  const Point<D> point = point_of_impact(shapes.a[first->part_a], shapes.b[first->part_b],
                                         Sweep<D>{motion, 1, shapes.rounding}, first->impact);
  return {{static_cast<T>(first->impact.t), Vec<D, T>(point + shapes.origin),
           Vec<D, T>(first->normal), shapes.a.part(first->part_a), shapes.b.part(first->part_b)}};
}

}  // namespace choque::detail
