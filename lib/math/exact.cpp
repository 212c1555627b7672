#include "math/exact.hpp"

#include <array>
#include <cstddef>
#include <span>

namespace choque::detail {
namespace {

/// A rounded result, and what the rounding lost.
struct Rounded {
  double value;
  double error;
};

Rounded exact_sum(double a, double b) {
  const double sum = a + b;
  const double from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

/// Cuts a double into two halves whose products need no rounding.
Rounded halves(double a) {
  const double shifted = a * (0x1p27 + 1);
  const double high = shifted - (shifted - a);
  return {high, a - high};
}

Rounded exact_product(double a, double b) {
  const double product = a * b;
  const auto [a_high, a_low] = halves(a);
  const auto [b_high, b_low] = halves(b);
  return {product, a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low};
}

/// A sum of at most `N` doubles, held without rounding as terms of growing magnitude.
template <std::size_t N>
class ExactSum {
 public:
  void add(double carry) {
    if (carry == 0) return;
    std::size_t kept = 0;
    for (const double term : terms()) {
      const Rounded sum = exact_sum(carry, term);
      if (sum.error != 0) terms_[kept++] = sum.error;
      carry = sum.value;
    }
    if (carry != 0) terms_[kept++] = carry;
    count_ = kept;
  }

  template <std::size_t A, std::size_t B>
  void add_product(const ExactSum<A>& a, const ExactSum<B>& b) {
    for (const double x : a.terms()) {
      for (const double y : b.terms()) {
        const Rounded product = exact_product(x, y);
        add(product.error);
        add(product.value);
      }
    }
  }

  [[nodiscard]] std::span<const double> terms() const { return {terms_.data(), count_}; }

  [[nodiscard]] double value() const {
    double sum = 0;
    for (const double term : terms()) sum += term;
    return sum;
  }

 private:
  std::array<double, N> terms_;
  std::size_t count_ = 0;
};

ExactSum<2> difference(double a, double b) {
  ExactSum<2> sum;
  sum.add(a);
  sum.add(-b);
  return sum;
}

ExactSum<16> exact_area(const Point<2>& a, const Point<2>& b, const Point<2>& c) {
  ExactSum<16> area;
  area.add_product(difference(b.x, a.x), difference(c.y, a.y));
  area.add_product(difference(a.y, b.y), difference(c.x, a.x));
  return area;
}

int sign(double value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

}  // namespace

int side_of_line(const Point<2>& a, const Point<2>& b, const Point<2>& c) {
  const double left = (b.x - a.x) * (c.y - a.y);
  const double right = (b.y - a.y) * (c.x - a.x);
  const double rounding = 4 * epsilon<double> * (std::abs(left) + std::abs(right));
  return sign(std::abs(left - right) >= rounding ? left - right : area_vector(a, b, c));
}

int side_of_plane(const Point<3>& a, const Point<3>& b, const Point<3>& c, const Point<3>& d) {
  const Point<3> u = b - a;
  const Point<3> v = c - a;
  const Point<3> w = d - a;
  const Point<3> left(u.y * v.z, u.z * v.x, u.x * v.y);
  const Point<3> right(u.z * v.y, u.x * v.z, u.y * v.x);
  const double estimate = glm::dot(left - right, w);
  const double terms = glm::dot(abs_each(left) + abs_each(right), abs_each(w));
  if (std::abs(estimate) >= 8 * epsilon<double> * terms) return sign(estimate);

  ExactSum<192> volume;
  for (int axis = 0; axis < 3; ++axis) {
    volume.add_product(exact_area(seen_along(axis, a), seen_along(axis, b), seen_along(axis, c)),
                       difference(d[axis], a[axis]));
  }
  return sign(volume.value());
}

double area_vector(const Point<2>& a, const Point<2>& b, const Point<2>& c) {
  return exact_area(a, b, c).value();
}

Point<3> area_vector(const Point<3>& a, const Point<3>& b, const Point<3>& c) {
  Point<3> area(0);
  for (int axis = 0; axis < 3; ++axis) {
    area[axis] = area_vector(seen_along(axis, a), seen_along(axis, b), seen_along(axis, c));
  }
  return area;
}

}  // namespace choque::detail
