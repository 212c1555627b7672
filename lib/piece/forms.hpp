#pragma once

#include <array>
#include <concepts>
#include <cstdint>

#include "hull/hull.hpp"
#include "math/geometry.hpp"

/// The polytopes that cores are made of, each about its own origin.
namespace choque::detail {

/// The part of a polytope that meets another. A face has no index: the contact's normal picks it.
struct Feature {
  enum class Kind : std::uint8_t { Face, Edge, Vertex };

  static Feature vertex(std::uint32_t index) { return {Kind::Vertex, index, index}; }
  static Feature edge(std::uint32_t first, std::uint32_t second) {
    return {Kind::Edge, first, second};
  }

  Kind kind = Kind::Face;
  std::uint32_t from = 0;
  std::uint32_t to = 0;
};

/// All that GJK, EPA, sweeps and the general ray cast ask of a convex form.
template <class Form, int D>
concept SupportMap = requires(Form form, const Point<D>& direction, const Basis<D>& rotation) {
  { form.support(direction) } -> std::same_as<Point<D>>;
  { form.support_height(direction) } -> std::same_as<double>;
  { form.inner_radius() } -> std::same_as<double>;
  form.turn(rotation);
};

/// A form with flat sides, whose normals are exact axes to try.
template <class Form, int D>
concept HasFaces = SupportMap<Form, D> && requires(const Form& form) {
  { form.face_normal(form.face_count()) } -> std::same_as<Point<D>>;
};

/// What SAT and clipping ask for as well: numbered vertices and edges.
template <class Form, int D>
concept Polytope = HasFaces<Form, D> && requires(const Form& form, const Point<D>& direction) {
  { form.vertex(form.support_index(direction)) } -> std::same_as<Point<D>>;
  { form.edge(form.edge_count()) } -> std::same_as<Point<D>>;
  { form.clearance(Feature::vertex(form.vertex_count()), direction) } -> std::same_as<double>;
};

/// A point, a segment or a triangle. Its first corner is its origin.
template <int D, std::uint32_t N>
struct SimplexForm {
  std::array<Point<D>, N> corners;

  [[nodiscard]] std::uint32_t vertex_count() const { return N; }
  [[nodiscard]] Point<D> vertex(std::uint32_t index) const { return corners[index]; }

  [[nodiscard]] std::uint32_t support_index(const Point<D>& direction) const {
    std::uint32_t index = 0;
    for (std::uint32_t i = 1; i < N; ++i)
      index = glm::dot(corners[i] - corners[index], direction) > 0 ? i : index;
    return index;
  }

  [[nodiscard]] Point<D> support(const Point<D>& direction) const {
    return vertex(support_index(direction));
  }

  [[nodiscard]] double support_height(const Point<D>& direction) const {
    double most = 0;
    for (std::uint32_t i = 1; i < N; ++i) most = greater(most, glm::dot(corners[i], direction));
    return most;
  }

  [[nodiscard]] double clearance(const Feature& feature, const Point<D>& direction) const {
    double least = infinity;
    for (std::uint32_t i = 0; i < N; ++i) {
      const double drop = glm::dot(corners[feature.from] - corners[i], direction);
      least = lesser(least, i == feature.from || i == feature.to ? infinity : drop);
    }
    return least;
  }

  /// A flat one has a face on either side.
  [[nodiscard]] std::uint32_t face_count() const { return N == D ? 2 : N > D ? 3 : 0; }

  [[nodiscard]] Point<D> face_normal(std::uint32_t index) const {
    Point<D> normal(0);
    if constexpr (D == 3 && N == 3) normal = common_normal(corners[1], corners[2]);
    if constexpr (D == 2 && N == 2) normal = perpendicular(corners[1]);
    bool reversed = index == 1;
    if constexpr (D == 2 && N == 3) {
      normal = perpendicular(corners[(index + 1) % 3] - corners[index]);
      reversed = cross(corners[1], corners[2]) < 0;
    }
    return unit_or(reversed ? -normal : normal, Point<D>(0));
  }

  [[nodiscard]] std::uint32_t edge_count() const { return N * (N - 1) / 2; }
  [[nodiscard]] Point<D> edge(std::uint32_t index) const {
    return corners[lesser(index + 1, N - 1)] - corners[lesser(index / 2, N - 1)];
  }

  [[nodiscard]] double inner_radius() const { return 0; }

  void turn(const Basis<D>& rotation) {
    for (std::uint32_t i = 1; i < N; ++i) corners[i] = rotation * corners[i];
  }
};

/// Vertex `i` is on the high side of each axis whose bit is set.
template <int D>
struct BoxForm {
  Basis<D> axes;
  Point<D> half;

  [[nodiscard]] Point<D> to_local(const Point<D>& direction) const { return direction * axes; }

  [[nodiscard]] std::uint32_t vertex_count() const { return 1U << D; }

