#pragma once

#include <concepts>
#include <cstdint>
#include <variant>

#include "choque/math/interval.hpp"
#include "piece/custom_form.hpp"
#include "piece/forms.hpp"
#include "piece/taper.hpp"

namespace choque::detail {

template <int D, class... OnlyIn3D>
using Forms = std::variant<SimplexForm<D, 1>, SimplexForm<D, 2>, SimplexForm<D, 3>, BoxForm<D>,
                           HullForm<D>, CustomForm<D>, OnlyIn3D...>;

template <int D>
using AnyForm = std::conditional_t<D == 3, Forms<D, TaperForm>, Forms<D>>;

/// A vertex of a polytope that is farthest along some direction.
template <int D>
struct SupportVertex {
  Point<D> point;
  std::uint32_t index;
};

/// A convex piece: a form plus a radius. A sphere is a point, and a capsule a segment.
///
/// Its coordinates are relative to an origin near the query, so that distance from the world's
/// origin costs no accuracy. A fast path is an overload for the forms that it serves, and `visit`
/// finds it.
template <int D, class Form>
  requires SupportMap<Form, D> || std::same_as<Form, AnyForm<D>>
struct BasicCore {
  static constexpr int dimension = D;

  Point<D> position;
  double radius;
  double reach;  ///< No point of the form is farther from `position`. NaN if it is not finite.
  Form form;

  /// Calls `use` with the concrete form.
  [[nodiscard]] decltype(auto) with_form(const auto& use) const {
    if constexpr (std::same_as<Form, AnyForm<D>>) {
      return std::visit(use, form);
    } else {
      return use(form);
    }
  }

  /// Calls `use` with this core, as one whose type names its form.
  decltype(auto) visit(const auto& use) const {
    return with_form([&]<class Concrete>(const Concrete& concrete) {
      return use(BasicCore<D, Concrete>{position, radius, reach, concrete});
    });
  }

  /// This core, as one whose form is chosen at run time.
  [[nodiscard]] BasicCore<D, AnyForm<D>> erased() const { return {position, radius, reach, form}; }

  template <SupportMap<D> Wanted>
  [[nodiscard]] bool has_form() const {
    if constexpr (std::same_as<Form, AnyForm<D>>) return std::holds_alternative<Wanted>(form);
    return std::same_as<Form, Wanted>;
  }

  /// These three say nothing of the radius.
  [[nodiscard]] bool is_point() const { return has_form<SimplexForm<D, 1>>(); }
  [[nodiscard]] bool is_segment() const { return has_form<SimplexForm<D, 2>>(); }
  [[nodiscard]] bool is_triangle() const { return has_form<SimplexForm<D, 3>>(); }
  [[nodiscard]] bool is_simplex() const { return is_point() || is_segment() || is_triangle(); }

  /// Whether it is no polytope, and so has no finite set of separating axes.
  [[nodiscard]] bool is_curved() const {
    return with_form([]<class F>(const F&) { return !Polytope<F, D>; });
  }

  /// A point of the form, without the radius, that is farthest along `direction`.
  [[nodiscard]] Point<D> support(const Point<D>& direction) const {
    return position + with_form([&](const auto& f) { return f.support(direction); });
  }

  /// `dot(support(direction), direction)`, which most forms find more quickly.
  [[nodiscard]] double support_height(const Point<D>& direction) const {
    return glm::dot(position, direction) +
           with_form([&](const auto& f) { return f.support_height(direction); });
  }

  [[nodiscard]] std::uint32_t face_count() const {
    return with_form([]<class F>(const F& f) -> std::uint32_t {
      if constexpr (HasFaces<F, D>) return f.face_count();
      return 0;
    });
  }

  /// Unit and outward; zero for a face that has collapsed.
  [[nodiscard]] Point<D> face_normal(std::uint32_t index) const {
    return with_form([&]<class F>(const F& f) {
      if constexpr (HasFaces<F, D>) return f.face_normal(index);
      return Point<D>(0);
    });
  }

  /// Calls `use` with a form that is a polytope. Any other has no vertices or edges, and gives 0.
  template <class R>
  [[nodiscard]] R of_polytope(const auto& use) const {
    return with_form([&]<class F>(const F& f) -> R {
      if constexpr (Polytope<F, D>) return use(f);
      return R{};
    });
  }

  [[nodiscard]] std::uint32_t vertex_count() const {
    return of_polytope<std::uint32_t>([](const auto& f) { return f.vertex_count(); });
  }

  [[nodiscard]] Point<D> vertex(std::uint32_t index) const {
    assert(index < vertex_count());
    return position + of_polytope<Point<D>>([&](const auto& f) { return f.vertex(index); });
  }

