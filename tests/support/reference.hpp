#pragma once

#include <string>
#include <vector>

#include "choque/choque.hpp"
#include "math/access.hpp"
#include "piece/custom_form.hpp"

/// Slow, plain geometry in `long double` that shares no code with the library.
namespace choque::test {

using Real = long double;

/// In 2D, z is 0.
using Spot = Vec<3, Real>;

template <int D, class T>
Spot spot(const Vec<D, T>& v) {
  return {v[0], v[1], D == 3 ? v[D - 1] : 0};
}

/// A cap of a cylinder, or the base of a cone.
struct Disc {
  Spot center;
  Spot axis;  ///< Unit; towards a cone's tip.
  Real radius;
  Real taper;  ///< How fast the radius shrinks along the axis.
};

/// What a depth is held to where a shape is curved, as a share of the pair's size, in either
/// scalar.
inline constexpr Real curved_accuracy = 2e-5;

/// Everything within `radius` of the hull of some points and discs.
struct Solid {
  int dimension;
  std::vector<Spot> points;
  Real radius = 0;
  std::vector<Disc> discs{};
  /// If it is not zero, the solid is a half-space with this unit normal, whose boundary holds the
  /// highest point.
  Spot outward{0};
  bool custom = false;  ///< Then it is held to `curved_accuracy`, whatever it looks like.

  /// The greatest `dot(point, unit)`.
  [[nodiscard]] Real height(const Spot& unit) const;
  /// A point that reaches that height.
  [[nodiscard]] Spot farthest(const Spot& unit) const;
  [[nodiscard]] Solid moved(const Spot& offset) const;

  /// The space that it passes through.
  [[nodiscard]] Solid swept(const Spot& motion) const;
};

/// A shape, piece by piece.
using Solids = std::vector<Solid>;

struct Gap {
  Real length;  ///< The distance, or the depth as a negative number.
  Spot normal;
  bool needs_edges;  ///< Whether only the cross product of two edges finds it.
};

/// The widest gap between shadows over every axis that any points of the two solids span. For a
/// disc those axes make curves, and each is searched.
Gap gap(const Solid& a, const Solid& b);

/// The least over all pairs of pieces.
Gap gap(const Solids& a, const Solids& b);

Real gap(const Solids& a, const Spot& point);

Solids moved(Solids solids, const Spot& offset);
Solids swept(Solids solids, const Spot& motion);

/// The promised error for a scene of these solids: `accuracy` of its size, plus the rounding of its
/// coordinates.
Real tolerance(const Solids& a, const Solids& b, Real accuracy, Real epsilon);

std::string text(const Solids& solids);

template <int D, class T>
Solid solid_of(const Box<D, T>& box) {
  Solid solid{D, {spot(box.center)}};
  for (int axis = 0; axis < D; ++axis) {
    const Spot half = spot(box.rotation.matrix()[axis]) * Real{box.half_extents[axis]};
    solid = solid.moved(-half).swept(half + half);
  }
  return solid;
}

template <int D, class T>
Solid solid_of(const Aabb<D, T>& box) {
  Solid solid{D, {spot(box.min)}};
  for (int axis = 0; axis < D; ++axis) {
    Spot side(0);
    side[axis] = Real{box.max[axis]} - box.min[axis];
    solid = solid.swept(side);
  }
  return solid;
}

Solid round_solid(const Spot& base, const Spot& top, Real radius, bool pointed);

/// The support function of every `Custom` that the generators make, so that its solid is known.
template <int D, class T>
struct KnownSupport {
  Solid solid;

  Vec<D, T> operator()(const Vec<D, T>& direction) const {
    return Vec<D, T>(solid.farthest(glm::normalize(spot(direction) * 3.0L)));
  }
};

template <int D, class T>
Solid solid_of(const Custom<D, T>& custom) {
  const auto& data = detail::Access::data(custom);
  Solid solid = static_cast<const KnownSupport<D, T>*>(data.function.callable.get())->solid;
  const auto turned = [&](const Spot& v) {
    Spot sum(0);
    for (int axis = 0; axis < D; ++axis)
      sum += spot(custom.pose().rotation.matrix()[axis]) * v[axis];
    return sum;
  };
  const Real scale = data.scale;
  for (Spot& point : solid.points) point = turned(point * scale);
  for (Disc& disc : solid.discs)
    disc = {turned(disc.center * scale), glm::normalize(turned(disc.axis * scale)),
            disc.radius * std::abs(scale), disc.taper};
  solid.radius = solid.radius * std::abs(scale) + custom.radius();
  solid.custom = true;
  return solid.moved(spot(custom.pose().position));
}

template <int D, class T>
Solids solids_of(const Shape<D, T>& shape) {
  if (const auto* s = shape.template get_if<HalfSpace<D, T>>()) {
    const Spot normal = spot(s->normal);
    return {{D, {normal * (s->offset / glm::dot(normal, normal))}, 0, {}, glm::normalize(normal)}};
  }
  if (const auto* s = shape.template get_if<Aabb<D, T>>()) return {solid_of(*s)};
  if (const auto* s = shape.template get_if<Box<D, T>>()) return {solid_of(*s)};
  if (const auto* s = shape.template get_if<Sphere<D, T>>())
    return {{D, {spot(s->center)}, s->radius}};
  if (const auto* s = shape.template get_if<Capsule<D, T>>())
    return {{D, {spot(s->a), spot(s->b)}, s->radius}};
  if (const auto* s = shape.template get_if<Triangle<D, T>>())
    return {{D, {spot(s->a), spot(s->b), spot(s->c)}}};
  if (const auto* s = shape.template get_if<Custom<D, T>>()) return {solid_of(*s)};
  Solids solids;
  if (const auto* s = shape.template get_if<Convex<D, T>>()) {
    solids.push_back({D, {}});
    for (const Vec<D, T>& vertex : s->vertices()) solids[0].points.push_back(spot(vertex));
  } else if (const auto* compound = shape.template get_if<Compound<D, T>>()) {
    for (std::size_t i = 0; i < compound->part_count(); ++i)
      solids.push_back(solids_of(compound->part(i))[0]);
  } else if constexpr (D == 3) {
    if (const auto* cylinder = shape.template get_if<Cylinder<T>>())
      return {round_solid(spot(cylinder->a), spot(cylinder->b), cylinder->radius, false)};
    if (const auto* cone = shape.template get_if<Cone<T>>())
      return {round_solid(spot(cone->base), spot(cone->tip), cone->radius, true)};
    const auto add_triangles = [&](const auto* surface) {
      for (std::size_t i = 0; surface != nullptr && i < surface->triangle_count(); ++i) {
        if (const std::optional<Triangle<3, T>> corners = surface->triangle(i))
          solids.push_back(solids_of<D, T>(*corners)[0]);
      }
    };
    add_triangles(shape.template get_if<Mesh<T>>());
    add_triangles(shape.template get_if<HeightField<T>>());
  }
  return solids;
}

}  // namespace choque::test
