#include "choque/query/contact.hpp"

#include "math/instantiate.hpp"
#include "query/composite/contact_set.hpp"
#include "query/composite/fill.hpp"
#include "query/composite/way_out.hpp"
#include "query/convex/shape_pairs.hpp"
#include "query/half_space/half_space.hpp"

namespace choque::detail {
namespace {

template <int D, class T>
CHOQUE_FLATTEN CHOQUE_NOINLINE bool touches_half_space(ShapeRef<D, T> a, ShapeRef<D, T> b) {
  bool found = false;
  const bool convex =
      with_plane_and_piece(a, b, [&](const Plane<D>& plane, bool, const auto& core, const auto&) {
        found = depth_under(plane, core) >= 0;
      });
  return convex ? found : HalfSpacePair<D, T>(a, b).is_within(0);
}

template <int D, class T>
CHOQUE_FLATTEN CHOQUE_NOINLINE void half_space_contact(ShapeRef<D, T> a, ShapeRef<D, T> b,
                                                       double margin,
                                                       std::optional<Contact<D, T>>& out) {
  const bool convex = with_plane_and_piece(
      a, b, [&](const Plane<D>& plane, bool plane_is_b, const auto& core, const auto&) {
        if (const double depth = depth_under(plane, core); depth >= -margin)
          out = {Vec<D, T>((plane_is_b ? -plane.normal : plane.normal) + 0.0),
                 static_cast<T>(depth)};
      });
  if (convex) return;
  if (const HalfSpacePair<D, T> pair(a, b); pair.is_within(margin)) out = pair.contact();
}

template <int D, class T>
CHOQUE_NOINLINE bool any_pieces_touch(ShapeRef<D, T> a, ShapeRef<D, T> b) {
  bool found = false;
  TwoShapes<D, T>(a, b).for_each_near(0, [&](const PiecePair<D>& pair) {
    found = touch(pair.a, pair.b);
    return !found;
  });
  return found || is_buried(a, b);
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

template <int D, class T>
CHOQUE_NOINLINE void deepest_contact(ShapeRef<D, T> a, ShapeRef<D, T> b, double margin,
                                     std::optional<Contact<D, T>>& out) {
  if (const auto burial = burial_of(a, b)) {
    out = burial->contact;
    return;
  }
  const TwoShapes<D, T> shapes(a, b);
  const auto contacts = ContactSet<D, T>::around_deepest(shapes, margin);
  if (contacts.empty()) return;
  const auto [push, part_a, part_b] = contacts.deepest(nullptr);
  out = {Vec<D, T>(push.normal), static_cast<T>(push.depth), shapes.a.part(part_a),
         shapes.b.part(part_b)};
}

}  // namespace

// [dispatch]
template <int D, class T>
  requires Space<D, T>
bool ContactQueries<D, T>::overlaps(ShapeRef<D, T> a, ShapeRef<D, T> b) {
  return with_kernel_pair(a, b, [&]<class A, class B>(const A& x, const B& y) {
    if constexpr (HasKernel<A, B>) return kernel_overlap(x, y);
    if (has_half_space(a, b)) return touches_half_space(a, b);
    return is_one_piece(a) && is_one_piece(b) ? cores_touch(a, b) : any_pieces_touch(a, b);
  });
}
// [dispatch]

template <int D, class T>
  requires Space<D, T>
void ContactQueries<D, T>::collide(ShapeRef<D, T> a, ShapeRef<D, T> b, T margin,
                                   std::optional<Contact<D, T>>& out) {
  if (has_half_space(a, b)) return half_space_contact(a, b, usable_margin(margin), out);
  if (!is_one_piece(a) || !is_one_piece(b))
    return deepest_contact(a, b, usable_margin(margin), out);
  with_kernel_pair(a, b, [&](const auto& x, const auto& y) {
    convex_contact(x, y, usable_margin(margin), out);
  });
}

template <int D, class T>
  requires Space<D, T>
bool ContactQueries<D, T>::push_out(ShapeRef<D, T> a, ShapeRef<D, T> b, Vec<D, T>& out) {
  if (has_half_space(a, b)) return HalfSpacePair<D, T>(a, b).push_out(out);
  const TwoShapes<D, T> shapes(a, b);
  // Enough that the shapes are still apart once the user has rounded the push and added it.
  const auto clearance = [&](double depth) {
    const Core<D>& moved = shapes.b.enclosure();
    return Rounding::weld<T>(moved.reach + moved.radius + depth,
                             shapes.rounding.origin + max_abs(moved.position)) +
           noise(shapes.a.enclosure(), moved) + clear_of(curved_noise(shapes.a.enclosure(), moved));
  };
  if (is_one_piece(a) && is_one_piece(b)) {
    std::optional<Contact<D, T>> found;
    collide(a, b, 0, found);
    const Core<D>& still = shapes.a.enclosure();
    if (found)
      out = Vec<D, T>(Point<D>(found->normal) *
                      (found->depth + clearance(found->depth + still.reach + still.radius)));
    return found.has_value();
  }
  if (const auto burial = burial_of(a, b)) {
    const Push<D> push{Point<D>(burial->contact.normal), burial->contact.depth};
    out = Vec<D, T>(WayOut<D, T>::with_clearance(shapes, push, clearance(push.depth)));
    return true;
  }
  const PieceContacts<D, T> contacts(shapes, 0, [](const PieceContact<D>&) {});
  if (contacts.empty()) return false;
  const Push<D> push = WayOut<D, T>::shortest(shapes, contacts);
  out = Vec<D, T>(WayOut<D, T>::with_clearance(shapes, push, clearance(push.depth)));
  return true;
}

CHOQUE_INSTANTIATE(struct ContactQueries);

}  // namespace choque::detail
