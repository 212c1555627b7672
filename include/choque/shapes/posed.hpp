#pragma once

#include <memory>
#include <type_traits>
#include <utility>

#include "choque/math/pose.hpp"

namespace choque {

namespace detail {
template <class Geometry>
struct Instance;

template <class S>
concept IsPosed = requires(const S& shape) { shape.pose().rotation; };
}  // namespace detail

/// What `Convex`, `Custom`, `Compound`, `Mesh` and `HeightField` are made of: immutable geometry,
/// shared between copies, and a pose. Moving one copies it, so no such shape is ever empty.
template <int D, class T, class Geometry>
  requires Space<D, T>
class Posed {
  static_assert(detail::IsBuilt<D, T>::value);

 public:
  /// Shares the geometry.
  Posed(const Posed&) = default;

  /// Shares the geometry.
  Posed& operator=(const Posed&) = default;

  /// Where `transformed` has put the geometry. The identity for a shape just built.
  [[nodiscard]] const Pose<D, T>& pose() const { return pose_; }

 protected:
  /// @cond
  explicit Posed(std::shared_ptr<const Geometry> data) : data_(std::move(data)) {}
  ~Posed() = default;
  /// @endcond

 private:
  friend detail::Access;
  template <class S>
    requires detail::IsPosed<S>
  friend S unposed(S shape);

  std::shared_ptr<const Geometry> data_;
  Pose<D, T> pose_;
};

/// The shape as it was built, before `transformed` placed it. Save this and the `pose()`: the
/// coordinates of a placed shape are rounded.
template <class S>
  requires detail::IsPosed<S>
[[nodiscard]] S unposed(S shape) {
  shape.pose_ = {};
  return shape;
}

}  // namespace choque
