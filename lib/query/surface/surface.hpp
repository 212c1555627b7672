#pragma once

#include "source/source.hpp"

namespace choque::detail {

/// A segment in 2D, or a triangle in 3D, of a piece's face.
template <int D>
struct Facet {
  std::array<Point<D>, D> corners;

  [[nodiscard]] Core<D> core() const {
    BasicCore<D, SimplexForm<D, D>> core{corners[0], 0, 0, {}};
    for (std::size_t i = 0; i < D; ++i) {
      core.form.corners[i] = corners[i] - corners[0];
      core.reach = greater(core.reach, glm::length(core.form.corners[i]));
    }
    return core.erased();
  }
};

/// Whether the faces of a piece are its whole surface.
template <int D>
inline bool is_flat_sided(const Core<D>& piece) {
  return piece.radius == 0 && !piece.is_curved();
}

/// Which parts of one piece belong to the real surface of its source, and which are internal.
///
/// It asks only the neighbours that `near` finds. So it needs nothing from the build, and serves
/// the parts of a compound, the T-junctions of a mesh and separate bodies alike.
template <int D, class T>
  requires Space<D, T>
class PieceSurface {
 public:
  PieceSurface(const Source<D, T>& source, PieceId id, const Core<D>& piece)
      : source_(source), id_(id), piece_(piece) {}

  /// Whether a normal of the piece is one of the whole source, at a point where it supports the
  /// piece. It is not if a neighbour holds that point, and rises above the normal's plane.
  /// The point may be off by `error`.
  [[nodiscard]] bool is_open_at(const Point<D>& point, const Point<D>& normal, double error) const;

  /// Visits the facets of one face that are within `reach` of `other`, and that no neighbour
  /// covers. `visit` returns the new reach; a negative one stops. Round neighbours cover nothing.
  void for_each_open_facet(std::uint32_t face, const Core<D>& other, double reach,
                           Callback<double, const Facet<D>&> visit) const;

  [[nodiscard]] bool is_open_near(std::uint32_t face, const Core<D>& other, double reach) const {
    bool open = false;
    for_each_open_facet(face, other, reach, [&](const Facet<D>&) {
      open = true;
      return -1.0;
    });
    return open;
  }

 private:
  class Cutter;

  const Source<D, T>& source_;
  PieceId id_;
  const Core<D>& piece_;
};

}  // namespace choque::detail
