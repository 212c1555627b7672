#pragma once

#include <cstdint>

#include "shapes/core_of.hpp"

namespace choque::detail {

/// A limit in a tree's scalar that rounding has not made smaller.
template <std::floating_point T>
inline T at_least(double limit) {
  return static_cast<T>(limit * (1 + 16 * epsilon<T>));
}

/// Any shape as a set of convex pieces, relative to a query's origin. A convex shape is one piece.
///
/// The searches may visit more pieces than they need to, but never miss one.
template <int D, class T>
  requires Space<D, T>
class Pieces {
 public:
  using Visitor = Callback<bool, std::uint32_t>;
  using Narrower = Callback<double, std::uint32_t>;

  Pieces(ShapeRef<D, T> shape, const Point<D>& origin);

  [[nodiscard]] std::uint32_t size() const {
    return data_ != nullptr ? static_cast<std::uint32_t>(data_->tree.size()) : 1;
  }
  [[nodiscard]] ShapeKind kind() const { return shape_.kind; }
  [[nodiscard]] const Point<D>& origin() const { return origin_; }
  [[nodiscard]] Core<D> operator[](std::uint32_t piece) const;

  /// The same for a mesh, where the form is known.
  [[nodiscard]] TriangleCore<3> triangle(std::uint32_t piece) const
    requires(D == 3)
  {
    Point<3> first = mesh_->corner(3 * piece);
    Point<3> u = mesh_->corner(3 * piece + 1) - first;
    Point<3> v = mesh_->corner(3 * piece + 2) - first;
    const double reach = std::sqrt(greater(length_squared(u), length_squared(v)));
    first -= data_->center;
    if (turned_) {
      first = axes_ * first;
      u = axes_ * u;
      v = axes_ * v;
    }
    return {first + enclosure_.position, 0, reach, {{Point<3>(0), u, v}}};
  }

  /// The number by which the user knows a piece.
  [[nodiscard]] std::uint32_t part(std::uint32_t piece) const {
    if constexpr (D == 3) {
      if (mesh_ != nullptr) return mesh_->index_of(piece);
    }
    return piece;
  }

  /// The inverse of `part`. A mesh's pieces are not numbered without gaps.
  [[nodiscard]] std::uint32_t piece(std::uint32_t part) const {
    if constexpr (D == 3) {
      if (mesh_ != nullptr) return mesh_->slots[part];
    }
    return part;
  }

  /// One core that holds every piece.
  [[nodiscard]] const Core<D>& enclosure() const { return enclosure_; }

  [[nodiscard]] Pieces moved(const Point<D>& offset) const;

  /// Visits the pieces within `margin` of `core`, until `visit` returns false.
  void near(const Core<D>& core, double margin, Visitor visit) const;

  /// Visits the pieces that `core` meets before it has moved by `limit * motion`, roughly in order.
  /// `visit` returns the new limit.
  void along(const Core<D>& core, const Point<D>& motion, double limit, Narrower visit) const;

  /// Visits the pieces within `limit` of `core`, roughly in order. `visit` returns the new limit.
  void nearest(const Core<D>& core, double limit, Narrower visit) const;

  /// Visits the pairs of its own pieces and those of `other` that may be within `limit`, roughly in
  /// order, by descending both trees together. `visit` returns the new limit; a negative one stops.
  void pairs_with(const Pieces& other, double limit,
                  Callback<double, std::uint32_t, std::uint32_t> visit) const;

  /// The piece that reaches farthest along a unit direction.
  [[nodiscard]] Core<D> extreme(const Point<D>& direction) const;

  [[nodiscard]] bool has_tree() const { return data_ != nullptr; }

  /// Whether a unit normal of a piece is one of the whole shape.
  [[nodiscard]] Exposure exposure(std::uint32_t piece, const Point<D>& normal) const;

  /// Decides a `Partly` at a point of the piece.
  [[nodiscard]] bool is_open_at(std::uint32_t piece, const Point<D>& normal, const Point<D>& point,
                                double slack) const;

  /// Visits the patches of a compound's skin that may be within `margin` of `core`.
  void skin_near(const Core<D>& core, double margin, Callback<bool, const Patch<D>&> visit) const;

  [[nodiscard]] bool one_sided() const { return mesh_ != nullptr && mesh_->one_sided; }

 private:
  class PairDescent;

  [[nodiscard]] Point<D> to_local(const Point<D>& point) const {
    return (point - enclosure_.position) * axes_ + data_->center;
  }

  [[nodiscard]] simd::Envelope<T> envelope_of(const Core<D>& core, double margin) const
    requires(D == 3);

  [[nodiscard]] double rounding_near(const Core<D>& core, double local_magnitude) const;

  /// A box around `core` in the coordinates of the tree.
  [[nodiscard]] Aabb<D, T> local_box(const Core<D>& core, double margin) const;

  ShapeRef<D, T> shape_;
  Point<D> origin_;
  Core<D> enclosure_;
  Basis<D> axes_{1};

  /// Pieces are taken relative to the data's centre, turned by `axes_`, and put at the enclosure's
  /// position. Null for a convex shape.
  const CompositeData<D, T>* data_ = nullptr;
  const CompoundData<D, T>* compound_ = nullptr;
  const MeshData<T>* mesh_ = nullptr;
  bool turned_ = false;
};

}  // namespace choque::detail
