#pragma once

#include "piece/core.hpp"
#include "shapes/moments.hpp"
#include "shapes/posed.hpp"

namespace choque::detail {

template <int D, class T>
inline CustomCore<D> core_of(const Custom<D, T>& custom, const Point<D>& origin) {
  const CustomData<D>& data = Access::data(custom);
  Basis<D> axes(custom.pose().rotation.matrix());
  return {Point<D>(custom.pose().position) - origin + axes * data.center,
          data.radius,
          data.outer_radius,
          {axes, &data}};
}

template <int D, class T>
Result<Custom<D, T>> resized(const Custom<D, T>& custom, T factor);

/// Points on the surface, relative to the core's position. No plane of their hull lies deeper than
/// `tolerance`, unless there are `enough` points before that.
template <int D>
std::vector<Point<D>> points_on(const CustomCore<D>& core, double tolerance, std::size_t enough);

template <int D, class T>
void add_moments(const Custom<D, T>& custom, const Point<D>& origin, Moments<D>& sum);

}  // namespace choque::detail
