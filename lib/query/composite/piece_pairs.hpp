#pragma once

#include <cstdint>

#include "query/tolerance.hpp"
#include "shapes/pieces.hpp"

namespace choque::detail {

/// One piece of each of two shapes.
template <int D>
struct PiecePair {
  std::uint32_t part_a;
  std::uint32_t part_b;
  Core<D> a;
  Core<D> b;
};

/// A point to work from: on the convex shape if there is one, since that is where the pair meets.
template <int D, class T>
inline Point<D> origin_for(ShapeRef<D, T> a, ShapeRef<D, T> b) {
  return anchor_of(!is_convex(a) && is_convex(b) ? b : a);
}

/// Two shapes, of which at least one may have many pieces, in one frame.
template <int D, class T>
  requires Space<D, T>
struct TwoShapes {
  TwoShapes(ShapeRef<D, T> first, ShapeRef<D, T> second)
      : origin(origin_for(first, second)),
        a(first, origin),
        b(second, origin),
        rounding(Rounding::of<T>(origin)) {}

  [[nodiscard]] bool finite() const { return noise(a.enclosure(), b.enclosure()) < infinity; }

  [[nodiscard]] PiecePair<D> pair(std::uint32_t part_a, std::uint32_t part_b) const {
    return {part_a, part_b, a[part_a], b[part_b]};
  }

  /// Runs a search of one shape's pieces against a core twice over: the shape with fewer pieces
  /// against all of the other, then the other against each piece found.
  ///
  /// `search(pieces, core, pieces_are_a, visit)` is such a search. `visit(pair)` gives what its
  /// visitor should return, and `initial` stands for that until the first pair.
  template <class R, class Search, std::invocable<PiecePair<D>> Visit>
    requires std::is_arithmetic_v<R>
  void search_pairs(R initial, const Search& search, const Visit& visit) const {
    const bool a_outside = a.size() <= b.size();
    const Pieces<D, T>& outer = a_outside ? a : b;
    const Pieces<D, T>& inner = a_outside ? b : a;
    R latest = initial;
    search(outer, inner.enclosure(), a_outside, [&](std::uint32_t i) {
      const Core<D> first = outer[i];
      search(inner, first, !a_outside, [&](std::uint32_t j) {
        return latest = visit(a_outside ? PiecePair<D>{i, j, first, inner[j]}
                                        : PiecePair<D>{j, i, inner[j], first});
      });
      return latest;
    });
  }

  /// Visits every pair of pieces that may be within `margin`, until `visit` returns false.
  void for_each_near(double margin, const std::invocable<PiecePair<D>> auto& visit) const {
    search_pairs(
        true,
        [&](const Pieces<D, T>& pieces, const Core<D>& core, bool, const auto& found) {
          pieces.near(core, margin, found);
        },
        visit);
  }

  Point<D> origin;
  Pieces<D, T> a;
  Pieces<D, T> b;
  Rounding rounding;
};

}  // namespace choque::detail
