#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <utility>

#include "choque/math/result.hpp"
#include "choque/shapes/indices.hpp"
#include "choque/shapes/posed.hpp"
#include "choque/shapes/primitives.hpp"

namespace choque {
namespace detail {

template <std::floating_point T>
struct MeshData;

}  // namespace detail

/// How a `Mesh` behaves.
struct MeshOptions {
  /// Whether rays, sweeps and contacts from behind pass. The front is counter-clockwise.
  bool one_sided = false;

  /// Whether it is filled, so that a shape inside touches it and is pushed out. It must be closed.
  bool solid = false;
};

/// A surface of triangles in 3D. Cheap to copy.
///
/// A shape inside a closed mesh does not touch it, unless the mesh is solid, or a trigger in a
/// `World`. What its closed shells enclose counts for `contains`, `signed_distance`, `measure` and
/// `mass_properties`. A shell inside another, wound the other way, is a cavity.
template <std::floating_point T = float>
class Mesh : public Posed<3, T, detail::Instance<detail::MeshData<T>>> {
 public:
  /// Copies the triangles, which keep their order. A bad index, a face that is no triangle, a
  /// non-finite vertex, or no triangle at all is an error. Triangles of zero area and repeated
  /// vertices are fine.
  [[nodiscard]] static Result<Mesh> create(const PointsArg<3, T>& vertices,
                                           const IndicesArg& indices,
                                           const MeshOptions& options = {});

  /// The options that it was made with.
  [[nodiscard]] MeshOptions options() const;

  /// How many triangles it has.
  [[nodiscard]] std::size_t triangle_count() const;

  /// A triangle in world space. Throws `ResultError` if `index` is not below `triangle_count()`.
  [[nodiscard]] CHOQUE_INLINE Triangle<3, T> triangle(std::size_t index) const {
    Triangle<3, T> found;
    read(index, found);
    return found;
  }

 private:
  friend detail::Access;

  void read(std::size_t index, Triangle<3, T>& out) const;

  explicit Mesh(std::shared_ptr<const detail::Instance<detail::MeshData<T>>> data)
      : Mesh::Posed(std::move(data)) {}
};

}  // namespace choque
