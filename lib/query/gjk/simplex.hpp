#pragma once

#include <array>
#include <cstdint>

#include "piece/minkowski.hpp"

namespace choque::detail {

/// How far a core's support points may be from making a convex shape.
template <AnyCore C>
inline double roughness_of(const C& core) {
  return core.with_form([]<class Form>(const Form& form) {
    if constexpr (std::same_as<Form, CustomForm<C::dimension>>) return form.data->rounding;
    return 0.0;
  });
}

/// Calls `search` with both cores. Two hulls, which take the most steps, get a copy of their own.
template <int D>
inline auto specialised_for_hulls(const Core<D>& a, const Core<D>& b, const auto& search) {
  const auto* const first = std::get_if<HullForm<D>>(&a.form);
  const auto* const second = std::get_if<HullForm<D>>(&b.form);
  if (first == nullptr || second == nullptr) return search(a, b);
  return search(HullCore<D>{a.position, a.radius, a.reach, *first},
                HullCore<D>{b.position, b.radius, b.reach, *second});
}

/// Two edges from one corner, as axes for their plane.
template <int D>
struct EdgeFrame {
  /// Edges at less than about 4 degrees make a sliver.
  static constexpr double least_squared_sine = 4e-3;

  EdgeFrame(const Point<D>& first, const Point<D>& second)
      : along(first), across(second), along_squared(length_squared(first)) {
    measure();
    if (scale > least_squared_sine * along_squared * across_squared) return;
    // On a sliver the products cancel, unless the edges are first made perpendicular.
    shear = product / along_squared;
    across = rejection(second - first * shear, first);
    measure();
  }

  /// How much of each edge, times `scale`, leads to the point of the plane nearest to `target`.
  [[nodiscard]] Point<2> scaled_coordinates(const Point<D>& target) const {
    const double on_along = glm::dot(target, along);
    const double on_across = glm::dot(target, across);
    const double second = along_squared * on_across - product * on_along;
    return {across_squared * on_along - product * on_across - second * shear, second};
  }

  Point<D> along;
  Point<D> across;
  double along_squared;
  double across_squared;
  double product;
  double scale;
  double shear = 0;

 private:
  void measure() {
    across_squared = length_squared(across);
    product = glm::dot(along, across);
    scale = along_squared * across_squared - product * product;
  }
};

/// The point, segment, triangle or tetrahedron of the Minkowski difference that holds the point
/// nearest to the origin so far.
template <int D>
class Simplex {
 public:
  explicit Simplex(const MinkowskiPoint<D>& first) : nearest_(first.at) { points_[0] = first; }

  /// Its direction comes from an edge or a face, and so stays accurate however short it is.
  [[nodiscard]] const Point<D>& nearest() const { return nearest_; }

  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] const MinkowskiPoint<D>& operator[](std::size_t i) const { return points_[i]; }

  /// The barycentric coordinate of point `i` in `nearest()`, for `i` from 1. Point 0 has the rest.
  [[nodiscard]] double weight(std::size_t i) const { return weights_[i - 1]; }

  /// The points of the two forms whose difference is `nearest()`.
  [[nodiscard]] MinkowskiPoint<D> closest_points() const {
    MinkowskiPoint<D> sum = points_[0];
    for (std::size_t i = 1; i < count_; ++i) {
      sum.at += (points_[i].at - points_[0].at) * weight(i);
      sum.on_b += (points_[i].on_b - points_[0].on_b) * weight(i);
    }
    return sum;
  }

  [[nodiscard]] bool holds(const MinkowskiPoint<D>& point) const {
    bool found = false;
    for (std::size_t i = 0; i < count_; ++i) found |= sum_abs(points_[i].at - point.at) == 0;
    return found;
  }

  /// Takes a point that lies beyond `nearest()` as seen from the simplex, towards the origin.
  /// The new nearest point must involve it, so only the Voronoi regions of its edges and faces are
  /// searched. If rounding would put it beyond `limit`, this changes nothing and returns false.
  bool add(const MinkowskiPoint<D>& tip, double limit) {
    if (count_ == 1) return keep(tip, on_edge(tip.at, 0), limit);
    if constexpr (D == 3) {
      if (count_ == 3) return add_to_triangle(tip, limit);
    }
    return keep(tip, on_triangle(tip.at, 0, 1), limit);
  }

 private:
  /// A point on the region that joins the tip to `count` of the present points.
  struct Region {
    Point<D> nearest;
    std::size_t count;
    std::array<std::size_t, 2> others;
    std::array<double, 2> weights;
  };

  /// The triangle that joins the tip to two of the present points.
  struct Side {
    Side(const Simplex& simplex, const Point<D>& tip, std::size_t i, std::size_t j)
        : others{i, j}, frame(simplex[i].at - tip, simplex[j].at - tip) {
      if constexpr (D == 3) normal = glm::cross(frame.along, frame.across);
      height = glm::dot(normal, tip);
    }

