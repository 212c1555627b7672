#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "choque/math/short_list.hpp"
#include "choque/shapes/shape.hpp"

namespace choque {

/// The shortest push that separates two shapes. For a compound or a mesh it is that of the deepest
/// piece, and may not be enough: see `push_out`.
template <int D, class T = float>
  requires Space<D, T>
struct Contact {
  Vec<D, T> normal{T(0)};    ///< Unit, from the first shape to the second.
  T depth = 0;               ///< Move the second shape by `normal * depth` and the two touch.
  std::uint32_t part_a = 0;  ///< The first shape's part or triangle; 0 if it is convex.
  std::uint32_t part_b = 0;  ///< The second shape's part or triangle; 0 if it is convex.

  /// Whether all fields are equal.
  bool operator==(const Contact&) const = default;
};

/// One place where two shapes press on each other.
template <int D, class T = float>
  requires Space<D, T>
struct ContactPoint {
  Vec<D, T> position{T(0)};  ///< Halfway between the two surfaces, along the normal.
  T depth = 0;               ///< How far the surfaces overlap here; negative for a gap.
  std::uint32_t id = 0;      ///< The same from frame to frame while the same features meet.

  /// Whether all fields are equal.
  bool operator==(const ContactPoint&) const = default;
};

/// Up to 2 contact points in 2D and 4 in 3D.
template <int D, class T = float>
using ContactPoints = ShortList<ContactPoint<D, T>, D == 2 ? 2 : 4>;

/// A contact, and the points that span the area of contact.
template <int D, class T = float>
  requires Space<D, T>
struct Manifold : Contact<D, T> {
  ContactPoints<D, T> points{};  ///< At least one.

  /// Whether all fields are equal.
  bool operator==(const Manifold&) const = default;
};

namespace detail {

/// Given a constant, GCC zeroes all of an empty optional, which takes as long as two spheres do.
inline std::nullopt_t nothing() { return std::nullopt; }

template <int D, class T>
  requires Space<D, T>
struct ContactQueries {
  static bool overlaps(ShapeRef<D, T> a, ShapeRef<D, T> b);
  static void collide(ShapeRef<D, T> a, ShapeRef<D, T> b, T margin,
                      std::optional<Contact<D, T>>& out);
  static bool push_out(ShapeRef<D, T> a, ShapeRef<D, T> b, Vec<D, T>& out);
};

template <int D, class T>
  requires Space<D, T>
struct ManifoldQueries {
  static void manifold(ShapeRef<D, T> a, ShapeRef<D, T> b, T margin,
                       std::optional<Manifold<D, T>>& out);
  static void manifolds(ShapeRef<D, T> a, ShapeRef<D, T> b, T margin,
                        std::vector<Manifold<D, T>>& out);
  static void merged_manifolds(ShapeRef<D, T> a, ShapeRef<D, T> b, T margin,
                               std::vector<Manifold<D, T>>& out);
};

}  // namespace detail

/// Whether two shapes share a point. Touching counts.
template <ShapeArg A, ShapeArg B>
[[nodiscard]] bool overlaps(const A& a, const B& b) {
  return Like<detail::ContactQueries, A>::overlaps(detail::ref(a), detail::ref_like<A>(b));
}

/// The shortest push that separates two shapes, if they are within `margin` of each other. Touching
/// gives depth 0, and shapes that are apart get their distance as a negative depth. A negative or
/// NaN margin is 0.
template <ShapeArg A, ShapeArg B>
[[nodiscard]] CHOQUE_INLINE std::optional<Like<Contact, A>> collide(const A& a, const B& b,
                                                                    ScalarOf<A> margin = 0) {
  std::optional<Like<Contact, A>> contact;
  Like<detail::ContactQueries, A>::collide(detail::ref(a), detail::ref_like<A>(b), margin, contact);
  return contact;
}

/// Whether two shapes overlap by more than touching: whether `collide` gives a depth above 0.
template <ShapeArg A, ShapeArg B>
[[nodiscard]] bool penetrates(const A& a, const B& b) {
  const std::optional<Like<Contact, A>> contact = choque::collide(a, b);
  return contact && contact->depth > 0;
}

/// A translation that moves `b` clear of every piece of `a`, or nothing if they do not overlap.
/// It is the shortest for convex shapes, and for any others while the contact is shallow. Two
/// half-spaces that no translation parts give nothing too.
template <ShapeArg A, ShapeArg B>
[[nodiscard]] CHOQUE_INLINE std::optional<VecOf<A>> push_out(const A& a, const B& b) {
  VecOf<A> push{};
  if (!Like<detail::ContactQueries, A>::push_out(detail::ref(a), detail::ref_like<A>(b), push))
    return std::nullopt;
  return push;
}

/// The contact that `collide` gives, with its points. Points up to `margin` apart count too.
template <ShapeArg A, ShapeArg B>
[[nodiscard]] CHOQUE_INLINE std::optional<Like<Manifold, A>> manifold(const A& a, const B& b,
                                                                      ScalarOf<A> margin = 0) {
  std::optional<Like<Manifold, A>> found(detail::nothing());
  Like<detail::ManifoldQueries, A>::manifold(detail::ref(a), detail::ref_like<A>(b), margin, found);
  return found;
}

/// Replaces the contents of `out` with a manifold for each pair of pieces within `margin`, ordered
/// by `part_a` and then `part_b`.
template <ShapeArg A, ShapeArg B>
void manifolds(const A& a, const B& b, std::vector<Like<Manifold, A>>& out,
               ScalarOf<A> margin = 0) {
  Like<detail::ManifoldQueries, A>::manifolds(detail::ref(a), detail::ref_like<A>(b), margin, out);
}

/// Replaces the contents of `out` with a manifold for each distinct normal: a box on a flat mesh
/// has one. Each names its deepest pair of pieces. Nothing is allocated if `out` has room.
template <ShapeArg A, ShapeArg B>
void merged_manifolds(const A& a, const B& b, std::vector<Like<Manifold, A>>& out,
                      ScalarOf<A> margin = 0) {
  Like<detail::ManifoldQueries, A>::merged_manifolds(detail::ref(a), detail::ref_like<A>(b), margin,
                                                     out);
}

}  // namespace choque
