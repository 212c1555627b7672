#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "piece/minkowski.hpp"

namespace choque::detail {

/// The polytope that EPA grows inside the Minkowski difference. It never allocates.
class ExpandingPolytope {
 public:
  /// From four corners that are not in one plane. Heights below `noise` count as none.
  ExpandingPolytope(const std::array<MinkowskiPoint<3>, 4>& first, double noise) : noise_(noise) {
    std::ranges::copy(first, corners_.begin());
    const auto edge = [&](std::size_t i) { return first[i].at - first[0].at; };
    if (glm::dot(glm::cross(edge(1), edge(2)), edge(3)) > 0) std::swap(corners_[1], corners_[2]);
    put_face(0, {0, 1, 2}, {1, 2, 3});
    put_face(1, {1, 0, 3}, {0, 3, 2});
    put_face(2, {2, 1, 3}, {0, 1, 3});
    put_face(3, {0, 2, 3}, {0, 2, 1});
  }

  /// The face that the origin is least far behind, or farthest in front of.
  [[nodiscard]] std::size_t nearest_face() const {
    std::size_t nearest = 0;
    double least = offsets_[0];
    for (std::size_t face = 1; face < face_count_; ++face) {
      nearest += (face - nearest) * static_cast<std::size_t>(offsets_[face] < least);
      least = lesser(least, offsets_[face]);
    }
    return nearest;
  }
  [[nodiscard]] std::size_t face_count() const { return face_count_; }
  [[nodiscard]] const Point<3>& normal(std::size_t face) const { return faces_[face].normal; }
  [[nodiscard]] double offset(std::size_t face) const { return offsets_[face]; }

  /// Replaces the faces that see `corner`, of which `face` is one, by a cone to it. If there is no
  /// room, or rounding has spoilt their outline, it returns false and is not to be grown again.
  bool expand(std::size_t face, const MinkowskiPoint<3>& corner) {
    if (corner_count_ == max_corners) return false;
    const auto tip = static_cast<Index>(corner_count_++);
    corners_[tip] = corner;
    Horizon horizon;
    uncover(static_cast<Index>(face), 0, 3, tip, horizon);
    const std::size_t count = horizon.edge_count;
    if (count != horizon.freed_count + 2) return false;
    for (std::size_t i = 0; i < count; ++i) {
      if (horizon.edges[i].to != horizon.edges[i + 1 == count ? 0 : i + 1].from) return false;
    }
    horizon.freed[count - 2] = static_cast<Index>(face_count_++);
    horizon.freed[count - 1] = static_cast<Index>(face_count_++);
    for (std::size_t i = 0; i < count; ++i) {
      const auto [from, to, outer] = horizon.edges[i];
      put_face(horizon.freed[i], {from, to, tip},
               {outer, horizon.freed[i + 1 == count ? 0 : i + 1],
                horizon.freed[(i == 0 ? count : i) - 1]});
      faces_[outer].across[edge_from(outer, to)] = horizon.freed[i];
    }
    return true;
  }

  /// The point of b that gives the foot of the origin on the nearest plane,
  /// whose offset is `least`.
  [[nodiscard]] std::optional<Point<3>> nearest_on_b(double least, const Point<3>& foot) const {
    // Several faces may lie in that plane.
    for (std::size_t face = 0; face < face_count_; ++face) {
      if (offsets_[face] > least + clear_of(noise_)) continue;
      const auto corner = [&](std::size_t i) -> const MinkowskiPoint<3>& {
        return corners_[faces_[face].corners[i % 3]];
      };
      const auto area = [&](std::size_t i) {
        return glm::dot(glm::cross(corner(i + 1).at - foot, corner(i + 2).at - foot),
                        faces_[face].normal);
      };
      const Point<3> shares = Point<3>(area(0), area(1), area(2)) / (area(0) + area(1) + area(2));
      if (sum_abs(shares) <= 1 + on_face &&
          max_abs(faces_[face].normal * least - foot) <= same_direction * std::abs(least) + noise_)
        return corner(0).on_b * shares.x + corner(1).on_b * shares.y + corner(2).on_b * shares.z;
    }
    return std::nullopt;
  }

 private:
  using Index = std::uint8_t;
  static constexpr std::size_t max_corners = 128;
  static constexpr std::size_t max_faces = 2 * max_corners - 4;

  /// Rounding may put the foot this far outside its face, in barycentric terms, and may turn the
  /// normals of faces in one plane by this many radians.
  static constexpr double on_face = 1e-9;
  static constexpr double same_direction = 1e-6;

  struct Face {
    Point<3> normal;
    std::array<Index, 3> corners;  ///< Counter-clockwise from outside.
    std::array<Index, 3> across;   ///< The face over the edge that starts at each corner.
    Index seen_by;
  };

  struct Horizon {
    struct Edge {
      Index from;
      Index to;
      Index outer;
    };
    std::array<Edge, max_faces + 2> edges;
    std::array<Index, max_faces + 2> freed;
    std::size_t edge_count = 0;
    std::size_t freed_count = 0;
  };

  void put_face(std::size_t face, const std::array<Index, 3>& corners,
                const std::array<Index, 3>& across) {
    const Point<3>& tip = corners_[corners[2]].at;
    const Point<3> normal = unit_or(glm::cross(corners_[corners[0]].at - tip,
                                               corners_[corners[1]].at - corners_[corners[0]].at));
    faces_[face] = {normal, corners, across, 0};
    offsets_[face] = glm::dot(normal, tip);
  }

  [[nodiscard]] std::size_t edge_from(Index face, Index corner) const {
    const std::array<Index, 3>& corners = faces_[face].corners;
    return static_cast<std::size_t>(corners[1] == corner) +
           2 * static_cast<std::size_t>(corners[2] == corner);
  }

  /// Frees a face and goes on over `count` of its edges, so that the horizon is listed in order.
  void uncover(Index face, std::size_t first, std::size_t count, Index tip, Horizon& horizon) {
    faces_[face].seen_by = tip;
    horizon.freed[horizon.freed_count++] = face;
    for (std::size_t edge = first; edge < first + count; ++edge) {
      const Index next = faces_[face].across[edge % 3];
      const Index from = faces_[face].corners[edge % 3];
      if (faces_[next].seen_by == tip) continue;
      if (glm::dot(faces_[next].normal, corners_[tip].at) - offsets_[next] > noise_) {
        uncover(next, edge_from(next, from), 2, tip, horizon);
      } else {
        horizon.edges[horizon.edge_count++] = {from, faces_[face].corners[(edge + 1) % 3], next};
      }
    }
  }

  std::array<MinkowskiPoint<3>, max_corners> corners_;
  std::array<Face, max_faces> faces_;
  std::array<double, max_faces> offsets_;
  std::size_t corner_count_ = 4;
  std::size_t face_count_ = 4;
  double noise_;
};

}  // namespace choque::detail
