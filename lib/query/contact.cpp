#include "query/contact.hpp"

#include "math/instantiate.hpp"
#include "query/convex/shape_pairs.hpp"

namespace choque::detail {
namespace {

template <int D, class T>
CHOQUE_NOINLINE bool any_pieces_touch(ShapeRef<D, T> a, ShapeRef<D, T> b) {
  bool found = false;
  TwoShapes<D, T>(a, b).for_each_near(0, [&](const PiecePair<D>& pair) {
    found = touch(pair.a, pair.b);
    return !found;
  });
  return found;
}

template <int D, class T>
CHOQUE_NOINLINE bool cores_touch(ShapeRef<D, T> a, ShapeRef<D, T> b) {
  const Point<D> origin = anchor_of(a);
  return touch(core_of(a, origin), core_of(b, origin));
}

template <class A, class B, int D, class T>
CHOQUE_FLATTEN CHOQUE_NOINLINE void convex_contact(const A& a, const B& b, double margin,
                                                   std::optional<Contact<D, T>>& out) {
  with_contact(a, b, margin, [&](const PairContact<D>& pair, const auto&...) {
    out = {Vec<D, T>(pair.push.normal), static_cast<T>(pair.push.depth)};
  });
}

}  // namespace

// [dispatch]
template <int D, class T>
  requires Space<D, T>
bool ContactQueries<D, T>::overlaps(ShapeRef<D, T> a, ShapeRef<D, T> b) {
  return with_kernel_pair(a, b, [&]<class A, class B>(const A& x, const B& y) {
    if constexpr (HasKernel<A, B>) return kernel_overlap(x, y);
    return is_convex(a) && is_convex(b) ? cores_touch(a, b) : any_pieces_touch(a, b);
  });
}
// [dispatch]

template <int D, class T>
void collide_with(PieceContacts<D>& scratch, ShapeRef<D, T> a, ShapeRef<D, T> b, double margin,
                  std::optional<Contact<D, T>>& out) {
  if (is_convex(a) && is_convex(b)) {
    with_kernel_pair(a, b,
                     [&](const auto& x, const auto& y) { convex_contact(x, y, margin, out); });
  } else if (const auto deepest = Seams<D, T>::deepest_contact({a, b}, margin, scratch)) {
    out = {Vec<D, T>(deepest->push.normal), static_cast<T>(deepest->push.depth), deepest->part_a,
           deepest->part_b};
  }
}

template <int D, class T>
  requires Space<D, T>
void ContactQueries<D, T>::collide(ShapeRef<D, T> a, ShapeRef<D, T> b, T margin,
                                   std::optional<Contact<D, T>>& out) {
  PieceContacts<D> scratch;
  collide_with(scratch, a, b, usable_margin(margin), out);
}

CHOQUE_INSTANTIATE(struct ContactQueries);

#define CHOQUE_COLLIDE_WITH(D, T)                                                       \
  template void collide_with(PieceContacts<D>&, ShapeRef<D, T>, ShapeRef<D, T>, double, \
                             std::optional<Contact<D, T>>&);
CHOQUE_FOR_EACH_SPACE(CHOQUE_COLLIDE_WITH)

}  // namespace choque::detail
