#pragma once

#include <optional>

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
  std::uint32_t part_a;
  std::uint32_t part_b;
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

}  // namespace choque::detail
