#include "world/volumes.hpp"

#include "choque/shapes/projection.hpp"
#include "math/instantiate.hpp"
#include "query/composite/fill.hpp"

namespace choque::detail {
namespace {

/// A piece that does not cross the surface is inside if any one of its points is.
template <std::floating_point T>
std::optional<Held<3, T>> first_piece_inside(const Mesh<T>& volume, const Shape<3, T>& shape) {
  if (shape.kind() == ShapeKind::HalfSpace) return std::nullopt;
  const TwoShapes<3, T> shapes(ref(volume), ref(shape));
  const std::optional<PieceId> piece = Fill<T>::buried_piece(ref(volume), shapes);
  if (!piece) return std::nullopt;
  return Held<3, T>{Vec<3, T>(centre_of(shapes.b[*piece]) + shapes.origin),
                    {.part_b = shapes.b.part(*piece)}};
}

}  // namespace

template <std::floating_point T>
std::optional<Held<3, T>> held_by_mesh(const Mesh<T>& volume, const Shape<3, T>& shape) {
  std::optional<Held<3, T>> held = first_piece_inside(volume, shape);
  // The back of a one-sided surface gives no contact, but it is still part of the volume.
  if (!held && Access::data(volume).geometry->one_sided && overlaps(volume, shape)) {
    const Separation<3, T> shared = distance(volume, shape);
    held = {shared.point_a, {.part_b = shared.part_b}};
  }
  if (!held) return held;
  const Separation<3, T> side = distance(volume, Sphere<3, T>{held->point, 0});
  const auto [a, b, c] = volume.triangle(side.part_a);
  const Point<3> front = unit_or(glm::cross(Point<3>(b - a), Point<3>(c - a)));
  Contact<3, T>& contact = held->contact;
  contact.normal = Vec<3, T>(unit_or(Point<3>(side.point_a - held->point), front));
  contact.depth =
      greater(glm::dot(side.point_a, contact.normal) - project(shape, contact.normal).min, T(0));
  contact.part_a = side.part_a;
  return held;
}

#define CHOQUE_VOLUMES(T) \
  template std::optional<Held<3, T>> held_by_mesh(const Mesh<T>&, const Shape<3, T>&);
CHOQUE_FOR_EACH_3D_SCALAR(CHOQUE_VOLUMES)

}  // namespace choque::detail
