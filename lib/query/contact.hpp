#pragma once

#include <optional>

#include "choque/query/contact.hpp"
#include "query/composite/seams.hpp"

namespace choque::detail {

/// `collide`, for callers that keep a buffer so as not to allocate.
template <int D, class T>
void collide_with(PieceContacts<D>& scratch, ShapeRef<D, T> a, ShapeRef<D, T> b, double margin,
                  std::optional<Contact<D, T>>& out);

}  // namespace choque::detail
