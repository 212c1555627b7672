#pragma once

#include <concepts>

#include "piece/core.hpp"

/// The tolerances of the queries. Each is in proportion to the shapes, so no unit is built in.
namespace choque::detail {

/// Lengths below this are lost in the rounding of our own arithmetic on a pair.
/// It is NaN or infinite if either core is.
inline double noise(const AnyCore auto& a, const AnyCore auto& b) {
  return formula_error<double> * (a.scale() + b.scale());
}

/// How far apart the pieces in two enclosures can be and still touch, so that a tree must not cull
/// them. A piece's scale is under four times its enclosure's; the rest covers the tree's rounding.
inline double noise_of_pieces(const AnyCore auto& a, const AnyCore auto& b) {
  return 5 * noise(a, b);
}

/// A core that is not finite touches nothing.
inline bool are_finite(const AnyCore auto& a, const AnyCore auto& b) {
  return noise(a, b) < greatest_safe_length;
}

/// Gives the slack of a pair: how far the rounding of the user's scalar may have moved shapes that
/// were meant to touch.
struct Rounding {
  double of_size;         ///< As a share of the pair's size.
  double of_coordinates;  ///< As a share of a coordinate.
  double origin;          ///< The largest coordinate of the query's origin.

  template <std::floating_point T, int D>
  static Rounding of(const Point<D>& origin) {
    return {std::same_as<T, float> ? 1e-6 : 5e-14, 2 * epsilon<T>, max_abs(origin)};
  }

  /// For one thing of that size, whose largest coordinate is `magnitude`.
  template <std::floating_point T>
  static double weld(double size, double magnitude) {
    const Rounding rounding = of<T>(Point<3>(0));
    return rounding.of_size * size + 2 * rounding.of_coordinates * magnitude;
  }

  [[nodiscard]] double slack(const AnyCore auto& a, const AnyCore auto& b) const {
    const double size = a.reach + a.radius + b.reach + b.radius + max_abs(b.position - a.position);
    return of_size * size + of_coordinates * (origin + max_abs(a.position)) + of_both(noise(a, b));
  }
};

/// No rotation that passes `validate` stretches a length by this factor. Quick tests with the balls
/// around and inside a piece allow for it.
inline constexpr double rotation_stretch = 1.0001;

/// The depth of a curved piece is found to within this share of the smaller piece's reach.
inline constexpr double curved_accuracy = 1e-5;

/// How far a contact's depth, or its point, may be off because a piece is curved.
inline double curved_error(const AnyCore auto& a, const AnyCore auto& b) {
  return a.is_curved() || b.is_curved() ? curved_accuracy * lesser(a.reach, b.reach) : 0;
}

/// The depth that EPA may give two pieces that only touch. A rim's chords get too short to have a
/// direction before they get nearer to it than this.
inline double curved_noise(const AnyCore auto& a, const AnyCore auto& b) {
  return curved_accuracy * curved_error(a, b);
}

/// For a cast whose other input is exact. A custom form's support has only the user's precision.
template <int D>
inline Rounding rounding_of(const CustomForm<D>& form) {
  return form.data->in_float ? Rounding::of<float>(Point<D>(0)) : Rounding::of<double>(Point<D>(0));
}

/// A difference that is much shorter than its terms gives an inaccurate direction. Fast paths use
/// one only if it is at least this share of its terms, and so stay within 1e-12.
inline constexpr double well_conditioned = 0x1p-10;

/// Features within about 2.5 degrees of parallel rest on each other, and get several points.
inline constexpr double resting_cosine = 0.999;
inline constexpr double resting_sine = 0.045;

/// Normals within this many radians of each other belong to one surface.
inline constexpr double same_normal_angle = 1e-3;

template <int D>
inline bool same_normal(const Point<D>& a, const Point<D>& b) {
  return length_squared(a - b) <= same_normal_angle * same_normal_angle;
}

/// A piece thinner than this many slacks could slip through a seam, so it is made that thick. It is
/// above 1, since a sweep lets anything graze by one slack.
inline constexpr double least_thickness = 1.5;

inline bool is_thinner_than(const AnyCore auto& piece, double half_width) {
  return piece.radius < half_width && piece.inner_radius() + piece.radius < half_width;
}

/// A contact point within this share of a face's shortest side from one of its vertices takes that
/// vertex's id. So the ids of equal faces, stacked, do not depend on which sticks out by a hair.
inline constexpr double id_snap = 1.0 / 32;

}  // namespace choque::detail
