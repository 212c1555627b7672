#pragma once

#include "piece/push.hpp"

namespace choque::detail {

/// The shortest push for a hull and any core, whose polytopes meet at `shared`. It is SAT's answer,
/// but skips most axes: docs/architecture.md derives the bounds that allow it.
template <int D>
PairContact<D> search_gauss_map(const HullCore<D>& hull, const Core<D>& other,
                                const Point<D>& shared);

}  // namespace choque::detail
