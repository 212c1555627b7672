#pragma once

#include <cstdint>
#include <memory>
#include <numbers>
#include <optional>

#include "choque/world/world.hpp"

namespace choque {
namespace detail {

template <int D, class T>
  requires Space<D, T>
struct ControllerState;

}  // namespace detail

/// How a `CharacterController` walks.
template <int D, class T = float>
  requires Space<D, T>
struct CharacterOptions {
  /// Any length; +y by default. Zero makes every surface a wall, as a top-down game wants.
  Vec<D, T> up = Vec<D, T>(Vec<3, T>(0, 1, 0));

  /// The steepest floor, in radians, from 0 to a right angle.
  T max_slope = std::numbers::pi_v<T> / 4;

  /// The highest step that it climbs. By default, a fifth of the shape's height.
  std::optional<T> step_height{};

  /// The farthest that it follows a floor down in one move. The default is the same.
  std::optional<T> snap_distance{};

  /// Only the bodies for which this is true block, push or carry it.
  BodyPredicate accept{};
};

/// A surface that a character met.
template <int D, class T = float>
  requires Space<D, T>
struct CharacterHit : BodyHit {
  std::uint32_t part = 0;  ///< The body's part or triangle; 0 if it is convex.
  Vec<D, T> point{T(0)};   ///< Where they touched.
  Vec<D, T> normal{T(0)};  ///< Unit and out of the surface.

  /// Whether all fields are equal.
  bool operator==(const CharacterHit&) const = default;
};

/// The first 8 surfaces that a move met, each once, the earliest first.
template <int D, class T = float>
using CharacterHits = ShortList<CharacterHit<D, T>, 8>;

/// Where a `CharacterController` ends a move. Here `on_floor` means that it ends on one.
template <int D, class T = float>
  requires Space<D, T>
struct CharacterMove : SlideResult<D, T> {
  std::optional<CharacterHit<D, T>> floor{};  ///< What it stands on.
  CharacterHits<D, T> hits{};                 ///< What it ran into, floors included.

  /// The motion, less what the surfaces stopped. Over the frame's time, it is the new velocity.
  Vec<D, T> remaining{T(0)};

  /// What its floor did to it: the floor's motion since the move before, in the world. Apply its
  /// rotation to turn the character with the floor.
  Pose<D, T> carried{};

  /// Whether all fields are equal.
  bool operator==(const CharacterMove&) const = default;
};

/// Walks one body of a `World`: up steps, down slopes and stairs, and on floors that move.
///
/// A stale id, a bad option or a bad motion is an error, and changes nothing. Once its buffers have
/// grown, it allocates nothing.
template <int D, class T>
  requires Space<D, T>
class CharacterController {
  static_assert(detail::IsBuilt<D, T>::value);

 public:
  /// For the body `id`. The options are checked when they are used.
  explicit CharacterController(Id id, const CharacterOptions<D, T>& options = {});

  /// A copy remembers the same floor.
  CharacterController(const CharacterController& other);

  /// Leaves `other` remembering no floor.
  CharacterController(CharacterController&& other) noexcept;

  /// Copies or moves.
  CharacterController& operator=(CharacterController other) noexcept;

  ~CharacterController();

  /// Its body.
  [[nodiscard]] Id id() const { return id_; }

  /// Its options.
  [[nodiscard]] const CharacterOptions<D, T>& options() const { return options_; }

  /// The same, to change between moves.
  [[nodiscard]] CharacterOptions<D, T>& options() { return options_; }

  /// Follows its floor, gives way to what has moved into it, and then moves by `motion`. A motion
  /// with any upward part is a jump, which neither steps nor snaps.
  Result<CharacterMove<D, T>> move(World<D, T>& world, const Vec<D, T>& motion);

  /// The same, but it leaves the body where it is, so many controllers can plan at once on their
  /// own threads. Give the position to `World::set_position`, and the controller
  /// carries on from there.
  [[nodiscard]] Result<CharacterMove<D, T>> plan(const World<D, T>& world, const Vec<D, T>& motion);

  /// Lets it fall through the one-way body or one-sided mesh that it stands on.
  void drop_through();

  /// Gives the body another shape, lifting it if that reaches into the floor. If there is no room,
  /// the error is `ErrorCode::NoRoom`.
  Result<void> set_shape(World<D, T>& world, const Shape<D, T>& shape);

 private:
  [[nodiscard]] detail::ControllerState<D, T>& state();

  Id id_;
  CharacterOptions<D, T> options_;
  std::unique_ptr<detail::ControllerState<D, T>> state_;
};

}  // namespace choque
