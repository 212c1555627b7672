#pragma once

#include <concepts>
#include <type_traits>
#include <variant>

#include "choque/math/aabb.hpp"
#include "choque/shapes/compound.hpp"
#include "choque/shapes/convex.hpp"
#include "choque/shapes/custom.hpp"
#include "choque/shapes/height_field.hpp"
#include "choque/shapes/mesh.hpp"
#include "choque/shapes/primitives.hpp"

namespace choque {

/// Which type a `Shape` holds. Later releases may add kinds.
// [shape-kind]
enum class ShapeKind {
  Aabb,         ///< An `Aabb`.
  Sphere,       ///< A `Sphere`.
  Box,          ///< A `Box`.
  Capsule,      ///< A `Capsule`.
  Triangle,     ///< A `Triangle`.
  Convex,       ///< A `Convex`.
  Compound,     ///< A `Compound`.
  Mesh,         ///< A `Mesh`; only in 3D.
  Cylinder,     ///< A `Cylinder`; only in 3D.
  Cone,         ///< A `Cone`; only in 3D.
  HalfSpace,    ///< A `HalfSpace`.
  HeightField,  ///< A `HeightField`; only in 3D.
  Custom,       ///< A `Custom`.
};
// [shape-kind]

namespace detail {

struct Printer;

/// Any shape, by reference. It is how the inline queries hand their arguments to the library.
template <int D, class T>
  requires Space<D, T>
struct ShapeRef {
  static_assert(IsBuilt<D, T>::value);

  static constexpr int dimension = D;
  using Scalar = T;

  ShapeKind kind;
  const void* shape;
};

// clang-format off
template <int D, class T> ShapeRef<D, T> ref(const Aabb<D, T>& s) { return {ShapeKind::Aabb, &s}; }
template <int D, class T> ShapeRef<D, T> ref(const Sphere<D, T>& s) { return {ShapeKind::Sphere, &s}; }
template <int D, class T> ShapeRef<D, T> ref(const Box<D, T>& s) { return {ShapeKind::Box, &s}; }
template <int D, class T> ShapeRef<D, T> ref(const Capsule<D, T>& s) { return {ShapeKind::Capsule, &s}; }
template <int D, class T> ShapeRef<D, T> ref(const Triangle<D, T>& s) { return {ShapeKind::Triangle, &s}; }
template <int D, class T> ShapeRef<D, T> ref(const Convex<D, T>& s) { return {ShapeKind::Convex, &s}; }
template <int D, class T> ShapeRef<D, T> ref(const Compound<D, T>& s) { return {ShapeKind::Compound, &s}; }
template <std::floating_point T> ShapeRef<3, T> ref(const Mesh<T>& s) { return {ShapeKind::Mesh, &s}; }
template <std::floating_point T> ShapeRef<3, T> ref(const Cylinder<T>& s) { return {ShapeKind::Cylinder, &s}; }
template <std::floating_point T> ShapeRef<3, T> ref(const Cone<T>& s) { return {ShapeKind::Cone, &s}; }
template <int D, class T> ShapeRef<D, T> ref(const HalfSpace<D, T>& s) { return {ShapeKind::HalfSpace, &s}; }
template <std::floating_point T> ShapeRef<3, T> ref(const HeightField<T>& s) { return {ShapeKind::HeightField, &s}; }
template <int D, class T> ShapeRef<D, T> ref(const Custom<D, T>& s) { return {ShapeKind::Custom, &s}; }
// clang-format on

template <class S, int D, class T>
concept ConcreteShape = requires(const S& shape) {
  { detail::ref(shape) } -> std::same_as<ShapeRef<D, T>>;
};

template <class S>
concept IsResult = requires(const S& result) { detail::unwrapped(result); };

template <int D, class T>
ShapeRef<D, T> ref(const Shape<D, T>& shape) {
  return shape.ref();
}

template <ResultValue S>
auto ref(const Result<S>& result) -> decltype(detail::ref(*result)) {
  return detail::ref(*detail::unwrapped(result));
}

}  // namespace detail

/// A shape of any kind, chosen at run time. Every query takes it in place of a concrete shape.
template <int D, class T>
  requires Space<D, T>
class Shape {
 public:
  /// A point at the origin.
  Shape() = default;

