#include <algorithm>
#include <tuple>

#include "choque/query/cast.hpp"
#include "math/instantiate.hpp"
#include "query/composite/seams.hpp"
#include "query/sweep/impact.hpp"

namespace choque::detail {
namespace {

/// A point that crosses an edge between two triangles only grazes each. Given a little thickness,
/// it cannot slip between the pieces.
template <int D, class T>
void thicken_if_thin(const TwoShapes<D, T>& shapes, PiecePair<D>& pair) {
  const bool b_is_whole = shapes.b.size() == 1;
  if ((shapes.a.size() == 1) == b_is_whole) return;
  Core<D>& whole = b_is_whole ? pair.b : pair.a;
  const double thickness = 1.5 * shapes.rounding.slack(pair.a, pair.b);
  if (whole.inner_radius() + whole.radius < thickness) whole.radius = thickness;
}

/// An impact on a seam counts only if the motion also leads into the real surface there.
template <int D, class T>
std::optional<Impact<D>> on_real_surface(const TwoShapes<D, T>& shapes, PiecePair<D> pair,
                                         const Point<D>& motion, Impact<D> impact) {
  if (shapes.a.size() == 1 && shapes.b.size() == 1) return impact;
  TwoShapes<D, T> arrived = shapes;
  arrived.a = shapes.a.moved(motion * impact.t);
  const double margin = 4 * shapes.rounding.slack(pair.a, pair.b);
  pair = arrived.pair(pair.part_a, pair.part_b);
  // Right over a seam, a round shape's normal tilts by too little for the seam to be found.
  const double unseen_tilt = std::min(2 * margin / (shapes.a.size() > 1 ? pair.a : pair.b).reach,
                                      100 * shapes.rounding.of_size);
  const auto runs_into = [&](const Point<D>& normal) {
    return impact.t == 0 ? glm::dot(unit_or(motion), normal) > unseen_tilt
                         : Sweep<D>{motion, 1, shapes.rounding}.leads_into(normal);
  };
  if (!runs_into(impact.normal)) return std::nullopt;
  if (!Seams<D, T>::hide(arrived, pair, push_along(impact.normal, pair.a, pair.b))) return impact;

  // A little further on, the pieces overlap, and the contact shows which surface they are behind.
  arrived.a = arrived.a.moved(unit_or(motion) *
                              std::min(margin, pair.a.inner_radius() + pair.b.inner_radius() +
                                                   pair.a.radius + pair.b.radius));
  PieceContacts<D> contacts;
  Seams<D, T>::all_contacts(arrived, margin, contacts);
  Point<D> surface = impact.normal;
  double sunk = 0;
  for (const PieceContact<D>& contact : contacts) {
    if (contact.part_a == pair.part_a && contact.part_b == pair.part_b)
      surface = contact.push.normal;
    if (!contact.hidden) sunk = std::max(sunk, contact.push.depth);
  }
  if (runs_into(surface)) return Impact<D>{impact.t, surface, impact.point};
  // It may pass only if it is no deeper behind that surface than it is in the other pieces.
  if (push_along(surface, pair.a, pair.b).depth <= sunk + 2 * margin) return std::nullopt;
  return impact;
}

template <int D, class T>
SweepHit<D, T> hit_of(const Impact<D>& impact, const Point<D>& point, std::uint32_t part_a = 0,
                      std::uint32_t part_b = 0) {
  return {static_cast<T>(impact.t), Vec<D, T>(point), Vec<D, T>(impact.normal), part_a, part_b};
}

template <int D, class T>
CHOQUE_NOINLINE void sweep_pieces(const TwoShapes<D, T>& shapes, const Point<D>& path,
                                  std::optional<SweepHit<D, T>>& out) {
  if (!shapes.finite()) return;
  Sweep<D> sweep{path, 1, shapes.rounding};
  std::optional<Impact<D>> first;
  std::pair<std::uint32_t, std::uint32_t> parts;
  const auto search = [&](const Pieces<D, T>& pieces, const Core<D>& core, bool pieces_move,
                          const auto& found) {
    pieces.along(core, pieces_move ? -path : path, sweep.limit, found);
  };
  shapes.search_pairs(1.0, search, [&](PiecePair<D> pair) {
    thicken_if_thin(shapes, pair);
    Impact<D> impact;
    const std::pair these(pair.part_a, pair.part_b);
    if (!first_impact(pair.a, pair.b, sweep, impact) ||
        (first && std::pair(first->t, parts) < std::pair(impact.t, these)))
      return sweep.limit;
    if (const auto real = on_real_surface(shapes, pair, path, impact))
      std::tie(first, parts, sweep.limit) = std::tuple(real, these, real->t);
    return sweep.limit;
  });
  if (!first) return;
  const Point<D> point =
      point_of_impact(shapes.a[parts.first], shapes.b[parts.second], sweep, *first);
  out = hit_of<D, T>(*first, point + shapes.origin, parts.first, parts.second);
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
void CastQueries<D, T>::sweep(ShapeRef<D, T> a, const Vec<D, T>& motion, ShapeRef<D, T> b,
                              std::optional<SweepHit<D, T>>& out) {
  if (!is_convex(a) || !is_convex(b)) return sweep_pieces({a, b}, Point<D>(motion), out);
  const Point<D> origin = anchor_of(a);
  const Core<D> mover = core_of(a, origin);
  const Core<D> target = core_of(b, origin);
  const Sweep<D> sweep{Point<D>(motion), 1, Rounding::of<T>(origin)};
  if (Impact<D> impact; first_impact(mover, target, sweep, impact))
    out = hit_of<D, T>(impact, point_of_impact(mover, target, sweep, impact) + origin);
}

#define CHOQUE_SWEEP(D, T)                                                                 \
  template void CastQueries<D, T>::sweep(ShapeRef<D, T>, const Vec<D, T>&, ShapeRef<D, T>, \
                                         std::optional<SweepHit<D, T>>&);
CHOQUE_FOR_EACH_SPACE(CHOQUE_SWEEP)

}  // namespace choque::detail
