#include "shapes/outline/decompose.hpp"

#include <algorithm>
#include <tuple>

#include "math/exact.hpp"
#include "shapes/outline/triangulate.hpp"

namespace choque::detail {
namespace {

/// One side of an edge, linked counter-clockwise around its piece.
struct HalfEdge {
  std::uint32_t from;
  std::uint32_t previous;
  std::uint32_t next;
  bool alive = true;
};

class Partition {
 public:
  Partition(const Boundary& boundary, const std::vector<CornerTriple>& triangles)
      : boundary_(boundary) {
    for (const CornerTriple& triangle : triangles) {
      const auto base = static_cast<std::uint32_t>(edges_.size());
      for (std::uint32_t i = 0; i < 3; ++i)
        edges_.push_back({triangle[i], base + (i + 2) % 3, base + (i + 1) % 3});
    }
  }

  /// Long diagonals go first, which leaves rounder pieces.
  void remove_needless_diagonals() {
    for (const auto& [negative_length, a, b] : diagonals_longest_first()) {
      if (!joins_convexly(a, b) || !joins_convexly(b, a)) continue;
      link(edges_[a].previous, edges_[b].next);
      link(edges_[b].previous, edges_[a].next);
      edges_[a].alive = edges_[b].alive = false;
    }
  }

  std::vector<Ring> take_pieces() {
    std::vector<Ring> pieces;
    for (std::uint32_t first = 0; first < edges_.size(); ++first) {
      Ring piece;
      for (std::uint32_t edge = first; edges_[edge].alive; edge = edges_[edge].next) {
        edges_[edge].alive = false;
        if (side_of_line(start(edges_[edge].previous), start(edge), end(edge)) > 0)
          piece.push_back(start(edge));
      }
      if (!piece.empty()) pieces.push_back(std::move(piece));
    }
    return pieces;
  }

 private:
  using Diagonal = std::tuple<double, std::uint32_t, std::uint32_t>;

  [[nodiscard]] const Point<2>& start(std::uint32_t edge) const {
    return boundary_.corners[edges_[edge].from].at;
  }
  [[nodiscard]] const Point<2>& end(std::uint32_t edge) const { return start(edges_[edge].next); }

  [[nodiscard]] std::vector<Diagonal> diagonals_longest_first() const {
    std::vector<std::array<std::uint32_t, 3>> by_ends;
    for (std::uint32_t edge = 0; edge < edges_.size(); ++edge) {
      const auto [low, high] = std::minmax(edges_[edge].from, edges_[edges_[edge].next].from);
      by_ends.push_back({low, high, edge});
    }
    std::ranges::sort(by_ends);
    std::vector<Diagonal> diagonals;
    for (std::size_t i = 1; i < by_ends.size(); ++i) {
      const auto [low, high, edge] = by_ends[i];
      if (by_ends[i - 1][0] != low || by_ends[i - 1][1] != high) continue;
      diagonals.emplace_back(-length_squared(end(edge) - start(edge)), by_ends[i - 1][2], edge);
    }
    std::ranges::sort(diagonals);
    return diagonals;
  }

  /// Whether the corner at which `edge` starts stays convex once it and its `twin` are gone.
  [[nodiscard]] bool joins_convexly(std::uint32_t edge, std::uint32_t twin) const {
    const Point<2>& before = start(edges_[edge].previous);
    const Point<2>& after = end(edges_[twin].next);
    const int turn = side_of_line(before, start(edge), after);
    return turn > 0 ||
           (turn == 0 && comes_before(before, start(edge)) == comes_before(start(edge), after));
  }

  void link(std::uint32_t first, std::uint32_t second) {
    edges_[first].next = second;
    edges_[second].previous = first;
  }

  const Boundary& boundary_;
  std::vector<HalfEdge> edges_;
};

}  // namespace

Result<std::vector<Ring>> decompose(std::span<const Ring> rings) {
  const Result<Boundary> boundary = Boundary::of(rings);
  if (!boundary) return boundary.error();
  const Result<std::vector<CornerTriple>> triangles = triangulate(*boundary);
  if (!triangles) return triangles.error();
  Partition partition(*boundary, *triangles);
  partition.remove_needless_diagonals();
  return partition.take_pieces();
}

}  // namespace choque::detail
