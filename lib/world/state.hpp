#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "broad/dynamic_tree.hpp"
#include "choque/shapes/properties.hpp"
#include "choque/world/world.hpp"
#include "shapes/pieces.hpp"

namespace choque::detail {

/// What tests and queries read of a body.
template <int D, class T>
  requires Space<D, T>
struct Body {
  Aabb<D, T> box;
  BodyOptions options;
  Id id;
  Shape<D, T> placed;

  [[nodiscard]] BodyHit hit() const { return {id, options.user_data}; }

  [[nodiscard]] bool passes(const QueryFilter& filter) const {
    return (options.layer & filter.mask) != 0 && id != filter.ignore &&
           (filter.triggers || options.kind != BodyKind::Trigger);
  }

  [[nodiscard]] bool meets(const Body& other) const {
    return id != other.id &&
           ((options.mask & other.options.layer) | (other.options.mask & options.layer)) != 0;
  }
};

/// What only changes to a body read.
template <int D, class T>
  requires Space<D, T>
struct BodySource {
  Shape<D, T> shape;
  Pose<D, T> pose;
  Aabb<D, T> box_in_tree;  ///< Larger than the body, so that small moves leave the tree alone.
  bool alive;
};

/// Covers the `noise` of a query between two places, if both are grown by it.
template <int D, class T>
T share_of_noise(const Aabb<D, T>& box) {
  return static_cast<T>(64 * epsilon<double>) * magnitude(box);
}

/// A box that holds every point at which a query could find the shape, rounding included.
template <int D, class T>
Aabb<D, T> safe_bounds(const Shape<D, T>& shape) {
  const Aabb<D, double> box = Pieces<D, T>(ref(shape), Point<D>(0)).enclosure().bounds();
  const Aabb<D, double> padded =
      grown(box, 32 * epsilon<T> * (magnitude(box) / 8 + max_abs(box.max - box.min)) +
                     share_of_noise(box));
  return {Vec<D, T>(padded.min), Vec<D, T>(padded.max)};
}

/// The contacts of the last update, and the buffers for the next.
template <int D, class T>
  requires Space<D, T>
struct ContactLists {
  std::vector<BodyContact<D, T>> current;
  std::vector<BodyPair> entered;
  std::vector<BodyPair> exited;

  std::vector<BodyContact<D, T>> retested;
  std::vector<BodyContact<D, T>> next;
};

template <int D, class T>
  requires Space<D, T>
struct WorldState {
  std::vector<Body<D, T>> bodies;
  std::vector<BodySource<D, T>> sources;
  std::vector<std::uint32_t> free_indices;
  std::size_t size = 0;

  /// Static bodies have a tree of their own, so that they never have to skip each other.
  DynamicTree<D, T> statics;
  DynamicTree<D, T> others;

  std::vector<std::uint32_t> changed;
  std::vector<std::uint8_t> is_changed;
  ContactLists<D, T> contacts;

  [[nodiscard]] Result<void> check(Id id) const;

  [[nodiscard]] DynamicTree<D, T>& tree_of(std::uint32_t index) {
    return bodies[index].options.kind == BodyKind::Static ? statics : others;
  }

  /// Brings a body's placed shape and its boxes in line with its source.
  void place(std::uint32_t index, bool in_tree);
  void mark_changed(std::uint32_t index);

  /// Visits the bodies that may overlap `box`.
  void near(const Aabb<D, T>& box, const std::invocable<Body<D, T>> auto& visit) const {
    for (const DynamicTree<D, T>* tree : {&statics, &others}) {
      tree->overlapping(box, [&](std::uint32_t index) {
        if (overlaps(box, bodies[index].box)) visit(bodies[index]);
        return true;
      });
    }
  }

  /// Visits the bodies that a moving box may meet. `visit` returns the new limit on time.
  void along(const Aabb<D, T>& box, const Vec<D, T>& motion, T limit,
             const std::invocable<Body<D, T>> auto& visit) const {
    for (const DynamicTree<D, T>* tree : {&statics, &others}) {
      tree->along(box, motion, limit,
                  [&](std::uint32_t index, T) { return limit = visit(bodies[index]); });
    }
  }

  /// The first of the bodies that `counts` which a moving shape runs into.
  [[nodiscard]] std::optional<BodySweepHit<D, T>> sweep(
      const Shape<D, T>& shape, const Vec<D, T>& motion,
      Callback<bool, const Body<D, T>&> counts) const;
};

}  // namespace choque::detail
