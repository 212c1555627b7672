#pragma once

#include <cstddef>
#include <vector>

namespace choque::detail {

/// Leaves some room to spare, so that a steady scene stops allocating.
template <class E>
void make_room(std::vector<E>& list, std::size_t count) {
  const std::size_t spare = count / 16 + 256;
  if (list.capacity() < count + spare / 2) list.reserve(count + 2 * spare);
}

/// `push_back`, growing by that rule and not by doubling.
template <class E>
void append(std::vector<E>& list, const E& element) {
  if (list.size() == list.capacity()) make_room(list, list.size());
  list.push_back(element);
}

}  // namespace choque::detail
