#pragma once

#include <array>
#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <new>
#include <numbers>
#include <optional>
#include <type_traits>

#include "choque/math/limits.hpp"
#include "choque/query/cast.hpp"
#include "choque/query/contact.hpp"
#include "choque/query/distance.hpp"

namespace choque {

/// Names a body in one `World`. It goes stale when the body is removed, and is never given again.
/// Another world may give the same id to another body. A default `Id` names nothing. It can be the
/// key of an ordered or an unordered container.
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
  Trigger,  ///< Reports overlap and never blocks. A closed mesh is a volume.
};

/// What a body is, apart from its shape and pose.
struct BodyOptions {
  std::uint32_t layer = 1;            ///< The layers that it is on, as bits.
  std::uint32_t mask = ~0U;           ///< The layers that it looks for: see `MaskRule`.
  BodyKind kind = BodyKind::Dynamic;  ///< How it takes part.
  std::uint64_t user_data = 0;        ///< Comes back with every hit and event.
  bool one_way = false;               ///< It stops only a character that comes down on it.
  std::uint32_t group = 0;            ///< Bodies of one group never meet. 0 is no group.
};

/// When two bodies are tested.
enum class MaskRule {
  Either,  ///< If the mask of either has a layer of the other.
  Both,    ///< If the mask of each has a layer of the other. So one body can opt out.
};

/// What a `World` finds, and how much.
template <std::floating_point T = float>
struct WorldOptions {
  bool manifolds = false;                 ///< Whether `update` also finds `World::manifolds`.
  T margin = 0;                           ///< The widest gap with a manifold; it turns them on.
  MaskRule mask_rule = MaskRule::Either;  ///< For contacts and for characters.

  /// The most pairs that may touch or have a manifold. The pairs whose bounds overlap are limited
  /// too, to the greater of this and its default.
  std::size_t max_pairs = limits::default_max_pairs;

  /// How far a manifold may be out, so that a pair which has barely moved need not be tested again.
  /// It is at most `margin`. With 0, results depend on the present poses alone.
  T reuse_within = 0;
};

/// A body that a query found.
struct BodyHit {
  Id id{};                      ///< The body.
  std::uint64_t user_data = 0;  ///< Its user data.

  /// Whether all fields are equal.
  bool operator==(const BodyHit&) const = default;
};

/// A test that is held by value, without allocating.
template <class... Args>
class Predicate {
 public:
  /// Accepts everything.
  Predicate() = default;

  /// From a function, or a lambda that captures up to four references or numbers. Give anything
  /// larger through `std::cref`.
  template <std::predicate<Args...> F>
    requires(!std::same_as<F, Predicate>)
  Predicate(F test) : call_(&call<F>) {
    static_assert(sizeof(F) <= sizeof(Room) && alignof(F) <= alignof(Room) &&
                      std::is_trivially_copy_constructible_v<F> &&
                      std::is_trivially_destructible_v<F>,
                  "choque: this predicate holds too much: capture by reference, or use std::cref");
    ::new (static_cast<void*>(&room_)) F(test);
  }

  /// Whether it accepts these.
  [[nodiscard]] bool operator()(Args... args) const { return empty() || call_(&room_, args...); }

  /// Whether it holds no test, and so accepts everything.
  [[nodiscard]] bool empty() const { return call_ == nullptr; }

 private:
  struct alignas(8) Room {
    std::array<unsigned char, 32> bytes;
  };

  template <std::predicate<Args...> F>
  static bool call(const void* test, Args... args) {
    return (*static_cast<const F*>(test))(args...);
  }

  Room room_{};
  bool (*call_)(const void*, Args...) = nullptr;
};

/// A test of a body.
using BodyPredicate = Predicate<const BodyHit&>;

/// A test of a body's part or triangle. A convex body has the one part 0.
using PartPredicate = Predicate<const BodyHit&, std::uint32_t>;

/// Which bodies a query sees.
struct QueryFilter {
  std::uint32_t mask = ~0U;     ///< Only bodies on one of these layers.
  Id ignore{};                  ///< Not this body.
  bool triggers = false;        ///< Whether triggers count.
  BodyPredicate accept{};       ///< Only bodies for which this is true.
  PartPredicate accept_part{};  ///< The query answers as if the bodies had only these parts.
};

/// A body on a ray.
template <int D, class T = float>
  requires Space<D, T>
struct BodyRayHit : RayHit<D, T>, BodyHit {
  /// Whether all fields are equal.
  bool operator==(const BodyRayHit&) const = default;
};

/// A body in the way of a moving shape.
template <int D, class T = float>
  requires Space<D, T>
struct BodySweepHit : SweepHit<D, T>, BodyHit {
  /// Whether all fields are equal.
  bool operator==(const BodySweepHit&) const = default;
};

/// A body near a point or a shape. `point_b` and `part_b` are the body's.
template <int D, class T = float>
  requires Space<D, T>
struct BodySeparation : Separation<D, T>, BodyHit {
  /// Whether all fields are equal.
  bool operator==(const BodySeparation&) const = default;
};

/// One of the `merged_manifolds` of a shape and a body. The normal points towards the body, and
/// `part_b` is the body's.
template <int D, class T = float>
  requires Space<D, T>
struct BodyShapeManifold : Manifold<D, T>, BodyHit {
  /// Whether all fields are equal.
  bool operator==(const BodyShapeManifold&) const = default;
};

/// Two bodies that touch, began to, or ceased to.
struct BodyPair {
  Id a{};                         ///< The lesser id.
  Id b{};                         ///< The greater id.
  std::uint64_t user_data_a = 0;  ///< The user data of `a`, even if it has been removed.
  std::uint64_t user_data_b = 0;  ///< The user data of `b`, even if it has been removed.
  bool trigger = false;           ///< Whether either is a trigger.

  /// Whether all fields are equal.
  bool operator==(const BodyPair&) const = default;
};

/// Two bodies that touch, and what `collide` says of them, but for seams between static bodies.
template <int D, class T = float>
  requires Space<D, T>
struct BodyContact : BodyPair, Contact<D, T> {
  /// Whether all fields are equal.
  bool operator==(const BodyContact&) const = default;
};

/// One of the `merged_manifolds` of two solid bodies.
template <int D, class T = float>
  requires Space<D, T>
struct BodyManifold : BodyPair, Manifold<D, T> {
  /// Its index in `World::manifolds` at the update before, if it was there. No two have the same.
  std::optional<std::uint32_t> previous{};

  /// Whether all fields are equal.
  bool operator==(const BodyManifold&) const = default;
};

/// The work that `World::update` hands to a job system.
class WorldTask {
 public:
  /// @cond
  explicit WorldTask(Callback<bool, std::size_t> work) : work_(work) {}
  /// @endcond

  /// Does one share of it. It never throws.
  void operator()(std::size_t index) const noexcept { work_(index); }

 private:
  Callback<bool, std::size_t> work_;
};

/// `jobs(count, task)` calls `task(i)` once for each `i` below `count`, on any threads, and returns
/// when all are done.
template <class J>
concept JobSystem = std::invocable<J&, std::size_t, WorldTask&>;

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
  bool crushed = false;          ///< There was no room, and it still overlaps.

  /// Whether all fields are equal.
  bool operator==(const SlideResult&) const = default;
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
