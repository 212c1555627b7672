#pragma once

#include <tuple>

#include "choque/query/distance.hpp"
#include "query/composite/piece_pairs.hpp"
#include "query/convex/pair.hpp"

/// The distance between the nearest pieces of two shapes.
namespace choque::detail {

template <int D, class T>
Separation<D, T> undefined() {
  constexpr T nan = std::numeric_limits<T>::quiet_NaN();
  return {nan, Vec<D, T>(nan), Vec<D, T>(nan)};
}

template <int D, class T>
Separation<D, T> separation_of(const Closest<D>& found, const Point<D>& origin,
                               std::uint32_t part_a = 0, std::uint32_t part_b = 0) {
  // Shapes that are apart never get a distance that rounds to 0.
  const T distance = found.distance > 0
                         ? std::max(static_cast<T>(found.distance), std::numeric_limits<T>::min())
                         : 0;
  return {distance, Vec<D, T>(found.on_a + origin), Vec<D, T>(found.on_b + origin), part_a, part_b};
}

template <int D, class T>
Separation<D, T> between_pieces(const TwoShapes<D, T>& shapes) {
  if (!shapes.finite()) return undefined<D, T>();
  Closest<D> best{infinity, {}, {}};
  std::pair<PieceId, PieceId> parts;
  const auto limit = [&] { return best.distance > 0 ? best.distance : -1; };
  shapes.for_each_within(infinity, [&](const PiecePair<D>& pair) {
    if (!are_finite(pair.a, pair.b)) return limit();
    const Closest<D> found = closest(pair.a, pair.b);
    if (found.distance < best.distance)
      std::tie(best, parts) = std::pair(found, std::pair(pair.part_a, pair.part_b));
    return limit();
  });
  if (best.distance == infinity) return undefined<D, T>();
  return separation_of<D, T>(best, shapes.origin, shapes.a.part(parts.first),
                             shapes.b.part(parts.second));
}

}  // namespace choque::detail
