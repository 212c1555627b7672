#include "choque/batch/frustum.hpp"

#include <bit>
#include <utility>

#include "math/checks.hpp"
#include "math/instantiate.hpp"

/// The planes are sums of the matrix's rows, as in Gribb and Hartmann's "Fast Extraction of Viewing
/// Frustum Planes from the World-View-Projection Matrix".
namespace choque {
namespace {

using detail::Point;
using Matrix = Mat<4, double>;

/// A plane this far away stands for none, and is still a valid `HalfSpace`.
template <std::floating_point T>
constexpr T horizon = limits::max_coordinate<T> / 2;

/// If each entry changes by some share of itself, the determinant changes by up to this many times
/// that share. Unlike the determinant, it does not depend on the units of the world.
double sensitivity(const Matrix& matrix, const Matrix& inverse) {
  double sum = 0;
  for (int i = 0; i < 16; ++i) sum += std::abs(matrix[i / 4][i % 4] * inverse[i % 4][i / 4]);
  return sum;
}

/// Where `dot(a + b, (x, 1)) >= 0`. Nothing, if that holds for every point within the limits or the
/// normal is lost in the rounding of the two terms.
template <std::floating_point T>
std::optional<HalfSpace<3, T>> inside_of(const Point<4>& a, const Point<4>& b, double rounding) {
  const Point<3> normal = -Point<3>(a + b);
  const double length = glm::length(normal);
  const double offset = (a.w + b.w) / length;
  if (!(length > 2 * rounding * (glm::length(Point<3>(a)) + glm::length(Point<3>(b))) &&
        std::abs(offset) < horizon<T>))
    return std::nullopt;
  return HalfSpace<3, T>{Vec<3, T>(normal / length + 0.0), static_cast<T>(offset)};
}

}  // namespace

template <std::floating_point T>
Result<Frustum<T>> Frustum<T>::from_entries(const std::array<double, 16>& entries, double rounding,
                                            ClipDepth depth) {
  if (!std::ranges::all_of(entries, [](double entry) { return std::isfinite(entry); }))
    return detail::about("the matrix", detail::range_error(false, 0));
  const auto matrix = std::bit_cast<Matrix>(entries);
  const Matrix inverse = glm::inverse(matrix);
  if (!(sensitivity(matrix, inverse) * rounding < 1)) {
    return Error{
        ErrorCode::Flat,
        "the matrix is singular, so it has no frustum: is its near plane at the eye or at the "
        "far plane, or is a scale zero?"};
  }

  const Matrix rows = glm::transpose(matrix);
  const double least_depth = depth == ClipDepth::ZeroToOne ? 0 : -1;
  std::array<std::pair<Point<4>, Point<4>>, 6> sides{{{rows[3], rows[0]},
                                                      {rows[3], -rows[0]},
                                                      {rows[3], rows[1]},
                                                      {rows[3], -rows[1]},
                                                      {rows[3] * -least_depth, rows[2]},
                                                      {rows[3], -rows[2]}}};
  std::array screen{inverse[0], inverse[1], inverse[3] + inverse[2] * least_depth,
                    inverse[3] + inverse[2]};
  // The third column is the eye, and depth is reversed if the eye's own is positive.
  if (inverse[2].w > 0) {
    std::swap(sides[4], sides[5]);
    std::swap(screen[2], screen[3]);
  }

  Frustum frustum;
  for (std::size_t i = 0; i < sides.size(); ++i) {
    if (const auto plane = inside_of<T>(sides[i].first, sides[i].second, rounding)) {
      frustum.planes[i] = *plane;
    } else if (i == 5) {
      frustum.planes[i] = {-frustum.planes[4].normal, horizon<T>};
    } else {
      return detail::about(
          "plane", i,
          detail::about("of the matrix", detail::range_error(true, limits::max_coordinate<T>)));
    }
  }
  frustum.screen_ = std::bit_cast<decltype(frustum.screen_)>(screen);
  return frustum;
}

template <std::floating_point T>
void Frustum<T>::aim(const Vec<2, T>& ndc, Ray<3, T>& out) const {
  const auto [across, up, near_middle, far_middle] =
      std::bit_cast<std::array<Point<4>, 4>>(screen_);
  const Point<4> aside = across * double{ndc.x} + up * double{ndc.y};
  const Point<4> near = near_middle + aside;
  const Point<4> far = far_middle + aside;
  const Point<3> origin = Point<3>(near) / near.w;
  // This is the way to the far point, times its w, which is 0 at infinity.
  const Point<3> way = Point<3>(far) - origin * far.w;
  const bool ends = planes[5].offset < horizon<T> && far.w > 0;
  out = {Vec<3, T>(origin), Vec<3, T>(way / glm::length(way)),
         static_cast<T>(ends ? glm::length(way) / far.w : detail::infinity)};
}

CHOQUE_INSTANTIATE_3D(class Frustum);

}  // namespace choque
