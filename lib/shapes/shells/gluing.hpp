#pragma once

#include <cstdint>
#include <vector>

#include "math/geometry.hpp"

namespace choque::detail {

/// A disjoint-set forest of surfaces, which also knows if each is wound against its root. A root
/// has the least index in its set.
class Gluing {
 public:
  struct Root {
    std::uint32_t index;
    bool reversed;
  };

  explicit Gluing(std::size_t count) : parents_(count) {
    for (std::uint32_t index = 0; index < count; ++index) parents_[index] = {index, false};
  }

  Root root_of(std::uint32_t index) {
    bool reversed = false;
    while (parents_[index].index != index) {
      Root& parent = parents_[index];
      const Root& grandparent = parents_[parent.index];
      parent.reversed = parent.reversed != grandparent.reversed;
      parent.index = grandparent.index;
      reversed = reversed != parent.reversed;
      index = parent.index;
    }
    return {index, reversed};
  }

  /// False if the two are already glued with the other relative winding.
  bool glue(std::uint32_t first, std::uint32_t second, bool opposed) {
    const Root a = root_of(first);
    const Root b = root_of(second);
    const bool reversed = (a.reversed != b.reversed) != opposed;
    if (a.index == b.index) return !reversed;
    parents_[greater(a.index, b.index)] = {lesser(a.index, b.index), reversed};
    return true;
  }

 private:
  std::vector<Root> parents_;
};

}  // namespace choque::detail
