#pragma once

#include <cstddef>

#include "choque/math/arguments.hpp"
#include "choque/math/points.hpp"
#include "choque/math/result.hpp"
#include "choque/shapes/posed.hpp"

namespace choque {

template <int D, class T = float>
  requires Space<D, T>
class Shape;

template <int D, class T = float>
  requires Space<D, T>
class Compound;

namespace detail {

template <int D, class T>
  requires Space<D, T>
struct CompoundData;

template <std::floating_point T>
struct Outlines {
  static Result<Compound<2, T>> cut_up(const PointsArg<2, T>& outline,
                                       const ListArg<PointsArg<2, T>>& holes);
};

}  // namespace detail

/// A solid made of convex parts. Cheap to copy.
template <int D, class T>
  requires Space<D, T>
class Compound : public Posed<D, T, detail::CompoundData<D, T>> {
 public:
  /// The union of one or more bounded convex shapes, which keep their order. They may overlap.
  /// A compound among them is replaced by its own parts, which are numbered on from there.
  [[nodiscard]] static Result<Compound> create(const ListArg<Shape<D, T>>& parts);

  /// Cuts an outline, which may be concave and have holes, into few convex parts.
  ///
  /// Either winding will do, and so will repeated, collinear and closing vertices. Rings may touch
  /// themselves and each other, at points or along edges. Edges that cross are an error that names
  /// them; edge `i` starts at vertex `i`.
  [[nodiscard]] static Result<Compound> from_outline(const PointsArg<D, T>& outline,
                                                     const ListArg<PointsArg<D, T>>& holes = {})
    requires(D == 2)
  {
    return detail::Outlines<T>::cut_up(outline, holes);
  }

  /// How many parts it has.
  [[nodiscard]] std::size_t part_count() const;

  /// A part in world space. Throws `ResultError` if `index` is not below `part_count()`.
  [[nodiscard]] Shape<D, T> part(std::size_t index) const;

 private:
  friend detail::Access;

  explicit Compound(std::shared_ptr<const detail::CompoundData<D, T>> data)
      : Compound::Posed(std::move(data)) {}
};

}  // namespace choque
