#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numbers>

#include "choque/query/cast.hpp"
#include "choque/query/contact.hpp"

namespace choque {

/// Names a body in one `World`. It goes stale when the body is removed, and is never given again.
/// A default `Id` names nothing. It can be the key of an ordered or an unordered container.
struct Id {
  std::uint32_t index = 0;       ///< Small and dense, but reused after a removal.
  std::uint32_t generation = 0;  ///< Tells apart the bodies that have had this index.

  /// Orders by index, then by generation.
  auto operator<=>(const Id&) const = default;
};

/// How a body takes part.
enum class BodyKind {
  Dynamic,  ///< Solid, and tested against every kind.
  Static,   ///< Solid, and not tested against other static bodies. It may still be moved.
  Trigger,  ///< Reports overlap and never blocks.
};

/// What a body is, apart from its shape and pose.
struct BodyOptions {
  std::uint32_t layer = 1;            ///< The layers that it is on, as bits.
  std::uint32_t mask = ~0U;           ///< A pair is tested if either's mask has the other's layer.
  BodyKind kind = BodyKind::Dynamic;  ///< How it takes part.
  std::uint64_t user_data = 0;        ///< Comes back with every hit and event.
};

/// Which bodies a query sees.
struct QueryFilter {
  std::uint32_t mask = ~0U;  ///< Only bodies on one of these layers.
  Id ignore{};               ///< Not this body.
  bool triggers = false;     ///< Whether triggers count.
};

/// A body that a query found.
struct BodyHit {
  Id id{};                      ///< The body.
  std::uint64_t user_data = 0;  ///< Its user data.
};

/// A body on a ray.
template <int D, class T = float>
  requires Space<D, T>
struct BodyRayHit : RayHit<D, T>, BodyHit {};

/// A body in the way of a moving shape.
template <int D, class T = float>
  requires Space<D, T>
struct BodySweepHit : SweepHit<D, T>, BodyHit {};

/// Two bodies that touch, began to, or ceased to.
struct BodyPair {
  Id a{};                         ///< The lesser id.
  Id b{};                         ///< The greater id.
  std::uint64_t user_data_a = 0;  ///< The user data of `a`, even if it has been removed.
  std::uint64_t user_data_b = 0;  ///< The user data of `b`, even if it has been removed.
  bool trigger = false;           ///< Whether either is a trigger.
};

/// Two bodies that touch, and what `collide` says of them.
template <int D, class T = float>
  requires Space<D, T>
struct BodyContact : BodyPair, Contact<D, T> {};

/// How `World::move_and_slide` tells floors from walls.
template <int D, class T = float>
  requires Space<D, T>
struct SlideOptions {
  /// Any length; +y by default. Zero makes every surface a wall, as a top-down game wants.
  Vec<D, T> up = Vec<D, T>(Vec<3, T>(0, 1, 0));

  /// The steepest floor, in radians, from 0 to a right angle.
  T max_slope = std::numbers::pi_v<T> / 4;
};

/// Where `World::move_and_slide` left a body, and what it met.
template <int D, class T = float>
  requires Space<D, T>
struct SlideResult {
  Vec<D, T> position{T(0)};      ///< The body's new `Pose::position`.
  bool on_floor = false;         ///< It ran into a floor, or ends resting on one.
  bool on_wall = false;          ///< It ran into a wall.
  bool on_ceiling = false;       ///< It ran into a ceiling.
  Vec<D, T> floor_normal{T(0)};  ///< Unit and out of the floor, if `on_floor`.
  Vec<D, T> wall_normal{T(0)};   ///< Unit and out of the wall, if `on_wall`.
};

}  // namespace choque

/// @cond
template <>
struct std::hash<choque::Id> {
  std::size_t operator()(choque::Id id) const noexcept {
    return std::hash<std::uint64_t>()(std::uint64_t{id.generation} << 32U | id.index);
  }
};
/// @endcond