  /// Holds a copy of `shape`.
  template <detail::ConcreteShape<D, T> S>
  Shape(const S& shape) : held_(shape) {}

  /// @cond
  template <ResultValue S>
    requires detail::ConcreteShape<S, D, T> || std::same_as<S, Shape>
  Shape(const Result<S>& result) : Shape(*detail::unwrapped(result)) {}
  /// @endcond

  /// Which type it holds.
  [[nodiscard]] ShapeKind kind() const { return ref().kind; }

  /// The shape if it is an `S`, and null otherwise.
  template <detail::ConcreteShape<D, T> S>
  [[nodiscard]] const S* get_if() const {
    return std::get_if<S>(&held_);
  }

  /// The shape if it is an `S`, and null otherwise.
  template <detail::ConcreteShape<D, T> S>
  [[nodiscard]] S* get_if() {
    return std::get_if<S>(&held_);
  }

 private:
  friend detail::Printer;
  friend detail::ShapeRef<D, T> detail::ref<>(const Shape&);

  [[nodiscard]] detail::ShapeRef<D, T> ref() const {
    return std::visit([](const auto& shape) { return detail::ref(shape); }, held_);
  }

  template <class... OnlyIn3D>
  using Held =
      std::variant<Aabb<D, T>, Sphere<D, T>, Box<D, T>, Capsule<D, T>, Triangle<D, T>, Convex<D, T>,
                   Compound<D, T>, HalfSpace<D, T>, Custom<D, T>, OnlyIn3D...>;

  std::conditional_t<D == 3, Held<Mesh<T>, Cylinder<T>, Cone<T>, HeightField<T>>, Held<>> held_;
};

/// A parameter that takes `AnyShape`. It also matches the `Result` of one, so that the compiler can
/// say in one line that it must be unwrapped.
template <class S>
concept ShapeArg = requires(const S& shape) { detail::ref(shape); };

/// A concrete shape or a `Shape`.
template <class S>
concept AnyShape = ShapeArg<S> && !detail::IsResult<S>;

namespace detail {

template <ShapeArg S>
using RefOf = decltype(detail::ref(std::declval<const S&>()));

}  // namespace detail

/// The dimension of a shape type: 2 or 3.
template <ShapeArg S>
inline constexpr int dimension_of = detail::RefOf<S>::dimension;

/// The scalar of a shape type: `float` or `double`.
template <ShapeArg S>
using ScalarOf = typename detail::RefOf<S>::Scalar;

/// `Type<D, T>` with the dimension and scalar of the shape type `S`.
template <template <int, class> class Type, ShapeArg S>
using Like = Type<dimension_of<S>, ScalarOf<S>>;

/// The point type of a shape type.
template <ShapeArg S>
using VecOf = Vec<dimension_of<S>, ScalarOf<S>>;

namespace detail {

/// A mismatch gives this one error and no list of candidates.
template <ShapeArg A, ShapeArg B>
constexpr void require_same_space() {
  static_assert(dimension_of<A> == dimension_of<B>, "choque: both shapes must be 2D or both 3D");
  static_assert(dimension_of<A> != dimension_of<B> || std::same_as<ScalarOf<A>, ScalarOf<B>>,
                "choque: both shapes must be float or both double: see converted");
}

/// The second shape of a pair.
template <ShapeArg A, ShapeArg B>
RefOf<A> ref_like(const B& b) {
  require_same_space<A, B>();
  const RefOf<B> other = detail::ref(b);
  return {other.kind, other.shape};
}

}  // namespace detail
}  // namespace choque
