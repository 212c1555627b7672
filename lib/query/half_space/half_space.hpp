#pragma once

#include <optional>
#include <vector>

#include "choque/query/cast.hpp"
#include "choque/query/contact.hpp"
#include "query/convex/pair.hpp"
#include "query/manifold/plane_points.hpp"
#include "source/source.hpp"

namespace choque::detail {

template <int D, class T>
inline bool has_half_space(ShapeRef<D, T> a, ShapeRef<D, T> b) {
  return a.kind == ShapeKind::HalfSpace || b.kind == ShapeKind::HalfSpace;
}

/// How deep a piece is under a plane: negative for a gap, and NaN if either is not finite.
template <int D>
inline double depth_under(const Plane<D>& plane, const AnyCore auto& core) {
  const double depth = plane.offset + core.support_height(-plane.normal) + core.radius;
  const double lost = noise(core, PointCore<D>{plane.normal * plane.offset, 0, 0, {}});
  if (!(lost < greatest_safe_length)) return std::numeric_limits<double>::quiet_NaN();
  return depth >= -lost ? settled(depth, lost) : as_gap(depth);
}

template <std::floating_point T, int D>
inline double slack_under(const Plane<D>& plane, const AnyCore auto& core) {
  return Rounding::of<T>(Point<D>(0))
      .slack(core, PointCore<D>{plane.normal * plane.offset, 0, 0, {}});
}

/// Calls `use(plane, plane_is_b, core, origin)` for a half-space and a convex shape, in either
/// order, with the form known. False for any other pair.
template <int D, class T>
inline bool with_plane_and_piece(ShapeRef<D, T> a, ShapeRef<D, T> b, const auto& use) {
  const bool plane_is_b = b.kind == ShapeKind::HalfSpace;
  const ShapeRef<D, T> other = plane_is_b ? a : b;
  if (!has_half_space(a, b) || !is_one_piece(other)) return false;
  visit_convex(other, [&](const auto& shape) {
    Point<D> origin = anchor_of(shape);
    use(plane_of(as<HalfSpace>(plane_is_b ? b : a), origin), plane_is_b, core_of(shape, origin),
        origin);
  });
  return true;
}

/// A half-space and any other shape, in either order. Only the other's lowest point matters, and
/// one support call finds it.
///
/// Two half-spaces that face each other have a gap or a depth like any pair. Any other two overlap
/// without end: their depth is infinite, along the first one's normal.
template <int D, class T>
  requires Space<D, T>
class HalfSpacePair {
 public:
  HalfSpacePair(ShapeRef<D, T> a, ShapeRef<D, T> b);

  static void raycast(const HalfSpace<D, T>& shape, const Ray<D, T>& ray,
                      std::optional<RayHit<D, T>>& out);

  /// Negative for a gap, and NaN if a shape is not finite.
  [[nodiscard]] double depth() const { return depth_; }
  [[nodiscard]] Closest<D> closest() const;
  [[nodiscard]] const Point<D>& origin() const { return origin_; }
  /// The contact of the lowest piece, however far apart they are.
  [[nodiscard]] Contact<D, T> contact() const { return contact_of(piece_, depth_); }
  [[nodiscard]] bool is_within(double margin) const { return depth_ >= -margin; }

  bool push_out(Vec<D, T>& out) const;
  void manifold(double margin, std::optional<Manifold<D, T>>& out) const;
  void manifolds(double margin, std::vector<Manifold<D, T>>& out) const;
  [[nodiscard]] std::optional<Manifold<D, T>> merged_manifold(double margin) const;
  void sweep(const Point<D>& motion, std::optional<SweepHit<D, T>>& out) const;

 private:
  /// From a to b.
  [[nodiscard]] Point<D> normal() const { return plane_is_b_ ? -plane_.normal : plane_.normal; }
  [[nodiscard]] Point<D> lowest_point() const;
  [[nodiscard]] double slack_of(const Core<D>& core) const;
  [[nodiscard]] Contact<D, T> contact_of(PieceId piece, double depth) const;
  [[nodiscard]] ManifoldPoints<D> points_of(const Core<D>& core, double depth, double margin) const;
  [[nodiscard]] Manifold<D, T> manifold_of(const Contact<D, T>& contact,
                                           const ManifoldPoints<D>& points) const;
  /// Visits each piece within the margin, with its depth and its points.
  void for_each_piece(double margin,
                      Callback<bool, PieceId, double, const ManifoldPoints<D>&> visit) const;
  void meet_other_plane(const Plane<D>& other);

  bool plane_is_b_;
  Point<D> origin_;
  Plane<D> plane_;
  Source<D, T> other_;
  PieceId piece_;
  Core<D> lowest_;
  double depth_;
};

}  // namespace choque::detail
