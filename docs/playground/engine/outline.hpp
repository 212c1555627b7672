#pragma once

#include "json.hpp"

namespace playground {

/// The corners of each convex piece of a 2D shape. A shape with no polygons in it has none.
inline Json pieces_of(const choque::Shape<2>& shape) {
  using namespace choque;
  std::vector<Shape<2>> parts{shape};
  if (const auto* compound = shape.get_if<Compound<2>>()) {
    parts.clear();
    for (std::size_t part = 0; part < compound->part_count(); ++part)
      parts.push_back(compound->part(part));
  }
  std::vector<Json> pieces;
  for (const Shape<2>& part : parts) {
    if (const auto* polygon = part.get_if<Convex<2>>())
      pieces.push_back(Json::list(polygon->vertices()));
    if (const auto* triangle = part.get_if<Triangle<2>>())
      pieces.push_back(Json::list(std::array{triangle->a, triangle->b, triangle->c}));
  }
  return Json::list(pieces);
}

}  // namespace playground
