#pragma once

#include "query/clip/patch.hpp"

namespace choque::detail {

/// The points at which a cylinder or a cone rests on a polytope or on another, if there are any.
void clip_tapers(const ClipContext<3>& context, const Core<3>& a, const Core<3>& b, Patch<3>& out);

}  // namespace choque::detail
