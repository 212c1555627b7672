#include "query/contact.hpp"

#include "math/inlining.hpp"
#include "math/instantiate.hpp"
#include "query/closed_forms.hpp"
#include "query/cores.hpp"
#include "query/manifold/points.hpp"

namespace choque::detail {
namespace {

template <int D>
using MaybePush = std::optional<Push<D>>;

template <int D, class T>
MaybePush<D> closed_form_push(const Box<D, T>& a, const Box<D, T>& b) {
  return box_push(a, b);
}

template <AnyShape A, AnyShape B, int D = dimension_of<A>>
MaybePush<D> closed_form_push(const A& a, const B& b) {
  if (!closed_form_overlap(a, b)) return std::nullopt;
  if constexpr (requires { aabb_push(a, b); }) {
    return aabb_push(a, b);
  } else if constexpr (requires { sphere_push(a, b); }) {
    return sphere_push(a, b);
  } else {
    const Point<D> origin = anchor_of(ref(a));
    const Core<D> first = core_of(a, origin);
    const Core<D> second = core_of(b, origin);
    if (!are_finite(first, second)) return Push<D>{unit_axis<D>(0), infinity};
    return settled(signed_push(first, second), first, second);
  }
}

/// Two convex shapes as cores.
template <int D, class T>
struct ConvexPair {
  ConvexPair(ShapeRef<D, T> first, ShapeRef<D, T> second)
      : origin(anchor_of(first)), a(core_of(first, origin)), b(core_of(second, origin)) {}