  [[nodiscard]] Point<D> vertex(std::uint32_t index) const {
    Point<D> local = half;
    for (int axis = 0; axis < D; ++axis)
      local[axis] *= static_cast<int>((index >> axis) & 1U) * 2 - 1;
    return axes * local;
  }

  [[nodiscard]] std::uint32_t support_index(const Point<D>& direction) const {
    std::uint32_t index = 0;
    for (int axis = 0; axis < D; ++axis)
      index |= (glm::dot(direction, axes[axis]) > 0 ? 1U : 0U) << axis;
    return index;
  }

  /// The edge along `axis` that is farthest along `direction`.
  [[nodiscard]] Feature support_edge(const Point<D>& direction, int axis) const {
    const std::uint32_t tip = support_index(direction);
    return Feature::edge(tip & ~(1U << axis), tip | 1U << axis);
  }

  [[nodiscard]] Point<D> support(const Point<D>& direction) const {
    return vertex(support_index(direction));
  }

  [[nodiscard]] double support_height(const Point<D>& direction) const {
    return glm::dot(abs_each(to_local(direction)), half);
  }

  [[nodiscard]] double clearance(const Feature& feature, const Point<D>& direction) const {
    Point<D> drops = 2.0 * abs_each(to_local(direction)) * half;
    const std::uint32_t spanned = feature.from ^ feature.to;
    if ((spanned & (spanned - 1)) != 0) return 0;
    if (feature.kind == Feature::Kind::Edge) drops[static_cast<int>(spanned >> 1U)] = infinity;
    return lesser(lesser(drops[0], drops[1]), drops[D - 1]);
  }

  [[nodiscard]] std::uint32_t face_count() const { return 2 * D; }
  [[nodiscard]] Point<D> face_normal(std::uint32_t index) const {
    return unit_or(edge(index / 2), Point<D>(0)) * (index % 2 == 0 ? 1.0 : -1.0);
  }

  /// Parallel edges count once.
  [[nodiscard]] std::uint32_t edge_count() const { return D; }
  [[nodiscard]] Point<D> edge(std::uint32_t index) const { return axes[static_cast<int>(index)]; }

  [[nodiscard]] double inner_radius() const {
    return lesser(lesser(half[0], half[1]), half[D - 1]);
  }

  void turn(const Basis<D>& rotation) { axes = rotation * axes; }
};

template <int D>
struct HullForm {
  Basis<D> axes;
  const Hull<D>* hull;

  [[nodiscard]] Point<D> to_local(const Point<D>& direction) const { return direction * axes; }

  [[nodiscard]] std::uint32_t vertex_count() const {
    return static_cast<std::uint32_t>(hull->vertices.size());
  }
  [[nodiscard]] Point<D> vertex(std::uint32_t index) const { return axes * hull->vertices[index]; }

  [[nodiscard]] std::uint32_t support_index(const Point<D>& direction) const {
    return hull->support_index(to_local(direction));
  }

  [[nodiscard]] Point<D> support(const Point<D>& direction) const {
    return vertex(support_index(direction));
  }

  [[nodiscard]] double support_height(const Point<D>& direction) const {
    const Point<D> local = to_local(direction);
    return glm::dot(hull->vertices[hull->support_index(local)], local);
  }

  [[nodiscard]] double clearance(const Feature& feature, const Point<D>& direction) const {
    const Point<D> local = to_local(direction);
    double least = infinity;
    for (const auto& [end, other_end] :
         {std::pair(feature.from, feature.to), {feature.to, feature.from}}) {
      for (const std::uint32_t next : hull->neighbours[end]) {
        const double drop = glm::dot(hull->vertices[end] - hull->vertices[next], local);
        least = lesser(least, next == other_end ? infinity : drop);
      }
      if (feature.kind == Feature::Kind::Vertex) break;
    }
    return least;
  }

  [[nodiscard]] std::uint32_t face_count() const {
    return static_cast<std::uint32_t>(D == 2 ? hull->planes.size() : hull->face_normals.size());
  }

  [[nodiscard]] Point<D> face_normal(std::uint32_t index) const {
    return unit_or(axes * (D == 2 ? hull->planes[index].normal : hull->face_normals[index]));
  }

  [[nodiscard]] std::uint32_t edge_count() const {
    return static_cast<std::uint32_t>(D == 2 ? hull->planes.size() : hull->edges.size());
  }

  [[nodiscard]] Point<D> edge(std::uint32_t index) const {
    if constexpr (D == 2) {
      return axes * -perpendicular(hull->planes[index].normal);
    } else {
      return axes * (hull->points[hull->edges[index][1]] - hull->points[hull->edges[index][0]]);
    }
  }

  [[nodiscard]] double inner_radius() const { return hull->inner_radius; }

  void turn(const Basis<D>& rotation) { axes = rotation * axes; }
};

}  // namespace choque::detail
