#pragma once

#include <cstdint>

#include "shapes/core_of.hpp"
#include "shapes/field/height_grid.hpp"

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

  /// A half-space becomes one block, which stands for it within `reach` of the origin.
  Pieces(ShapeRef<D, T> shape, const Point<D>& origin, double reach = 0);

  /// The number of pieces, counting the triangles that a height field's holes leave out.
  [[nodiscard]] std::uint32_t size() const { return data_ != nullptr ? data_->piece_count : 1; }
  [[nodiscard]] ShapeKind kind() const { return shape_.kind; }
  [[nodiscard]] const Point<D>& origin() const { return origin_; }
  [[nodiscard]] Core<D> operator[](std::uint32_t piece) const;

  /// The same for a mesh or a height field, where the form is known.
  [[nodiscard]] TriangleCore<3> triangle(std::uint32_t piece) const
    requires(D == 3)
  {
    Triangle<3, T> corners = mesh_ != nullptr ? mesh_->triangle(piece) : field_->triangle(piece);
    Point<3> first(corners.a);
    Point<3> u = Point<3>(corners.b) - first;
    Point<3> v = Point<3>(corners.c) - first;
    first -= data_->center;
    if (scaled_) {
      first *= scale_;
      u *= scale_;
      v *= scale_;
      if (scale_.x * scale_.y * scale_.z < 0) std::swap(u, v);
    }
    const double reach = std::sqrt(greater(length_squared(u), length_squared(v)));
    if (turned_) {
      first = axes_ * first;
      u = axes_ * u;
      v = axes_ * v;
    }
    return {first + enclosure_.position, 0, reach, {{Point<3>(0), u, v}}};
  }

  /// Visits every piece, in the user's order.
  void for_each(const std::invocable<std::uint32_t> auto& visit) const {
    for (std::uint32_t part = 0; part < size(); ++part) {
      if (field_ == nullptr || !field_->is_hole(field_->triangle(part))) visit(piece(part));
    }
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
  [[nodiscard]] std::uint32_t extreme(const Point<D>& direction) const;

  [[nodiscard]] bool has_tree() const { return data_ != nullptr; }

  /// Whether a unit normal of a piece is one of the whole shape.
  [[nodiscard]] Exposure exposure(std::uint32_t piece, const Point<D>& normal) const;

  /// Whether a normal that is only `Partly` exposed is exposed at this point of the piece.
  [[nodiscard]] bool is_open_at(std::uint32_t piece, const Point<D>& normal, const Point<D>& point,
                                double slack) const;

  /// Visits the patches of a compound's skin that may be within `margin` of `core`.
  void skin_near(const Core<D>& core, double margin, Callback<bool, const Patch<D>&> visit) const;

  [[nodiscard]] bool one_sided() const { return mesh_ != nullptr && mesh_->one_sided; }

 private:
  class PairDescent;

  /// Into the coordinates that the geometry is stored in.
  [[nodiscard]] Point<D> vector_to_local(const Point<D>& v) const {
    return scaled_ ? v * axes_ / scale_ : v * axes_;
  }
  [[nodiscard]] Point<D> to_local(const Point<D>& point) const {
    return vector_to_local(point - enclosure_.position) + data_->center;
  }
  [[nodiscard]] Point<D> normal_to_local(const Point<D>& normal) const {
    if (scaled_) return unit_or(normal * axes_ * scale_);
    return turned_ ? normal * axes_ : normal;
  }
  /// The most that a length in the world grows by on its way there.
  [[nodiscard]] double stretch_to_local() const { return scaled_ ? max_abs(1.0 / scale_) : 1; }

  /// Every source as a tree of boxes, along its own axes and at its size in the world.
  [[nodiscard]] Entry<D, T> root() const { return {at_scale(data_->box), 0}; }
  [[nodiscard]] const simd::TreeNode<D, T>& open(std::uint32_t branch,
                                                 simd::TreeNode<D, T>& room) const;
  [[nodiscard]] bool is_piece(std::uint32_t branch) const {
    return tree_ != nullptr ? tree_->is_last(branch) : (branch & simd::triangle_flag) != 0;
  }
  [[nodiscard]] Aabb<D, T> at_scale(const Aabb<D, T>& box) const {
    if (!scaled_) return box;
    const Vec<D, T> from(Point<D>(box.min) * scale_);
    const Vec<D, T> to(Point<D>(box.max) * scale_);
    return {min_each(from, to), max_each(from, to)};
  }
  [[nodiscard]] Point<D> scaled_center() const { return data_->center * scale_; }
  [[nodiscard]] const simd::TreeKernels<D, T>& kernels() const {
    return tree_ != nullptr ? tree_->kernels() : simd::best_kernels<simd::TreeKernels<D, T>>();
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
  Point<D> scale_{1};

  /// Pieces are taken relative to the data's centre, scaled, turned by `axes_`, and put at the
  /// enclosure's position. Null for a convex shape.
  const Extents<D, T>* data_ = nullptr;
  const Tree<D, T>* tree_ = nullptr;
  const CompoundData<D, T>* compound_ = nullptr;
  const MeshData<T>* mesh_ = nullptr;
  const HeightGrid<T>* field_ = nullptr;
  bool turned_ = false;
  bool scaled_ = false;
};

}  // namespace choque::detail
