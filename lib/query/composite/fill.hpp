#pragma once

#include <optional>

#include "choque/query/cast.hpp"
#include "choque/query/contact.hpp"
#include "query/composite/piece_pairs.hpp"
#include "query/sweep/impact.hpp"
#include "shapes/visit.hpp"

/// The fill of a solid mesh or height field. Its triangles alone would push a shape out through the
/// nearer side. So a shape is buried once the centre of any of its pieces is in the fill, and the
/// queries ask about that first.
namespace choque::detail {

template <int D, class T>
inline bool has_fill([[maybe_unused]] ShapeRef<D, T> shape) {
  if constexpr (D == 3) {
    return is_surface(shape.kind) && visit_surface(shape, [](const auto& each) {
             return Access::data(each).geometry->solid;
           });
  }
  return false;
}

/// The unit direction in which a shape's fill goes on without end, or zero.
template <int D, class T>
inline Point<D> depths_of([[maybe_unused]] ShapeRef<D, T> shape) {
  if constexpr (D == 3) {
    if (shape.kind == ShapeKind::HeightField && has_fill(shape)) {
      const HeightField<T>& field = as_3d<HeightField>(shape);
      return Point<3>(field.pose().rotation.matrix()[1]) *
             std::copysign(1.0, -Access::data(field).scale.y);
    }
  }
  return Point<D>(0);
}

/// One of two shapes, buried in the other.
template <int D, class T>
struct Burial {
  Contact<D, T> contact;  ///< Its push parts the whole shapes.
  Vec<D, T> point;        ///< Both contain it.
  bool a_is_buried;
};

/// A surface here is a mesh or a height field, solid or not.
template <std::floating_point T>
struct Fill {
  /// Whether a point that is off the surface is within a mesh's closed shells, or under a field.
  static bool holds(ShapeRef<3, T> surface, const Vec<3, T>& point);

  /// A piece of b whose centre is in or on the surface, which is a.
  static std::optional<PieceId> buried_piece(ShapeRef<3, T> surface, const TwoShapes<3, T>& shapes);

  /// The normal of a triangle that points out of the fill.
  static Point<3> outwards(ShapeRef<3, T> surface, std::uint32_t triangle);

  static bool is_buried(ShapeRef<3, T> a, ShapeRef<3, T> b);
  static std::optional<Burial<3, T>> burial(ShapeRef<3, T> a, ShapeRef<3, T> b);
  /// The buried shape's points under the plane that the push takes it to.
  static Manifold<3, T> manifold(ShapeRef<3, T> a, ShapeRef<3, T> b, const Burial<3, T>& burial,
                                 double margin);
};

template <int D, class T>
inline bool is_buried([[maybe_unused]] ShapeRef<D, T> a, [[maybe_unused]] ShapeRef<D, T> b) {
  if constexpr (D == 3) return (has_fill(a) || has_fill(b)) && Fill<T>::is_buried(a, b);
  return false;
}

template <int D, class T>
inline std::optional<Burial<D, T>> burial_of([[maybe_unused]] ShapeRef<D, T> a,
                                             [[maybe_unused]] ShapeRef<D, T> b) {
  if constexpr (D == 3) {
    if (has_fill(a) || has_fill(b)) return Fill<T>::burial(a, b);
  }
  return std::nullopt;
}

/// Calls `use` with the one manifold of a buried shape. False if neither is buried.
template <int D, class T>
inline bool with_buried_manifold([[maybe_unused]] ShapeRef<D, T> a,
                                 [[maybe_unused]] ShapeRef<D, T> b, [[maybe_unused]] double margin,
                                 [[maybe_unused]] const std::invocable<Manifold<D, T>> auto& use) {
  if constexpr (D == 3) {
    if (const auto burial = burial_of(a, b)) {
      use(Fill<T>::manifold(a, b, *burial, margin));
      return true;
    }
  }
  return false;
}

/// As any shape that starts sunk, a buried one is stopped at once if it moves deeper.
template <int D, class T>
inline std::optional<SweepHit<D, T>> hit_of(const Burial<D, T>& burial, const Point<D>& motion) {
  const auto& [normal, depth, part_a, part_b] = burial.contact;
  if (!Sweep<D>{motion, 1, Rounding::of<T>(Point<D>(0))}.leads_into(Point<D>(normal)))
    return std::nullopt;
  return SweepHit<D, T>{0, burial.point, normal, part_a, part_b};
}

/// The same contact, from the second shape to the first.
template <int D, class T>
inline Contact<D, T> reversed(const Contact<D, T>& contact) {
  return {-contact.normal, contact.depth, contact.part_b, contact.part_a};
}

}  // namespace choque::detail
