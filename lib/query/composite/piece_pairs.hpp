#pragma once

#include <cstdint>

#include "piece/tolerance.hpp"
#include "source/source.hpp"

namespace choque::detail {

/// One piece of each of two shapes.
template <int D>
struct PiecePair {
  PieceId part_a;
  PieceId part_b;
  Core<D> a;
  Core<D> b;
};

/// False if one axis shows them to be farther apart than `limit`. Boxes fit small pieces so loosely
/// that this rules out most of the pairs that two trees leave.
template <std::floating_point T, int D>
CHOQUE_FLATTEN inline bool may_be_within(const Core<D>& a, const Core<D>& b, double limit) {
  const Point<D> axis = b.position - a.position;
  const double gap = -a.support_height(axis) - b.support_height(-axis);
  const double needed = limit + a.radius + b.radius + Rounding::of<T>(Point<D>(0)).slack(a, b);
  return !(gap > 0 && gap * gap > needed * needed * length_squared(axis));
}

/// Whether one piece is thin enough to lie in a seam of the other shape. It could then be deep in
/// that shape, and yet only touch each of its pieces.
template <int D, class T>
inline bool fits_in_seam(const Source<D, T>& a, const Source<D, T>& b, const PiecePair<D>& pair,
                         double half_width) {
  return (b.size() > 1 && is_thinner_than(pair.a, half_width)) ||
         (a.size() > 1 && is_thinner_than(pair.b, half_width));
}

/// A point to work from: on the convex shape if there is one, since that is where the pair meets.
template <int D, class T>
inline Point<D> origin_for(ShapeRef<D, T> a, ShapeRef<D, T> b) {
  return anchor_of(!is_one_piece(a) && is_one_piece(b) ? b : a);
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

  /// Both have one origin.
  TwoShapes(const Source<D, T>& first, const Source<D, T>& second)
      : origin(first.origin()), a(first), b(second), rounding(Rounding::of<T>(origin)) {}

  [[nodiscard]] bool finite() const { return noise(a.enclosure(), b.enclosure()) < infinity; }

  [[nodiscard]] std::array<Point<D>, 2> centres() const {
    return {centre_of(a.enclosure()), centre_of(b.enclosure())};
  }

  [[nodiscard]] PiecePair<D> pair(PieceId part_a, PieceId part_b) const {
    return {part_a, part_b, a.is_composite() ? a[part_a] : a.enclosure(),
            b.is_composite() ? b[part_b] : b.enclosure()};
  }

  [[nodiscard]] TwoShapes with_b_moved(const Point<D>& offset) const {
    TwoShapes shapes = *this;
    shapes.b.move(offset);
    return shapes;
  }

  [[nodiscard]] bool is_in_focus(PieceId part_a, PieceId part_b) const {
    return a.is_in_focus(part_a) && b.is_in_focus(part_b);
  }

  [[nodiscard]] double slack(const PiecePair<D>& pair) const {
    return rounding.slack(pair.a, pair.b);
  }

  /// About the most that any pair of pieces in touch has.
  [[nodiscard]] double widest_slack() const { return rounding.slack(a.enclosure(), b.enclosure()); }

  [[nodiscard]] bool is_thin(const PiecePair<D>& pair, double slack) const {
    return fits_in_seam(a, b, pair, least_thickness * slack);
  }

  /// False if the centre of one piece is behind the other, and that is a one-sided triangle.
  [[nodiscard]] bool face_each_other(const PiecePair<D>& pair) const {
    const auto faces = [&](const Core<D>& triangle, const Core<D>& other) {
      return glm::dot(centre_of(other) - triangle.position, triangle.face_normal(0)) >=
             -slack(pair);
    };
    return (!a.is_one_sided(pair.part_a) || faces(pair.a, pair.b)) &&
           (!b.is_one_sided(pair.part_b) || faces(pair.b, pair.a));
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
    const Source<D, T>& outer = a_outside ? a : b;
    const Source<D, T>& inner = a_outside ? b : a;
    R latest = initial;
    search(outer, inner.enclosure(), a_outside, [&](PieceId i) {
      const Core<D> first = outer[i];
      search(inner, first, !a_outside, [&](PieceId j) {
        return latest = visit(a_outside ? PiecePair<D>{i, j, first, inner[j]}
                                        : PiecePair<D>{j, i, inner[j], first});
      });
      return latest;
    });
  }

  /// Visits the pairs of pieces that may be within `limit`, roughly nearest first. `visit` returns
  /// the new limit; a negative one stops.
  void for_each_within(double limit, const std::invocable<PiecePair<D>> auto& visit) const {
    if (!finite()) return;
    if (a.is_composite() && b.is_composite()) {
      a.pairs_with(b, limit, [&](PieceId i, PieceId j) {
        const PiecePair<D> both = pair(i, j);
        return may_be_within<T>(both.a, both.b, limit) ? limit = visit(both) : limit;
      });
    } else if (a.is_composite()) {
      a.nearest(b.enclosure(), limit, [&](PieceId i) { return visit(pair(i, 0)); });
    } else {
      b.nearest(a.enclosure(), limit, [&](PieceId j) { return visit(pair(0, j)); });
    }
  }

  /// Visits every pair of pieces that may be within `margin`, until `visit` returns false.
  void for_each_near(double margin, const std::invocable<PiecePair<D>> auto& visit) const {
    if (a.is_composite() && b.is_composite()) {
      for_each_within(margin, [&](const PiecePair<D>& both) { return visit(both) ? margin : -1; });
    } else if (a.is_composite()) {
      a.near(b.enclosure(), margin, [&](PieceId i) { return visit(pair(i, 0)); });
    } else {
      b.near(a.enclosure(), margin, [&](PieceId j) { return visit(pair(0, j)); });
    }
  }

  Point<D> origin;
  Source<D, T> a;
  Source<D, T> b;
  Rounding rounding;
};

}  // namespace choque::detail
