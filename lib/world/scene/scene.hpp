#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <vector>

#include "broad/dynamic_tree.hpp"
#include "choque/world/types.hpp"
#include "piece/tolerance.hpp"
#include "query/composite/fill.hpp"
#include "world/scene/index_set.hpp"

namespace choque::detail {

/// `BodyOptions` without its padding, which keeps a body within two cache lines.
struct PackedOptions {
  void set(const BodyOptions& from) {
    layer = from.layer;
    mask = from.mask;
    group = from.group;
    kind_number = static_cast<std::uint8_t>(from.kind);
    one_way = from.one_way;
    user_data = from.user_data;
  }
  [[nodiscard]] BodyKind kind() const { return static_cast<BodyKind>(kind_number); }
  [[nodiscard]] BodyOptions unpacked() const {
    return {layer, mask, kind(), user_data, one_way, group};
  }

  std::uint32_t layer = 0;
  std::uint32_t mask = 0;
  std::uint32_t group = 0;
  std::uint8_t kind_number = 0;
  bool one_way = false;
  /// These two spare most bodies a look elsewhere.
  bool has_margin = false;
  bool may_ignore = false;
  std::uint64_t user_data = 0;
};

/// The box of a half-space. It holds every body, and its squares stay finite.
template <int D, class T>
inline Aabb<D, T> everywhere() {
  return {Vec<D, T>(-1000 * limits::max_coordinate<T>),
          Vec<D, T>(1000 * limits::max_coordinate<T>)};
}

/// Covers the `noise` of a query between two places, if both are grown by it.
template <int D, class T>
T share_of_noise(const Aabb<D, T>& box) {
  return static_cast<T>(clear_of(formula_error<double>)) * magnitude(box);
}

/// Makes a box hold every point at which a query could find what is in it, rounding included.
template <std::floating_point T, int D>
Aabb<D, T> safe_bounds(const Aabb<D, double>& box) {
  // The slack of a pair counts each piece's reach, and the offset between them.
  const double slack = Rounding::weld<T>(2 * sum_abs(box.max - box.min), magnitude(box));
  const Aabb<D, double> padded = grown(box, least_thickness * slack + share_of_noise(box));
  return {Vec<D, T>(padded.min), Vec<D, T>(padded.max)};
}

template <int D, class T>
Aabb<D, T> safe_bounds(const Shape<D, T>& shape) {
  if (shape.kind() == ShapeKind::HalfSpace) return everywhere<D, T>();
  return safe_bounds<T>(Source<D, T>(ref(shape), Point<D>(0)).enclosure().bounds());
}

/// Stretches a box around a shape's surface to hold its fill too.
template <int D, class T>
Aabb<D, T> with_fill(const Aabb<D, T>& box, const Shape<D, T>& shape) {
  const Vec<D, T> down = Vec<D, T>(depths_of(ref(shape))) * limits::max_coordinate<T>;
  return merged(box, {box.min + down, box.max + down});
}

/// What tests and queries read of a body. A removed one keeps only its id.
template <int D, class T>
  requires Space<D, T>
struct Body {
  Aabb<D, T> box;  ///< With its own margin, and half of the world's.
  Id id;
  PackedOptions options;
  Shape<D, T> placed;

  [[nodiscard]] BodyHit hit() const { return {id, options.user_data}; }
  [[nodiscard]] bool is(BodyKind kind) const { return options.kind() == kind; }

  /// Its box, without the endless fill of a height field.
  [[nodiscard]] Aabb<D, T> surface_box() const {
    return has_fill(ref(placed)) ? safe_bounds(placed) : box;
  }

