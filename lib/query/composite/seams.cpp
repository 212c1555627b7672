#include "query/composite/seams.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "math/instantiate.hpp"
#include "query/manifold/contact_points.hpp"
#include "shapes/features.hpp"

namespace choque::detail {
namespace {

/// Either side of a mesh's triangle is real surface.
template <int D, class T>
bool is_face_of_mesh(const Pieces<D, T>& pieces, const Core<D>& piece, const Point<D>& normal) {
  if constexpr (D == 3) {
    if (pieces.kind() != ShapeKind::Mesh) return false;
    const Point<3> face = piece.face_normal(0);
    return length_squared(glm::cross(face, normal)) < 1e-20 * length_squared(face);
  }
  return false;
}

/// The point nearest to `place` on the face, edge or corner that `piece` turns towards `normal`.
/// Seen from far out along the normal, that side is nearer than any other.
template <int D>
Point<D> on_front(const Core<D>& piece, const Point<D>& normal, const Point<D>& place) {
  const Point<D> far = place + normal * (1000 * (piece.reach + piece.radius));
  // The second search removes what a rounded rotation adds over that distance.
  return closest(piece,
                 point_core(closest(piece, point_core(far)).on_a + normal * (piece.reach / 1000)))
      .on_a;
}

/// Where a side must be covered: at the contact, or also a little way around it.
enum class Extent { Contact, Around };

/// Whether every point at which `piece` presses on `other` is covered. `push` moves `other`.
template <int D, class T>
bool is_covered(const Pieces<D, T>& pieces, std::uint32_t part, const Core<D>& piece,
                const Core<D>& other, const Push<D>& push, double slack, Extent extent) {
  if (pieces.size() == 1 || is_face_of_mesh(pieces, piece, push.normal)) return false;
  const auto covered = [&](const Point<D>& point) {
    return Seams<D, T>::covering(pieces, part, point, push.normal, slack).has_value();
  };
  const Point<D> deepest =
      last_to_touch(piece, other, push, 8 * slack)[0] + push.normal * piece.radius;
  if (!covered(deepest)) return false;
  if (piece.vertex_count() == 1 || other.vertex_count() == 1) return true;

  // That point may be at the edge of a contact that is otherwise in the open.
  const double nearby = std::min(piece.reach + piece.radius, other.reach + other.radius) / 100;
  const auto is_open_near = [&](const Point<D>& place) {
    const Point<D> point = on_front(piece, push.normal, place);
    return max_abs(point - deepest) >= nearby && !covered(point);
  };
  if (extent == Extent::Around) {
    const Point<D> centre = on_front(piece, push.normal, deepest);
    for (int axis = 0; axis < D; ++axis) {
      const Point<D> step = unit_axis<D>(axis, 3 * nearby);
      if (is_open_near(centre + step) || is_open_near(centre - step)) return false;
    }
  }
  ManifoldPoints<D> touches;
  contact_points<D>(piece, other, {push, {}, {}}, std::max(-push.depth, 0.0), slack, touches);
  Point<D> middle(0);
  for (const ManifoldPoint<D>& touch : touches.span()) {
    if (is_open_near(touch.position)) return false;
    middle += touch.position / static_cast<double>(touches.count);
  }
  // A tip in a hollow corner presses only where the walls cover each other, but its body is
  // outside.
  Point<D> body = other.position;
  if (const std::uint32_t count = other.vertex_count(); count <= 3) {
    for (std::uint32_t i = 1; i < count; ++i)
      body += (other.vertex(i) - other.position) / static_cast<double>(count);
  }
  return !is_open_near(middle) && !is_open_near(body);
}

template <int D, class T>
bool is_hidden(const TwoShapes<D, T>& shapes, const PiecePair<D>& pair, const Push<D>& push,
               Extent extent) {
  const double slack = shapes.rounding.slack(pair.a, pair.b);
  return is_covered(shapes.a, pair.part_a, pair.a, pair.b, push, slack, extent) ||
         is_covered(shapes.b, pair.part_b, pair.b, pair.a, push.reversed(), slack, extent);
}

/// The shortest push along a face of either piece that is not hidden. At the bottom of a valley, a
/// real face is covered along its very edge.
template <int D, class T>
std::optional<Push<D>> least_exposed_push(const TwoShapes<D, T>& shapes, const PiecePair<D>& pair) {
  std::optional<Push<D>> least;
  const auto consider = [&](const Point<D>& normal) {
    const Push<D> push = push_along(normal, pair.a, pair.b);
    if ((!least || push.depth < least->depth) && !is_hidden(shapes, pair, push, Extent::Around))
      least = push;
  };
  if (shapes.a.size() > 1) for_each_face_normal(pair.a, consider);
  if (shapes.b.size() > 1)
    for_each_face_normal(pair.b, [&](const Point<D>& normal) { consider(-normal); });
  return least;
}

/// For a shape that touches only pieces with no open side: the nearest way out through another.
template <int D, class T>
std::optional<Push<D>> way_out(const TwoShapes<D, T>& shapes, const PiecePair<D>& buried) {
  const bool inside_a = shapes.a.size() >= shapes.b.size();
  std::optional<Push<D>> least;
  (inside_a ? shapes.a : shapes.b)
      .nearest(inside_a ? buried.b : buried.a, infinity, [&](std::uint32_t part) {
        const PiecePair<D> pair =
            inside_a ? shapes.pair(part, buried.part_b) : shapes.pair(buried.part_a, part);
        std::optional<Push<D>> push = least_exposed_push(shapes, pair);
        if (push && push->depth >= closest(pair.a, pair.b).distance) {
          push->depth = std::max(push->depth, push_along(push->normal, buried.a, buried.b).depth);
          if (!least || push->depth < least->depth) least = push;
        }
        return least ? least->depth : infinity;
      });
  return least;
}

/// The deepest push along each of a few normals of the real surface around a contact.
template <int D>
class SurfacePushes {
 public:
  void add(const Push<D>& push) {
    for (Push<D>& known : std::span(pushes_.data(), count_)) {
      if (length_squared(known.normal - push.normal) >= 1e-20) continue;
      known.depth = std::max(known.depth, push.depth);
      return;
    }
    if (count_ < pushes_.size()) pushes_[count_++] = push;
  }

