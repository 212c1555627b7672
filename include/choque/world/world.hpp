#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "choque/math/result.hpp"
#include "choque/world/types.hpp"

namespace choque {
namespace detail {

template <int D, class T>
  requires Space<D, T>
struct WorldState;

}  // namespace detail

template <int D, class T = float>
  requires Space<D, T>
class CharacterController;

/// A scene of bodies: it finds their contacts, answers queries, and moves characters.
///
/// A call that fails changes nothing, even if memory runs out. Queries see every change at once,
/// without an `update`, and any number of threads may run them while none changes the world.
template <int D, class T = float>
  requires Space<D, T>
class World {
  static_assert(detail::IsBuilt<D, T>::value);

 public:
  /// A world with no bodies.
  World();

  /// A world with no bodies. A margin that is negative or not finite is an error, and so is a
  /// `reuse_within` beyond it.
  [[nodiscard]] static Result<World> create(const WorldOptions<T>& options);

  /// An independent copy, in which the same ids name the same bodies. The same calls then give
  /// both the same results, bit for bit.
  World(const World& other);

  /// Leaves `other` with no bodies.
  World(World&& other) noexcept;

  /// Copies or moves.
  World& operator=(World other) noexcept;

  ~World();

  /// Adds a body. Its pose applies on top of the shape's own coordinates.
  /// An invalid shape or pose is an error.
  Result<Id> add(const Shape<D, T>& shape, const Pose<D, T>& pose = {},
                 const BodyOptions& options = {});

  /// @cond
  template <ShapeArg S>
    requires(!std::same_as<detail::RefOf<S>, detail::ShapeRef<D, T>>)
  Result<Id> add(const S& /*shape*/, const Pose<D, T>& /*pose*/ = {},
                 const BodyOptions& /*options*/ = {}) {
    static_assert(std::is_void_v<S>, "choque: a shape must have its world's dimension and scalar");
    return Id();
  }
  /// @endcond

  /// Removes a body. The next `update` reports an exit for each contact that it had.
  Result<void> remove(Id id);

  /// Removes every body, so that every id is stale. The next `update` reports an exit for each
  /// contact. It keeps its options and its memory.
  void clear() noexcept;

  /// Moves a body, through anything in its way. The pose that it has already costs nothing.
  Result<void> set_pose(Id id, const Pose<D, T>& pose);

  /// The same for many bodies, all or none. Lists of different lengths are an error.
  Result<void> set_poses(const ListArg<Id>& ids, const ListArg<Pose<D, T>>& poses);

  /// `set_pose` for a body that jumps, such as a platform that is reset: it carries and pushes no
  /// character on the way.
  Result<void> teleport(Id id, const Pose<D, T>& pose);

  /// Moves a body, keeping its rotation.
  Result<void> set_position(Id id, const Vec<D, T>& position);

  /// Gives a body another shape.
  Result<void> set_shape(Id id, const Shape<D, T>& shape);

  /// Changes a body's layers, kind and user data. If it becomes a trigger or stops being one, its
  /// pairs exit as what they were and enter as what they are.
  Result<void> set_options(Id id, const BodyOptions& options);

  /// Gives a body a margin of its own, 0 at first. A pair's margin is the world's plus both of
  /// theirs. One above 0 turns manifolds on, and one that is negative or not finite is an error.
  Result<void> set_margin(Id id, T margin);

  /// Stops two bodies from meeting, or lets them again. That lasts until either is removed.
  Result<void> set_ignored(Id a, Id b, bool ignored);

  /// Whether `id` names a body.
  [[nodiscard]] bool contains(Id id) const;

  /// How many bodies there are.
  [[nodiscard]] std::size_t size() const;

  /// Every body, by ascending id.
  [[nodiscard]] std::vector<Id> ids() const;

  /// A body's pose.
  [[nodiscard]] Result<Pose<D, T>> pose(Id id) const;

  /// A body's shape as it was given, without the pose.
  [[nodiscard]] Result<Shape<D, T>> shape(Id id) const;

  /// A body's options.
  [[nodiscard]] Result<BodyOptions> options(Id id) const;

  /// Finds the contacts and events since the last call. Only bodies that changed are tested again.
  /// Past `WorldOptions::max_pairs` it throws `ResultError`.
  void update();

  /// The same, spread over a job system, and returning the error. The results are the same bits in
  /// the same order on any number of threads.
  template <JobSystem Jobs>
  Result<void> update(Jobs&& jobs) {
    return update_on([&](std::size_t count, WorldTask task) { jobs(count, task); });
  }

  /// Every pair that touched at the last `update`, by ascending ids. Valid until the next.
  [[nodiscard]] std::span<const BodyContact<D, T>> contacts() const;

  /// If `WorldOptions` ask for manifolds, those of every two solid bodies that were within the
  /// margin at the last `update`, by ascending ids. Valid until the next.
  [[nodiscard]] std::span<const BodyManifold<D, T>> manifolds() const;

  /// The pairs that began to touch at the last `update`, by ascending ids. Valid until the next.
  [[nodiscard]] std::span<const BodyPair> entered() const;

  /// The pairs that ceased to touch at the last `update`, by ascending ids. Valid until the next.
  [[nodiscard]] std::span<const BodyPair> exited() const;

  /// The bodies that overlap a shape, by ascending id.
  [[nodiscard]] CHOQUE_INLINE std::vector<BodyHit> overlapping(
      const Shape<D, T>& shape, const QueryFilter& filter = {}) const {
    std::vector<BodyHit> hits;
    overlapping(shape, hits, filter);
    return hits;
  }

