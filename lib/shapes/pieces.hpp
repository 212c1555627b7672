#pragma once

#include <cstdint>

#include "shapes/core_of.hpp"

namespace choque::detail {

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

 private:
  /// A box around `core` in the coordinates of the tree.
  [[nodiscard]] Aabb<D, T> local_box(const Core<D>& core, double margin) const;

  ShapeRef<D, T> shape_;
  Point<D> origin_;
  Core<D> enclosure_;
  Basis<D> axes_{1};

  /// Pieces are taken relative to the data's centre, turned by `axes_`, and put at the enclosure's
  /// position. Null for a convex shape.
  const CompositeData<D, T>* data_ = nullptr;
  bool turned_ = false;
};

}  // namespace choque::detail
