#pragma once

#include "query/composite/piece_pairs.hpp"

namespace choque::detail {

/// How far it is from b, a point in the compound a, to the outside of all its parts.
template <int D, class T>
double depth_of_point(const TwoShapes<D, T>& shapes);

}  // namespace choque::detail
