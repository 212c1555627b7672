#pragma once

#include <optional>

#include "world/scene/scene.hpp"

/// A trigger that is a closed mesh is a volume: it also holds what is inside it,
/// clear of its surface.
namespace choque::detail {

/// The body's mesh, if the body is a volume. A solid mesh needs no help to be one.
template <std::floating_point T>
inline const Mesh<T>* volume_of(const Body<3, T>& body) {
  const Mesh<T>* mesh =
      body.is(BodyKind::Trigger) ? body.placed.template get_if<Mesh<T>>() : nullptr;
  return mesh != nullptr && !interior_of(*mesh).facing.empty() && !has_fill(ref(*mesh)) ? mesh
                                                                                        : nullptr;
}

/// A shape in a volume.
template <int D, class T>
struct Held {
  Vec<D, T> point;  ///< Both contain it.
  Contact<D, T>
      contact;  ///< The push that takes the shape out through the side nearest that point.
};

template <std::floating_point T>
std::optional<Held<3, T>> held_by_mesh(const Mesh<T>& volume, const Shape<3, T>& shape);

/// Nothing if the body is no volume. It may also be nothing for a shape that crosses the surface.
template <int D, class T>
inline std::optional<Held<D, T>> held_by([[maybe_unused]] const Body<D, T>& body,
                                         [[maybe_unused]] const Shape<D, T>& shape) {
  if constexpr (D == 3) {
    if (const Mesh<T>* volume = volume_of(body)) return held_by_mesh(*volume, shape);
  }
  return std::nullopt;
}

/// A shape belongs to the side of the volume that is nearest, which the filter must accept.
template <int D, class T>
inline std::optional<Held<D, T>> held_by(const Body<D, T>& body, const Shape<D, T>& shape,
                                         const QueryFilter& filter) {
  const std::optional<Held<D, T>> held = held_by(body, shape);
  return held && filter.accept_part(body.hit(), held->contact.part_a) ? held : std::nullopt;
}

}  // namespace choque::detail
