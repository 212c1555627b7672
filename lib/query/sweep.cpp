#include <algorithm>
#include <tuple>

#include "choque/query/cast.hpp"
#include "math/instantiate.hpp"
#include "query/composite/seams.hpp"
#include "query/impact.hpp"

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
                         : leads_into(motion, normal, shapes.rounding);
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
  if (runs_into(surface)) return Impact<D>{impact.t, surface};
  // It may pass only if it is no deeper behind that surface than it is in the other pieces.
  if (push_along(surface, pair.a, pair.b).depth <= sunk + 2 * margin) return std::nullopt;
  return impact;
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
void CastQueries<D, T>::sweep(ShapeRef<D, T> a, const Vec<D, T>& motion, ShapeRef<D, T> b,
                              std::optional<SweepHit<D, T>>& out) {
  const TwoShapes<D, T> shapes(a, b);
  const Point<D> path(motion);
  if (!shapes.finite()) return;

  std::optional<Impact<D>> first;
  std::pair<std::uint32_t, std::uint32_t> parts;
  const auto limit = [&] { return first ? first->t : 1.0; };
  const auto search = [&](const Pieces<D, T>& pieces, const Core<D>& core, bool pieces_move,
                          const auto& found) {
    pieces.along(core, pieces_move ? -path : path, limit(), found);
  };
  shapes.search_pairs(1.0, search, [&](PiecePair<D> pair) {
    thicken_if_thin(shapes, pair);
    std::optional<Impact<D>> impact = first_impact(pair.a, path, pair.b, shapes.rounding);
    const std::pair these(pair.part_a, pair.part_b);
    if (!impact || (first && std::pair(first->t, parts) < std::pair(impact->t, these)))
      return limit();
    impact = on_real_surface(shapes, pair, path, *impact);
    if (impact) std::tie(first, parts) = std::pair(impact, these);
    return limit();
  });
  if (!first) return;

  const Point<D> point =
      point_of_impact(shapes.a[parts.first], path, shapes.b[parts.second], *first, shapes.rounding);
  out = {static_cast<T>(first->t), Vec<D, T>(point + shapes.origin), Vec<D, T>(first->normal),
         parts.first, parts.second};
}

#define CHOQUE_SWEEP(D, T)                                                                 \
  template void CastQueries<D, T>::sweep(ShapeRef<D, T>, const Vec<D, T>&, ShapeRef<D, T>, \
                                         std::optional<SweepHit<D, T>>&);
CHOQUE_FOR_EACH_SPACE(CHOQUE_SWEEP)

}  // namespace choque::detail
