#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <span>
#include <utility>

namespace choque::detail {

/// A number as an unsigned integer with the same order, and the place that it came from.
template <std::floating_point T>
struct SortKey {
  using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

  static SortKey of(T value, std::uint32_t place) {
    constexpr Bits sign = Bits{1} << (8 * sizeof(T) - 1);
    const auto raw = std::bit_cast<Bits>(value);
    return {raw ^ ((raw & sign) != 0 ? ~Bits{0} : sign), place};
  }

  [[nodiscard]] std::size_t digit(std::size_t byte) const { return (bits >> (8 * byte)) & 0xffU; }

  Bits bits;
  std::uint32_t place;
};

/// A stable sort in linear time. Returns whichever of the two equal buffers ends up sorted.
template <std::floating_point T>
std::span<SortKey<T>> radix_sort(std::span<SortKey<T>> keys, std::span<SortKey<T>> spare) {
  std::array<std::array<std::uint32_t, 256>, sizeof(T)> counts{};
  for (const SortKey<T>& key : keys) {
    for (std::size_t byte = 0; byte < sizeof(T); ++byte) ++counts[byte][key.digit(byte)];
  }
  for (std::size_t byte = 0; byte < sizeof(T) && !keys.empty(); ++byte) {
    if (counts[byte][keys[0].digit(byte)] == keys.size()) continue;
    std::uint32_t start = 0;
    for (std::uint32_t& count : counts[byte]) start += std::exchange(count, start);
    for (const SortKey<T>& key : keys) spare[counts[byte][key.digit(byte)]++] = key;
    std::swap(keys, spare);
  }
  return keys;
}

}  // namespace choque::detail