  /// False for a half-space, and for a body that has been removed.
  [[nodiscard]] bool is_in_tree() const {
    return box.min.x <= box.max.x && box.max.x != everywhere<D, T>().max.x;
  }
  [[nodiscard]] bool passes(const simd::LayerFilter& filter) const {
    return static_cast<int>((options.layer & filter.mask) != 0) +
               static_cast<int>((options.mask & filter.layer) != 0) >
           (filter.both ? 1 : 0);
  }
  [[nodiscard]] bool passes(const QueryFilter& filter) const {
    return (options.layer & filter.mask) != 0 && id != filter.ignore &&
           (filter.triggers || !is(BodyKind::Trigger)) && filter.accept(hit()) &&
           (filter.accept_part.empty() || !is_convex(ref(placed)) || filter.accept_part(hit(), 0));
  }
};

/// What only changes to a body read.
template <int D, class T>
  requires Space<D, T>
struct BodySource {
  Shape<D, T> shape;
  Pose<D, T> pose;
  Aabb<D, T> box_in_tree;  ///< Larger than the body, so that small moves leave the tree alone.
  std::uint32_t next_free = 0;
  bool alive = false;
  T margin = 0;

  /// These let a character tell what has happened to the body since its last move.
  Vec<D, T> step{T(0)};  ///< Its latest motion, and the scene's `clock` just after that.
  std::uint64_t moved_at = 0;
  std::uint32_t teleports = 0;
  std::uint32_t reshapings = 0;
};

/// A body as one rigid ball, which is all that carrying its manifolds needs.
template <int D, class T>
  requires Space<D, T>
struct Stance {
  Point<D> centre;
  Mat<D, T> axes;
  T radius;  ///< Infinite for a half-space.
};

/// The bodies of a world, and the trees that find them. Each change first allocates what it needs.
template <int D, class T>
  requires Space<D, T>
struct Scene {
  WorldOptions<T> options;
  Paged<Body<D, T>, 128> bodies;
  Paged<BodySource<D, T>, 128> sources;
  Paged<Stance<D, T>, 128> stances;  ///< Only with `reuse_within`.
  std::uint32_t slots = 0;           ///< The indices in use, with those of removed bodies.
  std::uint32_t free_count = 0;
  std::uint32_t first_free = 0;
  std::uint64_t clock = 0;  ///< Counts the changes of pose.

  /// Static bodies have a tree of their own, so that they never have to skip each other.
  DynamicTree<D, T> statics;
  DynamicTree<D, T> others;
  /// No box bounds these, so they are in neither tree, and every search tries each.
  std::vector<std::uint32_t> half_spaces;

  /// Each pair in both orders.
  std::set<std::pair<std::uint32_t, std::uint32_t>> ignored;

  IndexSet changed;                 ///< Since the last update.
  IndexSet renewed;                 ///< Those of them that changed in more than their pose.
  IndexSet changed_statics;         ///< Those of them that are static.
  std::vector<Aabb<D, T>> vacated;  ///< Where those that were static then stood.

  [[nodiscard]] std::size_t size() const {
    return statics.size() + others.size() + half_spaces.size();
  }

  [[nodiscard]] bool contains(Id id) const {
    return id.index < slots && bodies[id.index].id == id && sources[id.index].alive;
  }

  /// These take valid input.
  Id add(const Shape<D, T>& shape, const Pose<D, T>& pose, const BodyOptions& body_options);
  void remove(std::uint32_t index);
  void clear() noexcept;
  void set_pose(std::uint32_t index, const Pose<D, T>& pose);
  void set_poses(std::span<const Id> ids, std::span<const Pose<D, T>> poses);
  void replace(std::uint32_t index, const Shape<D, T>& shape, const Pose<D, T>& pose,
               const BodyOptions& body_options);
  void teleport(std::uint32_t index, const Pose<D, T>& pose);
  void set_margin(std::uint32_t index, T margin);
  void set_ignored(std::uint32_t a, std::uint32_t b, bool is_ignored);

  [[nodiscard]] bool has_changed(std::uint32_t a, std::uint32_t b) const {
    return changed.contains(a) || changed.contains(b);
  }

  /// Has the next update test all of a body's pairs afresh.
  void renew(std::uint32_t index) noexcept {
    changed.insert(index);
    renewed.insert(index);
  }

  [[nodiscard]] T own_margin(const Body<D, T>& body) const {
    return body.options.has_margin ? sources[body.id.index].margin : 0;
  }
  [[nodiscard]] T margin_between(const Body<D, T>& a, const Body<D, T>& b) const {
    return options.margin + (own_margin(a) + own_margin(b));
  }

