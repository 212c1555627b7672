#pragma once

#include "reply.hpp"

namespace playground {

/// A compound's parts, or any other shape alone.
inline std::vector<choque::Shape<2>> parts_of(const choque::Shape<2>& shape) {
  const auto* compound = shape.get_if<choque::Compound<2>>();
  if (compound == nullptr) return {shape};
  std::vector<choque::Shape<2>> parts(compound->part_count());
  for (std::size_t part = 0; part < parts.size(); ++part) parts[part] = compound->part(part);
  return parts;
}

/// The corners of each convex piece of a 2D shape. A shape with no polygons in it has none.
inline val pieces_of(const choque::Shape<2>& shape) {
  using namespace choque;
  std::vector<val> pieces;
  for (const Shape<2>& part : parts_of(shape)) {
    if (const auto* polygon = part.get_if<Convex<2>>()) pieces.push_back(list(polygon->vertices()));
    if (const auto* triangle = part.get_if<Triangle<2>>())
      pieces.push_back(list(std::array{triangle->a, triangle->b, triangle->c}));
  }
  return list(pieces);
}

}  // namespace playground