  [[nodiscard]] SupportVertex<D> support_vertex(const Point<D>& direction) const {
    assert(!is_curved());
    return of_polytope<SupportVertex<D>>([&](const auto& f) {
      const std::uint32_t index = f.support_index(direction);
      return SupportVertex<D>{position + f.vertex(index), index};
    });
  }

  /// How far a supporting vertex or edge stands out from every other vertex, along `direction`.
  [[nodiscard]] double clearance(const Feature& feature, const Point<D>& direction) const {
    assert(feature.kind != Feature::Kind::Face);
    return of_polytope<double>([&](const auto& f) { return f.clearance(feature, direction); });
  }

  [[nodiscard]] std::uint32_t edge_count() const {
    return of_polytope<std::uint32_t>([](const auto& f) { return f.edge_count(); });
  }

  /// A vector along an edge, of any length.
  [[nodiscard]] Point<D> edge(std::uint32_t index) const {
    return of_polytope<Point<D>>([&](const auto& f) { return f.edge(index); });
  }

  /// The radius of a ball about `position` that lies inside the form.
  [[nodiscard]] double inner_radius() const {
    return with_form([](const auto& f) { return f.inner_radius(); });
  }

  /// The shadow of the whole shape on a unit axis.
  [[nodiscard]] Interval<double> project(const Point<D>& axis) const {
    return {-support_height(-axis) - radius, support_height(axis) + radius};
  }

  [[nodiscard]] Aabb<D, double> bounds() const {
    Aabb<D, double> box;
    for (int axis = 0; axis < D; ++axis) {
      const Interval<double> shadow = project(unit_axis<D>(axis));
      box.min[axis] = shadow.min;
      box.max[axis] = shadow.max;
    }
    return box;
  }

  /// Grows with every number in the core, so it is finite only if they all are.
  [[nodiscard]] double scale() const { return sum_abs(position) + reach + std::abs(radius); }

  [[nodiscard]] BasicCore moved(const Point<D>& offset) const {
    return {position + offset, radius, reach, form};
  }

  /// Turns it about the origin, then moves it.
  void place(const Basis<D>& rotation, const Point<D>& offset) {
    position = rotation * position + offset;
    if constexpr (std::same_as<Form, AnyForm<D>>) {
      std::visit([&](auto& f) { f.turn(rotation); }, form);
    } else {
      form.turn(rotation);
    }
  }
};

// clang-format off
template <int D> using Core = BasicCore<D, AnyForm<D>>;
template <int D> using PointCore = BasicCore<D, SimplexForm<D, 1>>;
template <int D> using SegmentCore = BasicCore<D, SimplexForm<D, 2>>;
template <int D> using TriangleCore = BasicCore<D, SimplexForm<D, 3>>;
template <int D> using BoxCore = BasicCore<D, BoxForm<D>>;
template <int D> using HullCore = BasicCore<D, HullForm<D>>;
template <int D> using CustomCore = BasicCore<D, CustomForm<D>>;
using TaperCore = BasicCore<3, TaperForm>;
// clang-format on

template <class C>
concept AnyCore = std::same_as<C, BasicCore<C::dimension, decltype(C::form)>>;

/// Calls `use` with both cores, as types that name their forms.
template <AnyCore A, AnyCore B>
inline decltype(auto) visit_pair(const A& a, const B& b, const auto& use) {
  return a.visit([&](const auto& first) {
    return b.visit([&](const auto& second) { return use(first, second); });
  });
}

template <int D>
inline Core<D> point_core(const Point<D>& position, double radius = 0) {
  return {position, radius, 0, SimplexForm<D, 1>{Point<D>(0)}};
}

/// A point well inside the piece. A simplex's position is one of its corners.
template <int D>
inline Point<D> centre_of(const Core<D>& core) {
  if (!core.is_simplex()) return core.position;
  Point<D> sum(0);
  for (std::uint32_t i = 0; i < core.vertex_count(); ++i) sum += core.vertex(i);
  return sum / static_cast<double>(core.vertex_count());
}

/// Ends that coincide give a disc that faces along y.
inline TaperCore taper_core(const Point<3>& start, const Point<3>& span,
                            const std::array<double, 2>& radii) {
  const double length = glm::length(span);
  return {start + span / 2.0, 0, std::sqrt(length * length / 4 + radii[0] * radii[0]),
          TaperForm::along(unit_or(span, unit_axis<3>(1)), length / 2, radii)};
}

template <int D, class T>
inline BoxCore<D> box_core(const Aabb<D, T>& box, const Point<D>& origin = Point<D>(0)) {
  Point<D> half = (Point<D>(box.max) - Point<D>(box.min)) / 2.0;
  return {Point<D>(box.min) - origin + half, 0, glm::length(half), {Basis<D>(1), half}};
}

}  // namespace choque::detail
