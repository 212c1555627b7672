#pragma once

#include <cmath>

#include "query/convex/pair.hpp"

/// Planes between a character and the pieces around it. Places are displacements from its start.
///
///        touches       rests        is pushed out     is blocked
///   gap ----|------------|---------------|----------------|----> depth
///           0          sink          graze / 2          graze
///
/// The character rests one rounding error deep, so that it still touches once its position is
/// rounded. Whatever it would pass by less than `graze` is not in its way, which is why seams never
/// catch it.
namespace choque::detail {

/// A motion that leads into a plane by less than this share of its length runs along it.
inline constexpr double along_plane = 1e-12;

/// A plane that a piece lies behind. While the character stays in front, it cannot meet the piece.
template <int D>
struct SeparatingPlane {
  Point<D> normal{0};      ///< Unit, towards the character.
  double gap = -infinity;  ///< At its start.
  double sink = 0;
  double graze = 0;

  [[nodiscard]] double gap_at(const Point<D>& place) const { return gap + glm::dot(normal, place); }
  [[nodiscard]] bool parts_at(const Point<D>& place) const { return gap_at(place) >= -graze; }

  /// The share of `motion` that it leaves free, or -1 if the character is already behind it. A
  /// character that is about as deep as it should be stays there, or it would jitter.
  [[nodiscard]] double free_share(const Point<D>& place, const Point<D>& motion) const {
    const double here = gap_at(place);
    if (!(here >= -graze)) return -1;
    const double closing = -glm::dot(normal, motion);
    if (closing <= along_plane * sum_abs(motion)) return infinity;
    return here > -sink / 2 ? (here + sink) / closing : 0;
  }
};

/// The tolerances. They come from the character's size and place, and never from what it walks on.
template <int D>
struct Precision {
  Point<D> spacing;  ///< Between neighbouring values of each coordinate of its position.
  double of_size;
  double thickness;  ///< Half its least width. Far from the origin, this keeps it out of walls.

  /// A thinner piece could be taken through a wall by rounding alone.
  [[nodiscard]] double least_thickness() const {
    return of_both(max_abs(spacing)) + clear_of(of_size);
  }

  /// `noise` is what our own arithmetic loses on the pair. A graze never nears the middle.
  [[nodiscard]] SeparatingPlane<D> plane(const Point<D>& normal, double gap, double noise) const {
    const double rounding = glm::dot(abs_each(normal), spacing) + of_both(noise);
    return {normal, gap, lesser(rounding + well_within(rounding), well_within(thickness / 2)),
            lesser(clear_of(rounding) + of_size, thickness / 2)};
  }
};

/// Keeps the plane that lets a motion go farthest. Of those that stop it at once, it keeps the one
/// that it leads into least: the top of the next tile, and not its side.
template <int D>
class BestPlane {
 public:
  BestPlane(const Point<D>& place, const Point<D>& motion) : place_(place), motion_(motion) {}

  void offer(const SeparatingPlane<D>& plane) {
    const double share = plane.free_share(place_, motion_);
    if (share < share_) return;
    const double merit = share == 0 ? glm::dot(plane.normal, motion_) : plane.gap_at(place_);
    if (share == share_ && merit <= merit_) return;
    best_ = plane;
    share_ = share;
    merit_ = merit;
  }

  [[nodiscard]] const SeparatingPlane<D>& plane() const { return best_; }
  [[nodiscard]] double share() const { return share_; }

 private:
  Point<D> place_;
  Point<D> motion_;
  SeparatingPlane<D> best_;
  double share_ = -1;
  double merit_ = -infinity;
};

/// The plane with this normal that supports `piece`.
template <int D>
inline SeparatingPlane<D> plane_along(const Point<D>& normal, const Core<D>& piece,
                                      const Core<D>& mover, const Precision<D>& precision) {
  return precision.plane(normal, -push_along(normal, piece, mover).depth, noise(piece, mover));
}

/// The best plane between two pieces for a motion from `place`. If they
/// overlap, their shortest push.
template <int D>
SeparatingPlane<D> best_separating_plane(const Core<D>& piece, const Core<D>& mover,
                                         const Point<D>& place, const Point<D>& motion,
                                         const Precision<D>& precision);

}  // namespace choque::detail
