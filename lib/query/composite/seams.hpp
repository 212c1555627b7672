#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "query/composite/piece_pairs.hpp"
#include "query/sat/push.hpp"

/// A piece's shortest push may lead through a seam, into the piece next to it. Such a push is
/// hidden, and is replaced by one along a normal of the real surface.
///
/// Seams are found from geometry, not from indices, so they need no shared vertices.
namespace choque::detail {

template <int D>
struct PieceContact {
  Push<D> push;
  std::uint32_t part_a;
  std::uint32_t part_b;
  bool hidden = false;
  std::optional<Push<D>> own{};  ///< If hidden, the shortest push along an open face of the pair.
};

template <int D>
using PieceContacts = std::vector<PieceContact<D>>;

template <int D, class T>
  requires Space<D, T>
struct Seams {
  /// Another piece that has `point` on its surface, and from there reaches out along `normal`.
  static std::optional<std::uint32_t> covering(const Pieces<D, T>& pieces, std::uint32_t part,
                                               const Point<D>& point, const Point<D>& normal,
                                               double slack);

  static bool hide(const TwoShapes<D, T>& shapes, const PiecePair<D>& pair, const Push<D>& push);

  /// Fills `contacts`, in order of parts, for each pair of pieces within `margin` of touching.
  static void all_contacts(const TwoShapes<D, T>& shapes, double margin,
                           PieceContacts<D>& contacts);

  /// The deepest of those. `scratch` is used only if that is at first a hidden one.
  static std::optional<PieceContact<D>> deepest_contact(const TwoShapes<D, T>& shapes,
                                                        double margin, PieceContacts<D>& scratch);
};

}  // namespace choque::detail
