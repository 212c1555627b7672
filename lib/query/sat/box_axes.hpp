#pragma once

#include <array>

#include "piece/push.hpp"
#include "piece/tolerance.hpp"

/// SAT's axes for a box and a second polytope, in the box's frame, where most terms are zero.
///
/// `faces` and `edges` call `visit(index, axis, forwards, backwards)`. The last two are how far the
/// second polytope must move along the axis, or against it, to clear the box,
/// times the axis' length.
namespace choque::detail {

/// The cross product of the frame's axis `i` and `edge`.
inline Point<3> across(int i, const Point<3>& edge) {
  Point<3> axis(0);
  axis[(i + 1) % 3] = -edge[(i + 2) % 3];
  axis[(i + 2) % 3] = edge[(i + 1) % 3];
  return axis;
}

/// `dot(across(i, edge), v)`.
inline double dot_across(int i, const Point<3>& edge, const Point<3>& v) {
  return edge[(i + 1) % 3] * v[(i + 2) % 3] - edge[(i + 2) % 3] * v[(i + 1) % 3];
}

inline double reach_across(int i, const Point<3>& edge, const Point<3>& half) {
  return std::abs(edge[(i + 1) % 3]) * half[(i + 2) % 3] +
         std::abs(edge[(i + 2) % 3]) * half[(i + 1) % 3];
}

/// Calls `visit` with each of 0 to `N - 1`, unrolled so that every index is a constant.
template <int N>
inline void unrolled(const std::invocable<int> auto& visit) {
  [&]<int... I>(std::integer_sequence<int, I...>) {
    (visit(I), ...);
  }(std::make_integer_sequence<int, N>());
}

template <AnyCore Other>
class BoxAxes;

template <int D>
class BoxAxes<BoxCore<D>> {
 public:
  static constexpr int face_count = 2 * D;

  BoxAxes(const BoxCore<D>& a, const BoxCore<D>& b)
      : half_a_(a.form.half),
        half_b_(b.form.half),
        offset_(a.form.to_local(b.position - a.position)) {
    for (int j = 0; j < D; ++j) turn_[j] = a.form.to_local(b.form.axes[j]);
  }

  [[nodiscard]] bool well_conditioned() const { return true; }
  /// The cross product of two edges that is shorter than this has no direction.
  [[nodiscard]] double least_squared_axis() const { return epsilon<double> * epsilon<double>; }
  [[nodiscard]] Point<D> face(int j) const { return turn_[j]; }
  [[nodiscard]] Point<D> edge(int j) const { return turn_[j]; }

  static Feature edge_of(const BoxCore<D>& b, int j, const Point<D>& direction) {
    return b.form.support_edge(direction, j);
  }

  void faces(const auto& visit) const {
    unrolled<D>([&](int i) {
      double reach = half_a_[i];
      for (int j = 0; j < D; ++j) reach += half_b_[j] * std::abs(turn_[j][i]);
      visit(i, unit_axis<D>(i), reach - offset_[i], reach + offset_[i]);
    });
    unrolled<D>([&](int j) {
      const double reach = half_b_[j] + glm::dot(half_a_, abs_each(turn_[j]));
      const double offset = glm::dot(offset_, turn_[j]);
      visit(D + j, turn_[j], reach - offset, reach + offset);
    });
  }

  void edges([[maybe_unused]] const auto& visit) const {
    if constexpr (D == 3) {
      unrolled<9>([&](int pair) {
        const int i = pair % 3;
        const int j = pair / 3;
        double reach = reach_across(i, turn_[j], half_a_);
        for (const int k : {(j + 1) % 3, (j + 2) % 3})
          reach += half_b_[k] * std::abs(dot_across(i, turn_[j], turn_[k]));
        const double offset = dot_across(i, turn_[j], offset_);
        visit(face_count + pair, across(i, turn_[j]), reach - offset, reach + offset);
      });
    }
  }

 private:
  Point<D> half_a_;
  Point<D> half_b_;
  Point<D> offset_;
  Basis<D> turn_;
};

template <>
class BoxAxes<TriangleCore<3>> {
 public:
  static constexpr int face_count = 4;

