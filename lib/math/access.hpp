#pragma once

#include <utility>

#include "choque/math/vec.hpp"

namespace choque::detail {

struct Access {
  template <class Made, class... Args>
    requires std::is_class_v<Made>
  static Made make(Args&&... args) {
    return Made(std::forward<Args>(args)...);
  }

  template <class Owner>
    requires std::is_class_v<Owner>
  static const auto& data(const Owner& owner) {
    return *owner.data_;
  }

  template <class Owner>
    requires std::is_class_v<Owner>
  static auto index(const Owner& owner) {
    return owner.index_;
  }

  /// A shape with the same shared geometry, under another pose.
  template <class Posed, class NewPose>
    requires std::is_class_v<Posed>
  static Posed with_pose(Posed shape, const NewPose& pose) {
    shape.pose_ = pose;
    return shape;
  }
};

}  // namespace choque::detail
