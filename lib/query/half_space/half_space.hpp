#pragma once

#include <optional>
#include <vector>

#include "choque/query/cast.hpp"
#include "choque/query/contact.hpp"
#include "query/convex/pair.hpp"
#include "query/manifold/points.hpp"
#include "shapes/pieces.hpp"

namespace choque::detail {

template <int D, class T>
inline bool has_half_space(ShapeRef<D, T> a, ShapeRef<D, T> b) {
  return a.kind == ShapeKind::HalfSpace || b.kind == ShapeKind::HalfSpace;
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
  void merged_manifold(double margin, std::vector<Manifold<D, T>>& out) const;
  void sweep(const Point<D>& motion, std::optional<SweepHit<D, T>>& out) const;

 private:
  /// From a to b.
  [[nodiscard]] Point<D> normal() const { return plane_is_b_ ? -plane_.normal : plane_.normal; }
  [[nodiscard]] Point<D> lowest_point() const;
  [[nodiscard]] double depth_of(const Core<D>& core) const;
  [[nodiscard]] double slack_of(const Core<D>& core) const;
  [[nodiscard]] Contact<D, T> contact_of(std::uint32_t piece, double depth) const;
  [[nodiscard]] ManifoldPoints<D> points_of(const Core<D>& core, double depth, double margin) const;
  [[nodiscard]] Manifold<D, T> manifold_of(const Contact<D, T>& contact,
                                           const ManifoldPoints<D>& points) const;
  /// Visits each piece within the margin, with its depth and its points.
  void for_each_piece(double margin,
                      Callback<bool, std::uint32_t, double, const ManifoldPoints<D>&> visit) const;
  void meet_other_plane(const Plane<D>& other);

  bool plane_is_b_;
  Point<D> origin_;
  Plane<D> plane_;
  Pieces<D, T> other_;
  std::uint32_t piece_;
  Core<D> lowest_;
  double depth_;
};

}  // namespace choque::detail