  BoxAxes(const BoxCore<3>& a, const TriangleCore<3>& b) : half_(a.form.half) {
    Point<3> first = a.form.to_local(b.position - a.position);
    Point<3> u = a.form.to_local(b.form.corners[1]);
    Point<3> v = a.form.to_local(b.form.corners[2]);
    corners_ = {first, first + u, first + v};
    edges_ = {u, v - u, -v};
    normal_ = glm::cross(u, v);
  }

  /// A sliver's normal is too uncertain to find the least overlap.
  [[nodiscard]] bool well_conditioned() const {
    const double sides =
        greater(length_squared(edges_[0]), length_squared(edges_[2])) * detail::well_conditioned;
    return length_squared(normal_) > sides * sides;
  }

  [[nodiscard]] double least_squared_axis() const {
    return epsilon<double> * epsilon<double> *
           greater(length_squared(edges_[0]), length_squared(edges_[2]));
  }

  [[nodiscard]] Point<3> face(int /*j*/) const { return normal_; }
  [[nodiscard]] Point<3> edge(int j) const { return edges_[static_cast<std::size_t>(j)]; }

  static Feature edge_of(const TriangleCore<3>& /*b*/, int j, const Point<3>& /*direction*/) {
    return Feature::edge(static_cast<std::uint32_t>(j), static_cast<std::uint32_t>(j + 1) % 3);
  }

  void faces(const auto& visit) const {
    const Point<3> low = min_each(min_each(corners_[0], corners_[1]), corners_[2]);
    const Point<3> high = max_each(max_each(corners_[0], corners_[1]), corners_[2]);
    unrolled<3>([&](int i) { visit(i, unit_axis<3>(i), half_[i] - low[i], half_[i] + high[i]); });
    const double reach = glm::dot(half_, abs_each(normal_));
    const double offset = glm::dot(corners_[0], normal_);
    visit(3, normal_, reach - offset, reach + offset);
  }

  void edges(const auto& visit) const {
    unrolled<9>([&](int pair) {
      const int i = pair % 3;
      const auto j = static_cast<std::size_t>(pair / 3);
      const double reach = reach_across(i, edges_[j], half_);
      const double of_edge = dot_across(i, edges_[j], corners_[j]);
      const double of_tip = dot_across(i, edges_[j], corners_[(j + 2) % 3]);
      visit(face_count + pair, across(i, edges_[j]), reach - lesser(of_edge, of_tip),
            reach + greater(of_edge, of_tip));
    });
  }

 private:
  Point<3> half_;
  std::array<Point<3>, 3> corners_;
  std::array<Point<3>, 3> edges_;
  Point<3> normal_;
};

/// One of those axes as a unit vector in the query's frame.
template <int D, AnyCore Other>
inline Point<D> axis_of(const BoxCore<D>& a, const BoxAxes<Other>& axes, int index) {
  if (index < D) return unit_or(a.form.axes[index]);
  if constexpr (D == 3) {
    if (const int pair = index - axes.face_count; pair >= 0)
      return unit_or(a.form.axes * glm::cross(Basis<3>(1)[pair % 3], axes.edge(pair / 3)));
  }
  return unit_or(a.form.axes * axes.face(index - D));
}

/// The features that meet on that axis, which `normal` gives from a to b.
template <int D, AnyCore Other>
inline PairContact<D> contact_on_axis(const BoxCore<D>& a, const Other& b,
                                      const BoxAxes<Other>& axes, int index,
                                      const Point<D>& normal) {
  if (index < D) return {{normal, 0}, {}, Feature::vertex(b.form.support_index(-normal))};
  const int pair = index - axes.face_count;
  if (pair < 0) return {{normal, 0}, Feature::vertex(a.form.support_index(normal)), {}};
  return {{normal, 0}, a.form.support_edge(normal, pair % 3), axes.edge_of(b, pair / 3, -normal)};
}

Outcome try_axes(const BoxCore<3>& a, const TriangleCore<3>& b, double margin, PairContact<3>& out);

template <int D>
Outcome try_axes(const BoxCore<D>& a, const BoxCore<D>& b, double margin, PairContact<D>& out);

}  // namespace choque::detail
