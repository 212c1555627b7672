#pragma once

#include <concepts>
#include <memory>
#include <type_traits>
#include <utility>

#include "choque/math/result.hpp"
#include "choque/shapes/posed.hpp"

namespace choque {
namespace detail {

template <int D>
struct CustomData;

/// A user's callable, and a function that calls it with plain coordinates.
struct SupportFunction {
  std::shared_ptr<const void> callable;
  void (*call)(const void* callable, const double* direction, double* point);
};

}  // namespace detail

/// A convex shape of your own, given by its support function. Cheap to copy.
template <int D, class T = float>
  requires Space<D, T>
class Custom : public Posed<D, T, detail::CustomData<D>> {
 public:
  /// Every point within `radius` of the convex set whose farthest point along a
  /// unit direction is `support(direction)`.
  ///
  /// `support` is copied. It must give the same point for the same direction, must not throw, and
  /// is called from any thread that queries the shape. It is tried here in some hundred directions,
  /// and a point that is not finite is an error. If it describes no convex set, the results of
  /// queries mean nothing, but they still end.
  template <class Support>
    requires std::is_invocable_r_v<Vec<D, T>, const Support&, Vec<D, T>>
  [[nodiscard]] static Result<Custom> create(Support support, T radius = 0) {
    const auto call = [](const void* callable, const double* direction, double* point) {
      Vec<D, T> own(0);
      for (int axis = 0; axis < D; ++axis) own[axis] = static_cast<T>(direction[axis]);
      own = (*static_cast<const Support*>(callable))(Vec<D, T>(own));
      for (int axis = 0; axis < D; ++axis) point[axis] = own[axis];
    };
    return sampled({std::make_shared<const Support>(std::move(support)), call}, radius);
  }

  /// What it is rounded by.
  [[nodiscard]] T radius() const;

 private:
  friend detail::Access;

  static Result<Custom> sampled(const detail::SupportFunction& function, T radius);

  explicit Custom(std::shared_ptr<const detail::CustomData<D>> data)
      : Custom::Posed(std::move(data)) {}
};

}  // namespace choque
