#pragma once

#include "query/clip/points.hpp"

namespace choque::detail {

/// The points at which a cylinder or a cone rests on a polytope or on another, if there are any. A
/// cap rests on up to four, and the side on two.
void clip_tapers(const ClipContext<3>& context, const Core<3>& a, const Core<3>& b,
                 ManifoldPoints<3>& out);

}  // namespace choque::detail
