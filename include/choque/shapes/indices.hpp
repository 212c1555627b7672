#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <ranges>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "choque/math/points.hpp"

namespace choque {
namespace detail {

template <class F>
concept IndexList =
    std::ranges::forward_range<const F> && std::integral<std::ranges::range_value_t<const F>>;

template <class F>
concept IndexTriple = !std::ranges::range<const F> && std::is_trivially_copyable_v<F> &&
                      !std::is_pointer_v<F> && requires(const F& triple) {
                        requires std::integral<std::remove_cvref_t<decltype(triple[0])>>;
                        requires sizeof(triple) == 3 * sizeof(triple[0]);
                      };

}  // namespace detail

/// A parameter that takes a mesh's indices: a braced list or a range of integers, with three for
/// each triangle, or a range of faces such as `glm::uvec3` or `std::vector<std::size_t>`. A face
/// that is not a triangle is an error.
class IndicesArg {
 public:
  /// From a braced list.
  IndicesArg(std::initializer_list<std::uint32_t> list) : indices_(list) {}

  /// From a range of integers.
  template <std::ranges::input_range R>
    requires std::integral<std::ranges::range_value_t<R>>
  IndicesArg(const R& range) {
    if constexpr (std::ranges::sized_range<const R>)
      indices_.reserve(static_cast<std::size_t>(std::ranges::size(range)));
    for (const auto index : range) add(index);
  }

  /// From a range of faces.
  template <std::ranges::input_range R, class F = std::ranges::range_value_t<R>>
    requires detail::IndexList<F> || detail::IndexTriple<F>
  IndicesArg(const R& range) {
    for (const auto& face : range) add_face(face);
  }

  /// The indices. One that is negative or needs more than 32 bits reads as the largest value.
  [[nodiscard]] std::span<const std::uint32_t> span() const { return indices_; }

  /// @cond
  [[nodiscard]] const std::optional<detail::Misfit>& misfit() const { return misfit_; }
  /// @endcond

 private:
  void add(std::integral auto index) {
    indices_.push_back(std::in_range<std::uint32_t>(index) ? static_cast<std::uint32_t>(index)
                                                           : ~std::uint32_t{0});
  }

  void add_face(const detail::IndexList auto& face) {
    const auto count = static_cast<std::size_t>(std::ranges::distance(face));
    if (count != 3 && !misfit_) misfit_ = {indices_.size() / 3, count};
    for (const auto index : face) add(index);
  }

  void add_face(const detail::IndexTriple auto& face) {
    add(face[0]);
    add(face[1]);
    add(face[2]);
  }

  std::vector<std::uint32_t> indices_;
  std::optional<detail::Misfit> misfit_;
};

}  // namespace choque
