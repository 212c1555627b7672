#pragma once

#include <concepts>
#include <cstddef>

namespace choque::test {

inline std::size_t allocations = 0;

/// The allocation with this number throws.
inline std::size_t failing = ~std::size_t{0};

std::size_t allocations_in(const std::invocable auto& work) {
  const std::size_t before = allocations;
  work();
  return allocations - before;
}

}  // namespace choque::test
