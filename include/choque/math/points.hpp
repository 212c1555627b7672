#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <ranges>
#include <span>
#include <type_traits>
#include <vector>

#include "choque/math/arguments.hpp"
#include "choque/math/vec.hpp"

namespace choque {
namespace detail {

/// A point or a face with the wrong count of numbers, which the call then refuses.
struct Misfit {
  std::size_t index;
  std::size_t count;
};

template <int L, class U, glm::qualifier Q>
std::integral_constant<int, L> glm_length(const glm::vec<L, U, Q>& vector);

template <class P>
concept GlmVector = requires(const P& point) { detail::glm_length(point); };

/// GLM would convert a vector of another length by dropping coordinates.
template <class P, int D, class T>
concept PointOf =
    std::constructible_from<Vec<D, T>, const P&> && !std::convertible_to<const P&, T> &&
    (!GlmVector<P> || decltype(detail::glm_length(std::declval<const P&>()))::value == D);

template <class P>
concept HasFixedSize =
    requires(const P& row) { requires decltype(std::span(row))::extent != std::dynamic_extent; };

/// The coordinates of one point, as a range that may be of the right length.
template <class P, int D, class T>
concept RowOf = std::ranges::random_access_range<const P> && std::ranges::sized_range<const P> &&
                std::convertible_to<std::ranges::range_reference_t<const P>, T> &&
                (!HasFixedSize<P> || decltype(std::span(std::declval<const P&>()))::extent == D);

}  // namespace detail

/// A parameter that takes points: a braced list or a range of vectors, of rows such as
/// `std::array<double, 3>`, or of flat coordinates with `D` for each point. Points of another
/// dimension do not compile, or are an error if their type does not tell.
/// It refers to the caller's points, so do not keep one beyond the call.
template <int D, class T = float>
  requires Space<D, T>
class PointsArg {
 public:
  /// No points.
  PointsArg() = default;

  /// From a braced list of points.
  PointsArg(std::initializer_list<Vec<D, T>> list) : borrowed_(list.begin(), list.size()) {}

  /// Points of another dimension.
  template <int E, class U, glm::qualifier Q>
    requires(E != D)
  PointsArg(std::initializer_list<glm::vec<E, U, Q>> list) = delete;

  /// From a range of vectors, of rows, or of numbers.
  template <std::ranges::input_range R, class P = std::ranges::range_value_t<R>>
    requires detail::PointOf<P, D, T> || detail::RowOf<P, D, T> || std::convertible_to<const P&, T>
  PointsArg(const R& range) {
    if constexpr (std::constructible_from<std::span<const Vec<D, T>>, const R&>) {
      borrowed_ = std::span<const Vec<D, T>>(range);
    } else if constexpr (detail::PointOf<P, D, T>) {
      for (const auto& point : range) converted_.emplace_back(point);
    } else if constexpr (detail::RowOf<P, D, T>) {
      for (const auto& row : range) add_row(row);
    } else {
      add_flat(range);
    }
  }

  /// The points.
  [[nodiscard]] std::span<const Vec<D, T>> span() const {
    return converted_.empty() ? borrowed_ : std::span<const Vec<D, T>>(converted_);
  }

  /// @cond
  [[nodiscard]] const std::optional<detail::Misfit>& misfit() const { return misfit_; }
  /// @endcond

 private:
  friend ListArg<PointsArg>;

  void add_row(const detail::RowOf<D, T> auto& row) {
    const auto count = static_cast<std::size_t>(std::ranges::size(row));
    if (count == D) return add_flat(row);
    if (!misfit_) misfit_ = {converted_.size(), count};
  }

  void add_flat(const std::ranges::input_range auto& numbers) {
    Vec<D, T> point(T(0));
    int axis = 0;
    for (const auto& number : numbers) {
      point[axis] = static_cast<T>(number);
      axis = (axis + 1) % D;
      if (axis == 0) converted_.push_back(point);
    }
    if (axis != 0) misfit_ = {converted_.size(), static_cast<std::size_t>(axis)};
  }

  void take_copy() {
    if (converted_.empty()) converted_.assign(borrowed_.begin(), borrowed_.end());
    borrowed_ = {};
  }

  std::span<const Vec<D, T>> borrowed_;
  std::vector<Vec<D, T>> converted_;
  std::optional<detail::Misfit> misfit_;
};

}  // namespace choque
