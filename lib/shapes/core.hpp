#pragma once

#include <concepts>
#include <cstdint>
#include <variant>

#include "choque/math/interval.hpp"
#include "shapes/forms.hpp"
#include "shapes/taper.hpp"

namespace choque::detail {

template <int D, class... OnlyIn3D>
using Forms = std::variant<SimplexForm<D, 1>, SimplexForm<D, 2>, SimplexForm<D, 3>, BoxForm<D>,
                           HullForm<D>, OnlyIn3D...>;

template <int D>
using AnyForm = std::conditional_t<D == 3, Forms<D, TaperForm>, Forms<D>>;

/// A convex piece: a form plus a radius. A sphere is a point, and a capsule a segment. Every form
/// but the taper is a polytope.
///
/// Its coordinates are relative to an origin near the query, so that distance from the world's
/// origin costs no accuracy. General algorithms use only the members here, `supporting_feature` and
/// `cast_ray`. A fast path is an overload for the forms that it serves, and `visit` finds it.
template <int D, class Form>
struct BasicCore {
  static constexpr int dimension = D;

  Point<D> position;
  double radius;
  double reach;  ///< No vertex is farther than this from `position`. NaN if the form is not finite.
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

  /// Whether it has a curved side, and so no finite set of separating axes.
  [[nodiscard]] bool is_curved() const {
    if constexpr (std::same_as<Form, AnyForm<3>>) return std::holds_alternative<TaperForm>(form);
    return std::same_as<Form, TaperForm>;
  }

  [[nodiscard]] std::uint32_t vertex_count() const {
    return with_form([](const auto& f) { return f.vertex_count(); });
  }

  [[nodiscard]] Point<D> vertex(std::uint32_t index) const {
    assert(index < vertex_count());
    return position + with_form([&](const auto& f) { return f.vertex(index); });
  }

  [[nodiscard]] std::uint32_t support_index(const Point<D>& direction) const {
    return with_form([&](const auto& f) { return f.support_index(direction); });
  }

  [[nodiscard]] Support<D> support(const Point<D>& direction) const {
    return with_form([&](const auto& f) {
      if constexpr (requires { f.support(direction); }) {
        Support<D> own = f.support(direction);
        return Support<D>{position + own.point, own.index};
      } else {
        const std::uint32_t index = f.support_index(direction);
        return Support<D>{position + f.vertex(index), index};
      }
    });
  }

  /// The greatest `dot(point, direction)` over the polytope, without the radius.
  [[nodiscard]] double support_height(const Point<D>& direction) const {
    return glm::dot(position, direction) +
           with_form([&](const auto& f) { return f.support_height(direction); });
  }

  /// How far a supporting vertex or edge stands out from every other vertex, along `direction`.
  [[nodiscard]] double clearance(const Feature& feature, const Point<D>& direction) const {
    assert(feature.kind != Feature::Kind::Face);
    return with_form([&](const auto& f) { return f.clearance(feature, direction); });
  }

  [[nodiscard]] std::uint32_t face_count() const {
    return with_form([](const auto& f) { return f.face_count(); });
  }

  /// Unit and outward; zero for a face that has collapsed.
  [[nodiscard]] Point<D> face_normal(std::uint32_t index) const {
    return with_form([&](const auto& f) { return f.face_normal(index); });
  }

  [[nodiscard]] std::uint32_t edge_count() const {
    return with_form([](const auto& f) { return f.edge_count(); });
  }

  /// A vector along an edge, of any length.
  [[nodiscard]] Point<D> edge(std::uint32_t index) const {
    return with_form([&](const auto& f) { return f.edge(index); });
  }

  /// The radius of a ball about `position` that lies inside the polytope.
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

}  // namespace choque::detail
