#pragma once

#include <utility>

#include "simd/batch_kernels.hpp"

/// A batch against planes: a half-space, or the six of a frustum.
namespace choque::simd {

/// A plane in every lane. It gives the height above it of a shape's lowest point.
template <int D, Lanes V>
class PlaneLanes {
 public:
  PlaneLanes() = default;
  explicit PlaneLanes(const UnitPlane<D, ScalarOf<V>>& plane) : level_(-plane.offset) {
    for (int i = 0; i < D; ++i) normal_[i] = V(plane.normal[i]);
  }

  [[nodiscard]] V height_of(const V (&point)[D]) const { return fused_dot(normal_, point, level_); }

  [[nodiscard]] V height_of(const SphereLanes<D, V>& sphere) const {
    return height_of(sphere.center) - sphere.radius;
  }

  [[nodiscard]] V height_of(const CapsuleLanes<D, V>& capsule) const {
    return smaller(height_of(capsule.a), height_of(capsule.b)) - capsule.radius;
  }

  [[nodiscard]] V height_of(const AabbLanes<D, V>& box) const {
    V height = level_;
    for (int i = 0; i < D; ++i)
      height = smaller(multiply_add(normal_[i], box.min[i], height),
                       multiply_add(normal_[i], box.max[i], height));
    return height;
  }

  [[nodiscard]] V height_of(const BoxLanes<D, V>& box) const {
    V height = height_of(box.center);
    for (int i = 0; i < D; ++i)
      height = subtract_product(height, box.half[i], magnitude(fused_dot(normal_, box.axes[i])));
    return height;
  }

 private:
  V normal_[D];
  V level_;
};

/// What the rounding of such a height grows with. It is NaN if a size or a coordinate is.
template <int D, Lanes V>
inline V magnitude_of(const SphereLanes<D, V>& sphere) {
  return sum_abs(sphere.center) + magnitude(sphere.radius);
}

template <int D, Lanes V>
inline V magnitude_of(const CapsuleLanes<D, V>& capsule) {
  return sum_abs(capsule.a) + sum_abs(capsule.b) + magnitude(capsule.radius);
}

template <int D, Lanes V>
inline V magnitude_of(const BoxLanes<D, V>& box) {
  return sum_abs(box.center) + sum_abs(box.half);
}

template <int D, Lanes V>
inline V magnitude_of(const AabbLanes<D, V>& box) {
  return sum_abs(box.min) + sum_abs(box.max);
}

/// Where a height is near 0, the plane's offset is no larger than the shape's magnitude.
template <class Shape, Lanes V = decltype(magnitude_of(std::declval<Shape>()))>
inline V height_error(const Shape& shape) {
  return multiply_add(magnitude_of(shape), V(estimate_error<V>), V(least_square<V>));
}

/// The elements that reach behind each of `Count` planes.
template <int D, Lanes V, class Shape, std::size_t Count>
struct PlanesTest {
  using T = ScalarOf<V>;
  static constexpr bool has_bounds = false;

  PlanesTest(const void* query, const T* const* columns) : many(columns) {
    for (std::size_t plane = 0; plane < Count; ++plane)
      planes[plane] = PlaneLanes<D, V>(static_cast<const UnitPlane<D, T>*>(query)[plane]);
  }

  [[nodiscard]] Verdict<V> operator()(std::size_t first) const {
    const Shape shape = many.at(first);
    V height = planes[0].height_of(shape);
    for (std::size_t plane = 1; plane < Count; ++plane)
      height = larger(planes[plane].height_of(shape), height);
    const V error = height_error(shape);
    return {below(height + error, zero<V>()), not_above(height, error)};
  }

  ColumnReader<V, Shape> many;
  PlaneLanes<D, V> planes[Count];
};

}  // namespace choque::simd
