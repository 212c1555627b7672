#pragma once

#include <optional>

#include "choque/world/character.hpp"
#include "world/character/surroundings.hpp"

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

  /// Goes along with the floor that it stood on, as far as other bodies let it.
  void ride(const Body<D, T>& floor, const Point<D>& offset);

  /// As `Recovery::run`.
  std::optional<Point<D>> recover(const std::optional<Point<D>>& squeeze);

  /// Makes the move and fills in the result. `grounded` is empty if that is not known.
  void move(const Point<D>& motion, std::optional<bool> grounded);

  [[nodiscard]] const Point<D>& place() const { return place_; }

 private:
  /// What holds it up at one place.
  struct Footing {
    Point<D> place;
    Point<D> normal;
    Obstacle<D, T> support;
  };

  /// Goes as far as the next impact, and gives the share of the motion that is then left.
  double advance(Point<D>& place, const Point<D>& motion, const Slopes<D>& slopes,
                 Blockers<D, T>& blockers);

  void slide(const Point<D>& motion);
  [[nodiscard]] Normals<D> normals_of(const Blockers<D, T>& blockers) const;
  [[nodiscard]] bool is_footed(const Blockers<D, T>& blockers);
  [[nodiscard]] bool is_grounded();

  std::optional<Footing> footing_below(const Point<D>& place, double distance);
  [[nodiscard]] std::optional<Footing> footing_on(const Blockers<D, T>& blockers,
                                                  const Point<D>& place) const;
  [[nodiscard]] std::optional<Point<D>> tread_of(const Obstacle<D, T>& blocker,
                                                 const Point<D>& place) const;
  std::optional<double> climb(const Point<D>& motion, const Blockers<D, T>& blockers);
  std::optional<double> climb_by(double lift, double highest, const Point<D>& motion,
                                 const Point<D>& riser);

  void note_leg(Blockers<D, T>& blockers, const Point<D>& wish, const Point<D>& step);
  void note(const Blockers<D, T>& blockers);
  void note(const Point<D>& normal);
  [[nodiscard]] CharacterHit<D, T> hit_on(const Obstacle<D, T>& blocker,
                                          const Point<D>& normal) const;
  void settle(const Point<D>& motion);

  Surroundings<D, T>& near_;
  const Slopes<D>& slopes_;
  std::optional<Gait> gait_;
  CharacterMove<D, T>& out_;
  Point<D> place_{0};
  Point<D> start_{0};  ///< After riding and recovery.
  std::optional<bool> grounded_;
};

}  // namespace choque::detail
