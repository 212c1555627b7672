#pragma once

#include <vector>

#include "broad/indexed_pieces.hpp"
#include "shapes/posed.hpp"

namespace choque::detail {

template <int D, class T>
  requires Space<D, T>
struct CompoundData : CompositeData<D, T> {
  std::vector<Shape<D, T>> parts;  ///< Each is one convex piece.
};

template <int D, class T>
Result<Compound<D, T>> resized(const Compound<D, T>& compound, T factor);

}  // namespace choque::detail
