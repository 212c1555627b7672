#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "choque/math/aabb.hpp"
#include "choque/math/arguments.hpp"
#include "choque/math/ray.hpp"
#include "choque/math/result.hpp"

namespace choque {

template <std::floating_point T>
class Frustum;

namespace detail {

template <int D, class T>
  requires Space<D, T>
class Tree;

template <std::floating_point T>
struct TreeCulling {
  static void cull(const Tree<3, T>& tree, const Frustum<T>& frustum,
                   Callback<bool, std::uint32_t> visit);
};

}  // namespace detail

/// A bounding volume hierarchy over boxes that do not move. Copies share one immutable tree.
/// For boxes that move, use `PairFinder` or `World`.
template <int D, class T = float>
  requires Space<D, T>
class Bvh {
  static_assert(detail::IsBuilt<D, T>::value);

 public:
  /// The first box that a ray or a moving box reaches.
  struct Hit {
    std::uint32_t index = 0;  ///< The box's place in the list given to `create`.
    T t = 0;                  ///< When it is reached; 0 if it is touched from the start.
  };

  /// Takes a box's index. Returning `false` ends the query.
  using Visitor = Callback<bool, std::uint32_t>;

  /// Takes a box's index and the `t` at which it is reached, and returns the `t` beyond which
  /// boxes no longer matter. A negative one ends the query.
  using CastVisitor = Callback<T, std::uint32_t, T>;

  /// A hierarchy of no boxes.
  Bvh() = default;

  /// Builds the hierarchy. A box that is inverted or not finite is an error.
  [[nodiscard]] static Result<Bvh> create(const ListArg<Aabb<D, T>>& boxes);

  /// How many boxes it holds.
  [[nodiscard]] std::size_t size() const;

  /// How many nodes lie on the longest path from the root to a box.
  [[nodiscard]] std::size_t depth() const;

  /// Visits each box that overlaps `box`. Touching counts.
  void overlapping(const Aabb<D, T>& box, Visitor visit) const;

  /// Visits each box that `cull` would keep.
  template <std::same_as<Frustum<T>> F>
    requires(D == 3)
  void overlapping(const F& frustum, Visitor visit) const {
    detail::TreeCulling<T>::cull(tree(), frustum, visit);
  }

  /// Visits each box that contains `point`.
  void containing(const Vec<D, T>& point, Visitor visit) const;

  /// The first box on a ray. Ties go to the lowest index.
  [[nodiscard]] std::optional<Hit> raycast(const Ray<D, T>& ray) const;

  /// Visits the boxes on a ray, the nearest child of each node first.
  void raycast(const Ray<D, T>& ray, CastVisitor visit) const;

  /// The first box that `box` touches as it moves by `motion`, with `t` in [0, 1].
  [[nodiscard]] std::optional<Hit> sweep(const Aabb<D, T>& box, const Vec<D, T>& motion) const;

  /// Visits the boxes that `box` touches as it moves, the nearest child of each node first.
  void sweep(const Aabb<D, T>& box, const Vec<D, T>& motion, CastVisitor visit) const;

 private:
  [[nodiscard]] const detail::Tree<D, T>& tree() const;

  std::shared_ptr<const detail::Tree<D, T>> tree_;
};

}  // namespace choque
