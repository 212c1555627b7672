#include <initializer_list>
#include <string_view>

#include "choque/shapes/properties.hpp"
#include "math/checks.hpp"
#include "math/instantiate.hpp"
#include "shapes/core_of.hpp"

namespace choque::detail {
namespace {

/// Keeps the first fault among a shape's fields.
template <int D, class T>
class FieldChecks {
 public:
  explicit FieldChecks(std::string_view shape) : shape_(shape) {}

  FieldChecks& point(std::string_view field, const Vec<D, T>& value) {
    return is_in_range(value) ? *this : note(field, check_point(value));
  }

  FieldChecks& size(std::string_view field, const Vec<D, T>& value) {
    point(field, value);
    return abs_each(value) == value ? *this
                                    : note(field, Error{ErrorCode::NegativeSize, "is negative"});
  }

  FieldChecks& rotation(const Rotation<D, T>& value) {
    return note("rotation", check_rotation(value));
  }

  /// A round shape needs an axis to be round about.
  FieldChecks& axis(std::string_view ends, const Vec<D, T>& from, const Vec<D, T>& to, T radius) {
    return from != to || radius == 0
               ? *this
               : note(ends, Error{ErrorCode::Flat, "are the same point, so it has no axis"});
  }

  FieldChecks& direction(std::string_view field, const Vec<D, T>& value) {
    point(field, value);
    return max_abs(value) >= limits::min_extent<T>
               ? *this
               : note(field, Error{ErrorCode::Flat, "is zero, or shorter than limits::min_extent"});
  }

  operator Result<void>() const { return result_; }

 private:
  CHOQUE_NOINLINE FieldChecks& note(std::string_view field, const Result<void>& check) {
    if (!check && result_)
      result_ = about("the " + std::string(shape_) + "'s " + std::string(field), check.error());
    return *this;
  }

  std::string_view shape_;
  Result<void> result_;
};

template <int D, class T>
Result<void> check(const Aabb<D, T>& box) {
  Result<void> corners = FieldChecks<D, T>("Aabb").point("min", box.min).point("max", box.max);
  if (!corners || is_valid(box)) return corners;
  return about("the Aabb", box_error(box));
}

template <int D, class T>
Result<void> check(const Sphere<D, T>& sphere) {
  return FieldChecks<D, T>("Sphere")
      .point("center", sphere.center)
      .size("radius", Vec<D, T>(sphere.radius));
}

template <int D, class T>
Result<void> check(const Box<D, T>& box) {
  return FieldChecks<D, T>("Box")
      .point("center", box.center)
      .size("half_extents", box.half_extents)
      .rotation(box.rotation);
}

template <int D, class T>
Result<void> check(const Capsule<D, T>& capsule) {
  return FieldChecks<D, T>("Capsule")
      .point("a", capsule.a)
      .point("b", capsule.b)
      .size("radius", Vec<D, T>(capsule.radius));
}

template <int D, class T>
Result<void> check(const Triangle<D, T>& triangle) {
  return FieldChecks<D, T>("Triangle")
      .point("a", triangle.a)
      .point("b", triangle.b)
      .point("c", triangle.c);
}

template <std::floating_point T>
Result<void> check(const Cylinder<T>& cylinder) {
  return FieldChecks<3, T>("Cylinder")
      .point("a", cylinder.a)
      .point("b", cylinder.b)
      .size("radius", Vec<3, T>(cylinder.radius))
      .axis("a and b", cylinder.a, cylinder.b, cylinder.radius);
}

template <std::floating_point T>
Result<void> check(const Cone<T>& cone) {
  return FieldChecks<3, T>("Cone")
      .point("base", cone.base)
      .point("tip", cone.tip)
      .size("radius", Vec<3, T>(cone.radius))
      .axis("base and tip", cone.base, cone.tip, cone.radius);
}

template <int D, class T>
Result<void> check(const HalfSpace<D, T>& shape) {
  return FieldChecks<D, T>("HalfSpace")
      .direction("normal", shape.normal)
      .point("offset", Vec<D, T>(shape.offset))
      .point("distance from the origin", Vec<D, T>(shape.offset / max_abs(shape.normal)));
}

/// The geometry was checked when it was built.
template <int D, class T, class Geometry>
Result<void> check(const Posed<D, T, Geometry>& shape) {
  return FieldChecks<D, T>("shape")
      .rotation(shape.pose().rotation)
      .point("position", shape.pose().position);
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
CHOQUE_FLATTEN Result<void> Properties<D, T>::validate(ShapeRef<D, T> shape) {
  return visit(shape, [](const auto& concrete) { return check(concrete); });
}

#define CHOQUE_VALIDATE(D, T) template Result<void> Properties<D, T>::validate(ShapeRef<D, T>);
CHOQUE_FOR_EACH_SPACE(CHOQUE_VALIDATE)

}  // namespace choque::detail