  /// Whether their group or `set_ignored` keeps two bodies from meeting.
  [[nodiscard]] bool keeps_apart(const Body<D, T>& a, const Body<D, T>& b) const {
    return (a.options.group != 0 && a.options.group == b.options.group) ||
           (a.options.may_ignore && b.options.may_ignore &&
            ignored.contains({a.id.index, b.id.index}));
  }
  /// The same with their layers, but not their kinds.
  [[nodiscard]] bool may_meet(const Body<D, T>& a, const Body<D, T>& b) const {
    return b.passes(layers_met_by(a)) && !keeps_apart(a, b);
  }

  /// Passes the bodies that one is tested against, if their kinds allow.
  [[nodiscard]] simd::LayerFilter layers_met_by(const Body<D, T>& body) const {
    return {body.options.layer, body.options.mask, options.mask_rule == MaskRule::Both};
  }

  /// Visits the bodies that may overlap `box`.
  void near(const Aabb<D, T>& box, const simd::LayerFilter& filter,
            const std::invocable<Body<D, T>> auto& visit) const {
    near(statics, box, filter, visit);
    near(others, box, filter, visit);
    half_spaces_near(box, filter, visit);
  }
  void half_spaces_near(const Aabb<D, T>& box, const simd::LayerFilter& filter,
                        const std::invocable<Body<D, T>> auto& visit) const {
    for (const std::uint32_t index : half_spaces) {
      if (bodies[index].passes(filter) && reaches(bodies[index], box)) visit(bodies[index]);
    }
  }
  /// Whether a half-space, with its share of the margin, may overlap a box.
  [[nodiscard]] bool reaches(const Body<D, T>& half_space, const Aabb<D, T>& box) const {
    const Plane<D> plane = plane_of(as<HalfSpace>(ref(half_space.placed)), Point<D>(0));
    const BoxCore<D> core = core_of(box, Point<D>(0));
    return plane.offset + core.support_height(-plane.normal) + options.margin / 2 +
               own_margin(half_space) >=
           -clear_of(noise(core, core));
  }

  void near(const DynamicTree<D, T>& tree, const Aabb<D, T>& box, const simd::LayerFilter& filter,
            const std::invocable<Body<D, T>> auto& visit) const {
    tree.overlapping(box, filter, [&](std::uint32_t index) {
      if (overlaps(box, bodies[index].box)) visit(bodies[index]);
      return true;
    });
  }

  /// Visits the bodies that a moving box may meet. `visit` returns the new limit on time.
  void along(const Aabb<D, T>& box, const Vec<D, T>& motion, T limit,
             const std::invocable<Body<D, T>> auto& visit) const {
    for (const std::uint32_t index : half_spaces) {
      if (limit >= 0) limit = visit(bodies[index]);
    }
    for (const DynamicTree<D, T>* tree : {&statics, &others}) {
      tree->along(box, motion, limit, [&](std::uint32_t index, T) {
        prefetch(bodies[index]);
        return limit = visit(bodies[index]);
      });
    }
  }

 private:
  [[nodiscard]] DynamicTree<D, T>& tree_for(BodyKind kind) {
    return kind == BodyKind::Static ? statics : others;
  }

  /// `set_pose`, once there is room.
  void move(std::uint32_t index, const Pose<D, T>& pose) noexcept;
  /// Gives a body a new box in its tree, if it has left the old one by that `step`.
  void follow_in_tree(std::uint32_t index, const Vec<D, T>& step) noexcept;
  /// Brings a body's placed shape and its box in line with its source.
  void place(std::uint32_t index);
  /// Empties the slot of a body that is in no tree, and offers it to the next one.
  void release(std::uint32_t index) noexcept;
  void vacate(std::uint32_t index);
  void mark_changed(std::uint32_t index);
  /// These three put a half-space in its list, and any other body in a tree.
  void make_room_for(std::uint32_t index, const Shape<D, T>& shape, BodyKind kind);
  void enter(std::uint32_t index);
  void leave(std::uint32_t index);
};

}  // namespace choque::detail