    std::array<std::size_t, 2> others;
    EdgeFrame<D> frame;
    Point<D> normal{0};
    double height;
  };

  static Region nearer(const Region& a, const Region& b) {
    return length_squared(b.nearest) < length_squared(a.nearest) ? b : a;
  }

  [[nodiscard]] Region on_edge(const Point<D>& tip, std::size_t other) const {
    const Point<D> edge = points_[other].at - tip;
    const double inverse = 1 / length_squared(edge);
    const double share = -glm::dot(tip, edge) * inverse;
    if (!(share > 0)) return {tip, 0, {}, {}};
    // Measured from the other end, since near it `share` is lost in rounding.
    const double rest = glm::dot(points_[other].at, edge) * inverse;
    if (rest <= 0) return {points_[other].at, 1, {other}, {1}};
    const Point<D> nearest = tip + edge * share;
    return {nearest - edge * (glm::dot(nearest, edge) * inverse), 1, {other}, {share}};
  }

  [[nodiscard]] Region on_side(const Point<D>& tip, const Side& side) const {
    const Point<2> shares = side.frame.scaled_coordinates(-tip);
    const double u = shares.x;
    const double v = shares.y;
    const double whole = side.frame.scale;
    const auto [i, j] = side.others;
    if (lesser(u, v) >= 0 && u + v <= whole * (1 + clear_of(formula_error<double>)) && whole > 0) {
      return {D == 2 ? Point<D>(0) : side.normal * (side.height / length_squared(side.normal)),
              2,
              {i, j},
              {u / whole, v / whole}};
    }
    if ((u < 0) != (v < 0)) return on_edge(tip, side.others[u < 0 ? 1 : 0]);
    return nearer(on_edge(tip, i), on_edge(tip, j));
  }

  [[nodiscard]] Region on_triangle(const Point<D>& tip, std::size_t i, std::size_t j) const {
    Side face(*this, tip, i, j);
    Region region = on_side(tip, face);
    // A triangle is kept counter-clockwise as seen from the origin.
    if (region.count == 2 && face.height > 0) {
      region.others = {j, i};
      region.weights = {region.weights[1], region.weights[0]};
    }
    return region;
  }

  bool add_to_triangle(const MinkowskiPoint<D>& tip, double limit)
    requires(D == 3)
  {
    Region best{Point<D>(infinity), 0, {}, {}};
    bool outside = false;
    for (std::size_t i = 0; i < 3 && best.count < 2; ++i) {
      Side face(*this, tip.at, i, (i + 1) % 3);
      if (!(face.height < 0)) continue;
      outside = true;
      Region region = on_side(tip.at, face);
      best = region.count == 2 ? region : nearer(best, region);
    }
    if (outside) {
      if (keep(tip, best, limit)) return true;
      // In a flat tetrahedron, rounding decides which sides face the origin. So try them all.
      for (std::size_t i = 0; i < 3; ++i) best = nearer(best, on_triangle(tip.at, i, (i + 1) % 3));
      return keep(tip, best, limit);
    }
    const std::array<double, D> weights = weights_of_origin(tip.at);
    // In a thin tetrahedron, the weights of a point on a side are mostly rounding.
    // The side's are not.
    if (std::min({weights[0], weights[1], 1 - weights[0] - weights[1] - weights[2]}) < 0) {
      for (std::size_t i = 0; i < 3; ++i) {
        if (keep(tip, on_side(tip.at, Side(*this, tip.at, i, (i + 1) % 3)),
                 formula_error<double> * sum_abs(tip.at)))
          return true;
      }
    }
    points_[count_++] = tip;
    weights_ = weights;
    nearest_ = Point<D>(0);
    return true;
  }

  [[nodiscard]] std::array<double, D> weights_of_origin(const Point<D>& tip) const
    requires(D == 3)
  {
    Point<D> base = points_[0].at;
    const double height = length_squared(nearest_);
    const double rise = lesser(height / (height - glm::dot(nearest_, tip)), 1.0);
    const EdgeFrame<D> frame(points_[1].at - base, points_[2].at - base);
    const Point<2> shares = frame.scaled_coordinates(-base - (tip - base) * rise) / frame.scale;
    return {shares.x, shares.y, rise};
  }

  bool keep(const MinkowskiPoint<D>& tip, const Region& region, double limit) {
    if (!(length_squared(region.nearest) <= limit * limit)) return false;
    MinkowskiPoint<D> first = points_[region.others[0]];
    MinkowskiPoint<D> second = points_[region.others[1]];
    points_[0] = tip;
    points_[1] = first;
    points_[2] = second;
    weights_[0] = region.weights[0];
    weights_[1] = region.weights[1];
    count_ = region.count + 1;
    nearest_ = region.nearest;
    return true;
  }

  std::array<MinkowskiPoint<D>, D + 1> points_;
  std::array<double, D> weights_{};
  std::size_t count_ = 1;
  Point<D> nearest_;
};

}  // namespace choque::detail
