#pragma once

#include <optional>

#include "choque/shapes/properties.hpp"
#include "world/scene.hpp"

namespace choque::detail {

/// A body on its way, before the world is told where it ends up.
template <int D, class T>
  requires Space<D, T>
class Character {
 public:
  Character(const Scene<D, T>& world, std::uint32_t index);

  [[nodiscard]] const Pose<D, T>& pose() const { return pose_; }

  /// Lengths below this are lost in the rounding of its position.
  [[nodiscard]] double tolerance() const;

  void move_by(const Point<D>& offset);

  /// The first body in the way, of all or of just one.
  [[nodiscard]] std::optional<BodySweepHit<D, T>> sweep(const Point<D>& motion) const;
  [[nodiscard]] std::optional<SweepHit<D, T>> sweep(const Point<D>& motion, Id against) const;

  /// Pushes it out of what it overlaps. If it is buried, `up` is the first way out that is tried.
  void recover(const Point<D>& up);

 private:
  [[nodiscard]] bool is_blocked_by(const Body<D, T>& other) const;

  /// The planes behind which a push must end, relative to where it is now.
  [[nodiscard]] std::vector<Plane<D>> overlaps() const;
  void dig_out(const Point<D>& up);

  const Scene<D, T>* world_;
  std::uint32_t index_;
  Pose<D, T> pose_;
  Shape<D, T> placed_;
  double size_;
};

}  // namespace choque::detail
