#pragma once

#include <optional>

#include "choque/world/character.hpp"
#include "world/character/recovery.hpp"

namespace choque::detail {

/// What only a controller does.
struct Gait {
  double step_height;
  double snap_distance;
};

/// One move of a character. Without a `Gait`, it is `move_and_slide`.
///
/// Every leg aims at what is left of the motion as it was asked for, as far as the surfaces in
/// touch allow. Aiming along the previous slide instead is what makes characters jitter in corners.
template <int D, class T>
  requires Space<D, T>
class Walk {
 public:
  Walk(Surroundings<D, T>& near, const Slopes<D>& slopes, const std::optional<Gait>& gait,
       CharacterMove<D, T>& out)
      : near_(near), slopes_(slopes), gait_(gait), out_(out) {}

  /// Goes to where it would have been taken, and gives way to each body that has moved, as far as
  /// the others let it. Then it recovers. `squeeze` and the result are as for `Recovery::run`.
  ///
  /// Relative to a body that moved, the character goes from that body's offset to its new place. So
  /// one cast serves for riding, for being pushed, and for landing on a floor that rises.
  std::optional<Point<D>> give_way(const Point<D>& taken, std::span<const MovedBody<D, T>> moved,
                                   const std::optional<Point<D>>& squeeze, bool is_dropping);

  /// Makes the move and fills in the result. `grounded` is empty if that is not known.
  void move(const Point<D>& motion, std::optional<bool> grounded, double drops_above);

  [[nodiscard]] const Point<D>& place() const { return place_; }

 private:
  /// What holds it up at one place.
  struct Footing {
    Point<D> place;
    Point<D> normal;
    Obstacle<D, T> support;
    std::optional<double> tread_height;
  };

  /// The top of a step.
  struct Tread {
    Point<D> normal;
    double height;
  };

  /// Where a slide towards a place ends, and the normal of what stopped it short.
  struct Arrival {
    Point<D> place;
    std::optional<Point<D>> stopped_by;
  };

  Arrival slide_towards(const Point<D>& from, const Point<D>& to, const CastOptions<D, T>& options);

  /// Goes as far as the next impact, and gives the share of the motion that is then left.
  double advance(Point<D>& place, const Point<D>& motion, const Slopes<D>& slopes,
                 Blockers<D, T>& blockers, const CastOptions<D, T>& options);

  void slide(const Point<D>& motion);
  [[nodiscard]] static Normals<D> normals_of(const Blockers<D, T>& blockers,
                                             std::span<const SeparatingPlane<D>> sunk);
  [[nodiscard]] bool is_footed(const Blockers<D, T>& blockers);
  [[nodiscard]] bool is_grounded();

  std::optional<Footing> footing_below(const Point<D>& place, double distance);
  std::optional<Footing> footing_on(const Blockers<D, T>& blockers, const Point<D>& place);
  std::optional<Tread> tread_of(const Obstacle<D, T>& blocker, const Point<D>& place);
  [[nodiscard]] double height_of(const Footing& footing) const;
  std::optional<double> climb(const Point<D>& motion, const Blockers<D, T>& blockers);
  std::optional<double> climb_by(double lift, double highest, const Point<D>& motion,
                                 const Point<D>& riser);

  void note_leg(Blockers<D, T>& blockers, const Point<D>& wish, const Point<D>& step);
  void note(const Blockers<D, T>& blockers);
  void note(const Point<D>& normal);
  [[nodiscard]] CharacterHit<D, T> hit_on(const Obstacle<D, T>& blocker, const Point<D>& normal,
                                          const Point<D>& place) const;
  void settle(const Point<D>& motion);
  /// Remembers which of the blockers most opposes the level motion, without being a floor.
  void suspect(const Blockers<D, T>& blockers, const Point<D>& place);
  /// Reports that one, if the move fell short or was turned aside and nothing else explains it.
  void account_for_loss();

  Surroundings<D, T>& near_;
  const Slopes<D>& slopes_;
  std::optional<Gait> gait_;
  CharacterMove<D, T>& out_;
  Point<D> place_{0};
  Point<D> start_{0};  ///< After riding and recovery.
  std::optional<bool> grounded_;
  Point<D> level_motion_{0};
  SunkPlanes<D> sunk_;
  CastOptions<D, T> options_;
  struct Suspect {
    Obstacle<D, T> blocker;
    Point<D> place;
  };
  Few<Suspect, 1> suspect_;
};

}  // namespace choque::detail