  /// The bodies that contain a point, by ascending id.
  [[nodiscard]] CHOQUE_INLINE std::vector<BodyHit> overlapping(
      const Vec<D, T>& point, const QueryFilter& filter = {}) const {
    std::vector<BodyHit> hits;
    overlapping(point, hits, filter);
    return hits;
  }

  /// Replaces the contents of `out` with the bodies that overlap a shape.
  void overlapping(const Shape<D, T>& shape, std::vector<BodyHit>& out,
                   const QueryFilter& filter = {}) const;

  /// Replaces the contents of `out` with the bodies that contain a point.
  void overlapping(const Vec<D, T>& point, std::vector<BodyHit>& out,
                   const QueryFilter& filter = {}) const;

  /// Replaces the contents of `out` with the manifolds between a shape and the bodies within
  /// `margin` of it, by ascending id. A negative or NaN margin is 0.
  void collide(const Shape<D, T>& shape, std::vector<BodyShapeManifold<D, T>>& out,
               const QueryFilter& filter = {}, T margin = 0) const;

  /// The body nearest to a shape, if one is `within` that distance. Ties go to the lowest id.
  [[nodiscard]] CHOQUE_INLINE std::optional<BodySeparation<D, T>> nearest(
      const Shape<D, T>& shape, const QueryFilter& filter = {},
      T within = std::numeric_limits<T>::infinity()) const {
    std::optional<BodySeparation<D, T>> found;
    find_nearest(shape, filter, within, found);
    return found;
  }

  /// The same for a point.
  [[nodiscard]] CHOQUE_INLINE std::optional<BodySeparation<D, T>> nearest(
      const Vec<D, T>& point, const QueryFilter& filter = {},
      T within = std::numeric_limits<T>::infinity()) const {
    return nearest(Sphere<D, T>{point, 0}, filter, within);
  }

  /// The first body on a ray. Ties go to the lowest id.
  [[nodiscard]] CHOQUE_INLINE std::optional<BodyRayHit<D, T>> raycast(
      const Ray<D, T>& ray, const QueryFilter& filter = {}) const {
    std::optional<BodyRayHit<D, T>> first;
    find_first(ray, filter, first);
    return first;
  }

  /// Some body on a ray. It is quicker than `raycast`, and enough for a line of sight.
  [[nodiscard]] CHOQUE_INLINE std::optional<BodyRayHit<D, T>> raycast_any(
      const Ray<D, T>& ray, const QueryFilter& filter = {}) const {
    std::optional<BodyRayHit<D, T>> found;
    find_any(ray, filter, found);
    return found;
  }

  /// Every body on a ray, nearest first.
  [[nodiscard]] CHOQUE_INLINE std::vector<BodyRayHit<D, T>> raycast_all(
      const Ray<D, T>& ray, const QueryFilter& filter = {}) const {
    std::vector<BodyRayHit<D, T>> hits;
    raycast_all(ray, hits, filter);
    return hits;
  }

  /// The same, replacing the contents of `out`.
  void raycast_all(const Ray<D, T>& ray, std::vector<BodyRayHit<D, T>>& out,
                   const QueryFilter& filter = {}) const;

  /// The first body that a shape runs into as it moves by `motion`. Ties go to the lowest id.
  [[nodiscard]] CHOQUE_INLINE std::optional<BodySweepHit<D, T>> sweep(
      const Shape<D, T>& shape, const Vec<D, T>& motion, const QueryFilter& filter = {}) const {
    std::optional<BodySweepHit<D, T>> first;
    find_first(shape, motion, filter, first);
    return first;
  }

  /// Every body that a shape would run into if nothing stopped it, soonest first.
  [[nodiscard]] CHOQUE_INLINE std::vector<BodySweepHit<D, T>> sweep_all(
      const Shape<D, T>& shape, const Vec<D, T>& motion, const QueryFilter& filter = {}) const {
    std::vector<BodySweepHit<D, T>> hits;
    sweep_all(shape, motion, hits, filter);
    return hits;
  }

  /// The same, replacing the contents of `out`.
  void sweep_all(const Shape<D, T>& shape, const Vec<D, T>& motion,
                 std::vector<BodySweepHit<D, T>>& out, const QueryFilter& filter = {}) const;

  /// Moves a character: out of any overlap first, then by `motion`, sliding along what it meets.
  ///
  /// It is blocked by the solid bodies whose layers and masks match its own. The downward part of a
  /// motion never slides along a floor, and it does not walk from a floor up a wall.
  /// It is a `CharacterController`'s move without steps, snapping or the motion of other bodies.
  Result<SlideResult<D, T>> move_and_slide(Id id, const Vec<D, T>& motion,
                                           const SlideOptions<D, T>& options = {});

 private:
  friend CharacterController<D, T>;

  Result<void> update_on(Callback<bool, std::size_t, WorldTask> jobs);
  void find_nearest(const Shape<D, T>& shape, const QueryFilter& filter, T within,
                    std::optional<BodySeparation<D, T>>& found) const;
  void find_first(const Ray<D, T>& ray, const QueryFilter& filter,
                  std::optional<BodyRayHit<D, T>>& first) const;
  void find_any(const Ray<D, T>& ray, const QueryFilter& filter,
                std::optional<BodyRayHit<D, T>>& found) const;
  void find_first(const Shape<D, T>& shape, const Vec<D, T>& motion, const QueryFilter& filter,
                  std::optional<BodySweepHit<D, T>>& first) const;

  [[nodiscard]] const detail::WorldState<D, T>& state() const;
  [[nodiscard]] detail::WorldState<D, T>& state();

  std::unique_ptr<detail::WorldState<D, T>> state_;
};

}  // namespace choque