  Point<D> origin;
  Core<D> a;
  Core<D> b;
};

template <int D, class T>
Contact<D, T> contact_of(const PieceContact<D>& contact) {
  return {Vec<D, T>(contact.push.normal), static_cast<T>(contact.push.depth), contact.part_a,
          contact.part_b};
}

/// Built in place: copying what has just been written number by number stalls the CPU.
template <int D, class T>
std::optional<Manifold<D, T>> manifold_of(const PieceContact<D>& contact, const Core<D>& a,
                                          const Core<D>& b, const Point<D>& origin) {
  std::optional<Manifold<D, T>> manifold(std::in_place);
  static_cast<Contact<D, T>&>(*manifold) = contact_of<D, T>(contact);
  if (!are_finite(a, b)) {
    manifold->points.push_back({Vec<D, T>(origin), manifold->depth, 0});
    return manifold;
  }
  const Touches<D> touches =
      contact_points<D>({a, b, contact.push, Rounding::of<T>(Point<D>(0)).slack(a, b)});
  for (const Touch<D>& touch : touches.span()) {
    manifold->points.push_back(
        {Vec<D, T>(touch.position + origin), static_cast<T>(touch.depth), touch.id});
  }
  return manifold;
}

template <int D, class T>
std::optional<Manifold<D, T>> manifold_of(const PieceContact<D>& contact,
                                          const TwoShapes<D, T>& shapes) {
  return manifold_of<D, T>(contact, shapes.a[contact.part_a], shapes.b[contact.part_b],
                           shapes.origin);
}

template <int D, class T>
CHOQUE_FLATTEN std::optional<Manifold<D, T>> general_manifold(ShapeRef<D, T> a, ShapeRef<D, T> b) {
  const ConvexPair<D, T> pair(a, b);
  const MaybePush<D> push = penetration(pair.a, pair.b);
  if (!push) return std::nullopt;
  return manifold_of<D, T>({*push, 0, 0}, pair.a, pair.b, pair.origin);
}

template <AnyShape A, AnyShape B, int D = dimension_of<A>>
CHOQUE_FLATTEN std::optional<Like<Manifold, A>> closed_form_manifold(const A& a, const B& b) {
  const MaybePush<D> push = closed_form_push(a, b);
  if (!push) return std::nullopt;
  const Point<D> origin = anchor_of(ref(a));
  return manifold_of<D, ScalarOf<A>>({*push, 0, 0}, core_of(a, origin), core_of(b, origin), origin);
}

template <int D, class T>
bool any_pieces_touch(const TwoShapes<D, T>& shapes) {
  bool found = false;
  shapes.for_each_near(0, [&](const PiecePair<D>& pair) {
    found = touch(pair.a, pair.b);
    return !found;
  });
  return found;
}

}  // namespace

// [dispatch]
template <int D, class T>
  requires Space<D, T>
bool ContactQueries<D, T>::overlaps(ShapeRef<D, T> a, ShapeRef<D, T> b) {
  const auto closed_form = [](const auto& x, const auto& y) { return closed_form_overlap(x, y); };
  return with_closed_form(a, b, closed_form, [&] {
    if (!is_convex(a) || !is_convex(b)) return any_pieces_touch(TwoShapes<D, T>(a, b));
    const ConvexPair<D, T> pair(a, b);
    return touch(pair.a, pair.b);
  });
}
// [dispatch]

template <int D, class T>
std::optional<Contact<D, T>> collide_with(PieceContacts<D>& scratch, ShapeRef<D, T> a,
                                          ShapeRef<D, T> b) {
  if (!is_convex(a) || !is_convex(b)) {
    const auto deepest = Seams<D, T>::deepest_contact({a, b}, scratch);
    if (!deepest) return std::nullopt;
    return contact_of<D, T>(*deepest);
  }
  const auto closed_form = [](const auto& x, const auto& y) { return closed_form_push(x, y); };
  const MaybePush<D> push = with_closed_form(a, b, closed_form, [&] {
    const ConvexPair<D, T> pair(a, b);
    return penetration(pair.a, pair.b);
  });
  if (!push) return std::nullopt;
  return contact_of<D, T>({*push, 0, 0});
}

template <int D, class T>
  requires Space<D, T>
void ContactQueries<D, T>::collide(ShapeRef<D, T> a, ShapeRef<D, T> b,
                                   std::optional<Contact<D, T>>& out) {
  PieceContacts<D> scratch;
  out = collide_with(scratch, a, b);
}

template <int D, class T>
  requires Space<D, T>
void ContactQueries<D, T>::manifold(ShapeRef<D, T> a, ShapeRef<D, T> b,
                                    std::optional<Manifold<D, T>>& out) {
  if (is_convex(a) && is_convex(b)) {
    const auto closed_form = [](const auto& x, const auto& y) {
      return closed_form_manifold(x, y);
    };
    out = with_closed_form(a, b, closed_form, [&] { return general_manifold(a, b); });
    return;
  }
  const TwoShapes<D, T> shapes(a, b);
  PieceContacts<D> scratch;
  const auto deepest = Seams<D, T>::deepest_contact(shapes, scratch);
  if (deepest) out = manifold_of(*deepest, shapes);
}

template <int D, class T>
  requires Space<D, T>
void ContactQueries<D, T>::manifolds(ShapeRef<D, T> a, ShapeRef<D, T> b,
                                     std::vector<Manifold<D, T>>& out) {
  out.clear();
  if (is_convex(a) && is_convex(b)) {
    std::optional<Manifold<D, T>> only;
    manifold(a, b, only);
    if (only) out.push_back(*only);
    return;
  }
  const TwoShapes<D, T> shapes(a, b);
  PieceContacts<D> contacts;
  Seams<D, T>::all_contacts(shapes, 0, contacts);
  for (const PieceContact<D>& contact : contacts) out.push_back(*manifold_of(contact, shapes));
}

CHOQUE_INSTANTIATE(struct ContactQueries);

#define CHOQUE_COLLIDE_WITH(D, T)                                                       \
  template std::optional<Contact<D, T>> collide_with(PieceContacts<D>&, ShapeRef<D, T>, \
                                                     ShapeRef<D, T>);
CHOQUE_FOR_EACH_SPACE(CHOQUE_COLLIDE_WITH)

}  // namespace choque::detail
