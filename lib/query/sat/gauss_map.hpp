#pragma once

#include <optional>

#include "shapes/core.hpp"

namespace choque::detail {

enum class Candidates { Faces, FacesAndEdges };

/// The direction out of `hull` along which its polytope overlaps that of `other` least, if that is
/// by less than `bound`. The candidates are the hull's face normals and, on request, the cross
/// products of its edges with the other's.
///
/// docs/architecture.md derives the bounds that let it skip most of them.
template <int D>
std::optional<Point<D>> better_axis(const Core<D>& hull, const Core<D>& other, double bound,
                                    Candidates candidates);

}  // namespace choque::detail
