#pragma once

#include <vector>

#include "choque/shapes/custom.hpp"
#include "math/geometry.hpp"
#include "math/inlining.hpp"

namespace choque::detail {

/// A user's support function, and what sampling it showed of the shape.
template <int D>
struct CustomData {
  SupportFunction function;
  double scale = 1;
  double radius = 0;

  Point<D> center{0};  ///< In the shape. The members below are relative to it.
  double inner_radius = 0;
  double outer_radius = 0;
  double rounding = 0;  ///< How far the user's scalar may put a point off the shape.
  bool in_float = false;
  std::vector<Point<D>> samples{};

  /// The user's own answer for a unit direction, at the shape's scale.
  [[nodiscard]] Point<D> ask(const Point<D>& direction) const {
    const Point<D> own = scale < 0 ? -direction : direction;
    Point<D> point;
    function.call(function.callable.get(), &own[0], &point[0]);
    return point * scale;
  }

  /// An answer that is not finite, or is outside the bounds that the function gave at first, is
  /// replaced by the best sample. So no function can break the bounds that the searches rely on.
  [[nodiscard]] Point<D> support(const Point<D>& direction) const {
    const Point<D> point = ask(unit_or(direction)) - center;
    if (length_squared(point) <= outer_radius * outer_radius) return point;
    return std::ranges::max(samples, {},
                            [&](const Point<D>& sample) { return glm::dot(sample, direction); });
  }
};

/// A `SupportMap` and no more. `axes` may be any linear map.
template <int D>
struct CustomForm {
  Basis<D> axes;
  const CustomData<D>* data;

  [[nodiscard]] Point<D> support(const Point<D>& direction) const;
  [[nodiscard]] double support_height(const Point<D>& direction) const {
    return glm::dot(support(direction), direction);
  }
  [[nodiscard]] double inner_radius() const { return data->inner_radius; }
  void turn(const Basis<D>& rotation) { axes = rotation * axes; }
};

/// It is not inlined, so that it adds little to the loops that serve every form.
template <int D>
CHOQUE_NOINLINE Point<D> CustomForm<D>::support(const Point<D>& direction) const {
  return axes * data->support(direction * axes);
}

}  // namespace choque::detail
