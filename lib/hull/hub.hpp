#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "math/geometry.hpp"

namespace choque::detail {

/// A vertex with too many neighbours to try them all, such as the tip of a fine cone.
///
/// A plane across its edges cuts a convex polygon from them. The edge that climbs most steeply ends
/// in that polygon's support, which a binary search finds.
class Hub {
 public:
  static constexpr std::size_t least_degree = 24;

  /// Every edge from the vertex leads along `inwards`. Gives nothing if one is almost across it.
  static std::optional<Hub> create(std::uint32_t vertex, std::span<const std::uint32_t> neighbours,
                                   std::span<const Point<3>> points, const Point<3>& inwards);

  [[nodiscard]] std::uint32_t vertex() const { return vertex_; }

  /// A few neighbours, of which one is higher along `direction` if any neighbour is.
  [[nodiscard]] std::span<const std::uint32_t> steepest(const Point<3>& direction) const;

 private:
  std::uint32_t vertex_ = 0;
  Point<3> u_{0};
  Point<3> v_{0};
  std::vector<double> side_angles_;  ///< Of the polygon's normals, ascending.
  std::vector<std::uint32_t>
      ring_;  ///< Side `i` joins entries `i + 1` and `i + 2`; the ends wrap round.
};

}  // namespace choque::detail