  [[nodiscard]] bool empty() const { return count_ == 0; }

  /// The shortest of them for a pair whose own shortest push, `hidden_depth` long, is hidden.
  [[nodiscard]] Push<D> best_for(const PiecePair<D>& pair, double hidden_depth, Push<D> least,
                                 double slack) const {
    const std::span<const Push<D>> all(pushes_.data(), count_);
    for (const Push<D>& known : all) {
      const Push<D> push = push_along(known.normal, pair.a, pair.b);
      if (push.depth < least.depth) least = push;
    }
    // A piece that reaches the surface with only a corner may stretch far along any of them. Then
    // the shape is no deeper in it than in the pieces around that corner.
    std::optional<Push<D>> around;
    for (const Push<D>& known : all) {
      const bool fits =
          hidden_depth <= 2 * known.depth + slack && 4 * (known.depth + slack) < least.depth;
      if (fits && (!around || known.depth > around->depth)) around = known;
    }
    return around ? Push<D>{around->normal, std::max(around->depth, hidden_depth)} : least;
  }

 private:
  std::array<Push<D>, 16> pushes_;
  std::size_t count_ = 0;
};

template <int D>
bool deeper(const PieceContact<D>& a, const PieceContact<D>& b) {
  return std::tuple(-a.push.depth, a.hidden, a.part_a, a.part_b) <
         std::tuple(-b.push.depth, b.hidden, b.part_a, b.part_b);
}

/// Gives each hidden contact the shortest push among its own open faces and its neighbours'.
/// Its own alone would not do: beyond a ridge, they point far from where the shape presses.
template <int D, class T>
void replace_hidden(const TwoShapes<D, T>& shapes, PieceContacts<D>& contacts) {
  std::ranges::sort(contacts, deeper<D>);
  const PieceContact<D> deepest = contacts.front();
  SurfacePushes<D> surface;
  for (const PieceContact<D>& contact : contacts) {
    if (!contact.hidden) surface.add(contact.push);
  }
  for (PieceContact<D>& contact : contacts) {
    if (!contact.hidden) continue;
    contact.own = least_exposed_push(shapes, shapes.pair(contact.part_a, contact.part_b));
    if (contact.own) surface.add(*contact.own);
  }
  if (surface.empty()) {
    const Push<D> out =
        way_out(shapes, shapes.pair(deepest.part_a, deepest.part_b)).value_or(deepest.push);
    for (PieceContact<D>& contact : contacts) contact.push = out;
    return;
  }
  for (PieceContact<D>& contact : contacts) {
    if (!contact.hidden) continue;
    const PiecePair<D> pair = shapes.pair(contact.part_a, contact.part_b);
    const Push<D> own = contact.own.value_or(Push<D>{contact.push.normal, infinity});
    const bool apart = contact.push.depth < 0;
    contact.push =
        surface.best_for(pair, contact.push.depth, own, shapes.rounding.slack(pair.a, pair.b));
    contact.push.depth =
        apart ? as_gap(contact.push.depth) : settled(contact.push.depth, noise(pair.a, pair.b));
    if (!deepest.hidden) contact.push.depth = std::min(contact.push.depth, deepest.push.depth);
  }
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
std::optional<std::uint32_t> Seams<D, T>::covering(const Pieces<D, T>& pieces, std::uint32_t part,
                                                   const Point<D>& point, const Point<D>& normal,
                                                   double slack) {
  std::optional<std::uint32_t> found;
  const Core<D> spot = point_core(point);
  const Rounding rounding = Rounding::of<T>(pieces.origin());
  pieces.near(spot, slack, [&](std::uint32_t other) {
    if (other == part) return true;
    const Core<D> piece = pieces[other];
    const double tolerance = rounding.slack(piece, spot);
    const bool reaches_out =
        piece.support_height(normal) + piece.radius > glm::dot(point, normal) + tolerance;
    if (reaches_out && std::abs(signed_push(piece, spot).depth) <= tolerance) found = other;
    return !found;
  });
  return found;
}

template <int D, class T>
  requires Space<D, T>
bool Seams<D, T>::hide(const TwoShapes<D, T>& shapes, const PiecePair<D>& pair,
                       const Push<D>& push) {
  return is_hidden(shapes, pair, push, Extent::Contact);
}

template <int D, class T>
  requires Space<D, T>
void Seams<D, T>::all_contacts(const TwoShapes<D, T>& shapes, double margin,
                               PieceContacts<D>& contacts) {
  contacts.clear();
  if (!shapes.finite()) return;
  shapes.for_each_near(margin, [&](const PiecePair<D>& pair) {
    if (PairContact<D> found; contact(pair.a, pair.b, margin, found))
      contacts.push_back({found.push, pair.part_a, pair.part_b, hide(shapes, pair, found.push)});
    return true;
  });
  if (std::ranges::any_of(contacts, &PieceContact<D>::hidden)) replace_hidden(shapes, contacts);
  std::ranges::sort(contacts, {}, [](const PieceContact<D>& contact) {
    return std::pair(contact.part_a, contact.part_b);
  });
}

template <int D, class T>
  requires Space<D, T>
std::optional<PieceContact<D>> Seams<D, T>::deepest_contact(const TwoShapes<D, T>& shapes,
                                                            double margin,
                                                            PieceContacts<D>& scratch) {
  std::optional<PieceContact<D>> deepest;
  if (!shapes.finite()) return deepest;
  shapes.for_each_near(margin, [&](const PiecePair<D>& pair) {
    if (PairContact<D> found; contact(pair.a, pair.b, margin, found)) {
      const PieceContact<D> each{found.push, pair.part_a, pair.part_b};
      if (!deepest || deeper(each, *deepest)) deepest = each;
    }
    return true;
  });
  if (!deepest || !hide(shapes, shapes.pair(deepest->part_a, deepest->part_b), deepest->push))
    return deepest;
  all_contacts(shapes, margin, scratch);
  return std::ranges::min(scratch, deeper<D>);
}

CHOQUE_INSTANTIATE(struct Seams);

}  // namespace choque::detail
