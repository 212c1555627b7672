#include "query/composite/contact_set.hpp"

#include "math/instantiate.hpp"
#include "query/composite/way_out.hpp"

namespace choque::detail {
namespace {

template <int D>
bool frees(const Push<D>& push, const PiecePair<D>& pair, double slack) {
  PairContact<D> left;
  return !contact(pair.a, pair.b.moved(push.normal * push.depth), 0, left) ||
         left.push.depth <= slack;
}

template <int D>
bool lies_behind(const Push<D>& plane, const PiecePair<D>& pair, double slack) {
  return push_along(plane.normal, pair.a, pair.b).depth <= plane.depth + slack;
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
ContactSet<D, T>::ContactSet(const TwoShapes<D, T>& shapes, double reach, double margin,
                             Sinking sinking, std::vector<PieceContact<D>>* overflow)
    : shapes_(shapes),
      margin_(margin),
      pieces_(
          shapes, reach,
          [this](const PieceContact<D>& piece) {
            const SurfacePlane<D> own{piece.alone.push, piece.part_a, piece.part_b};
            if (cap_ == -infinity || own.comes_before(deepest_alone_)) deepest_alone_ = own;
            cap_ = deepest_alone_.push.depth;
            if (piece.exposed) planes_.add(own);
            any_hidden_ = any_hidden_ || !piece.exposed;
          },
          overflow) {
  if (empty()) return;
  if (cap_ >= 0 && sinking == Sinking::Any) floor_ = 0;
  const bool no_depth = is_buried_without_depth();
  bool unexplained = no_depth;
  if (any_hidden_)
    pieces_.for_each([&](const PieceContact<D>& piece) {
      unexplained = unexplained || needs_global_depth(piece);
    });
  if (unexplained && sinking == Sinking::Any) {
    const Push<D> out = WayOut<D, T>::shortest(shapes, pieces_);
    const double touching = clear_of(
        least_thickness * shapes.slack(shapes.pair(deepest_alone_.part_a, deepest_alone_.part_b)));
    if (out.depth > touching) {
      way_out_ = {out.normal, cap_ = greater(cap_, out.depth)};
      if (no_depth) planes_.clear();
    }
  }
  if (any_hidden_ && !(no_depth && way_out_)) add_open_faces();
  if (leading_planes().empty()) {
    buried_ = true;
    planes_.add(
        {way_out_.value_or(deepest_alone_.push), deepest_alone_.part_a, deepest_alone_.part_b});
  }
  if (planes().size() > 1) drop_void_planes();
}

template <int D, class T>
  requires Space<D, T>
ContactSet<D, T> ContactSet<D, T>::around_deepest(const TwoShapes<D, T>& shapes, double margin) {
  double reach = margin;
  double least_gap = margin;
  if (margin > 0) {
    shapes.for_each_within(margin, [&](const PiecePair<D>& pair) {
      PairContact<D> found;
      if (shapes.face_each_other(pair) && contact(pair.a, pair.b, least_gap, found)) {
        least_gap = lesser(least_gap, greater(-found.push.depth, 0.0));
        reach = lesser(margin, least_gap + shapes.slack(pair));
      }
      return least_gap > 0 ? least_gap : -1;
    });
  }
  return {shapes, reach, margin, Sinking::Any, nullptr};
}

template <int D, class T>
  requires Space<D, T>
std::span<const SurfacePlane<D>> ContactSet<D, T>::leading_planes() const {
  std::span<const SurfacePlane<D>> leading = planes();
  while (!leading.empty() && leading.back().push.depth < floor_)
    leading = leading.first(leading.size() - 1);
  return leading;
}

/// Two meshes in line can overlap by any amount, though each triangle only touches the others.
template <int D, class T>
  requires Space<D, T>
bool ContactSet<D, T>::is_buried_without_depth() const {
  if (shapes_.a.size() == 1 || shapes_.b.size() == 1 || cap_ < 0) return false;
  const PiecePair<D> pair = shapes_.pair(deepest_alone_.part_a, deepest_alone_.part_b);
  return cap_ <= shapes_.slack(pair) && shapes_.is_thin(pair, shapes_.slack(pair));
}

template <int D, class T>
  requires Space<D, T>
bool ContactSet<D, T>::needs_global_depth(const PieceContact<D>& piece) const {
  if (piece.exposed || piece.alone.push.depth < 0 || piece.open.depth <= cap_) return false;
  const std::span<const SurfacePlane<D>> leading = leading_planes();
  if (piece.cores_apart && !leading.empty()) return false;
  // Between two shapes of many pieces, the search is too slow to run for one doubtful pair.
  if (shapes_.a.size() > 1 && shapes_.b.size() > 1 && !leading.empty()) return false;
  const PiecePair<D> pair = shapes_.pair(piece.part_a, piece.part_b);
  const double slack = shapes_.slack(pair);
  const bool thin = shapes_.is_thin(pair, slack);
  if (piece.open.depth <= cap_ + slack || (piece.alone.push.depth <= slack && !thin)) return false;
  if (leading.empty()) return true;
  return std::ranges::none_of(
             leading,
             [&](const SurfacePlane<D>& plane) { return lies_behind(plane.push, pair, slack); }) &&
         (thin || !frees(leading[0].push, pair, slack));
}

/// A pointed shape in a concave corner may lie under a face that it does not touch yet. It meets
/// that face as it is pushed out, so faces within the whole depth count.
template <int D, class T>
  requires Space<D, T>
Push<D> ContactSet<D, T>::open_push(const PieceContact<D>& piece) const {
  if (piece.exposed || !way_out_ || piece.open.depth <= cap_) return piece.open;
  return Surfaces<D, T>::least_open_face(shapes_, shapes_.pair(piece.part_a, piece.part_b), cap_);
}

template <int D, class T>
  requires Space<D, T>
void ContactSet<D, T>::add_open_faces() {
  const bool any_exposed = !leading_planes().empty();
  const double slack = shapes_.slack(shapes_.pair(deepest_alone_.part_a, deepest_alone_.part_b));
  pieces_.for_each([&](const PieceContact<D>& piece) {
    if (piece.exposed || is_outlying(piece) || (piece.cores_apart && any_exposed)) return;
    const Push<D> open = open_push(piece);
    if (open.depth > cap_ + slack) return;
    // An exposed push stays, unless the face is clearly deeper.
    for (const SurfacePlane<D>& plane : leading_planes()) {
      if (same_normal(plane.push.normal, open.normal) && open.depth <= plane.push.depth + slack)
        return;
    }
    planes_.add({{open.normal, clamped(open.depth, floor_, cap_)}, piece.part_a, piece.part_b});
  });
}

template <int D, class T>
  requires Space<D, T>
void ContactSet<D, T>::drop_void_planes() {
  const SurfacePlanes<D> all = planes_;
  planes_.clear();
  for (const SurfacePlane<D>& plane : all.span()) {
    const PiecePair<D> pair = shapes_.pair(plane.part_a, plane.part_b);
    if (std::ranges::none_of(planes(), [&](const SurfacePlane<D>& deeper) {
          return voids(deeper.push, pair, plane.push);
        }))
      planes_.add(plane);
  }
}

/// A box that has sunk into a step reaches the riser from behind. Lifting it frees the riser, as it
/// would never free a real wall.
template <int D, class T>
  requires Space<D, T>
bool ContactSet<D, T>::voids(const Push<D>& deeper, const PiecePair<D>& pair,
                             const Push<D>& open) const {
  const double slack = shapes_.slack(pair);
  if (lies_behind(deeper, pair, slack)) return true;
  const double left =
      open.depth - deeper.depth * greater(glm::dot(deeper.normal, open.normal), 0.0);
  return deeper.depth > slack && left > of_both(slack) && frees(deeper, pair, slack);
}

template <int D, class T>
  requires Space<D, T>
CHOQUE_FLATTEN SurfaceContact<D> ContactSet<D, T>::settled(const PieceContact<D>& piece) const {
  const Push<D> open = open_push(piece);
  SurfaceContact<D> contact{piece, shapes_.pair(piece.part_a, piece.part_b), open,
                            piece.exposed ? NormalSource::OwnPush : NormalSource::OwnFace};
  const PiecePair<D>& pair = contact.pair;
  if (buried_ && !is_outlying(piece)) {
    contact.push = planes()[0].push;
    contact.source = way_out_ ? NormalSource::WayOut : NormalSource::Neighbour;
    return contact;
  }
  const std::span<const SurfacePlane<D>> others = is_outlying(piece) ? planes() : leading_planes();
  const auto is_own = [&](const SurfacePlane<D>& plane) {
    return same_normal(plane.push.normal, open.normal);
  };
  const auto is_void = [&](const SurfacePlane<D>& plane) { return voids(plane.push, pair, open); };
  const bool credible = piece.exposed || open.depth <= cap_ + shapes_.slack(pair);
  if (!credible || (std::ranges::none_of(others, is_own) && std::ranges::any_of(others, is_void))) {
    contact.source = NormalSource::Neighbour;
    contact.push.depth = infinity;
    const auto offer = [&](const Push<D>& other) {
      const Push<D> push = push_along(other.normal, pair.a, pair.b);
      if (push.depth < contact.push.depth) contact.push = push;
    };
    for (const SurfacePlane<D>& plane : others) offer(plane.push);
    if (way_out_) offer(*way_out_);
  }
  contact.push.depth = piece.alone.push.depth < 0
                           ? piece.alone.push.depth
                           : clamped(contact.push.depth, piece.alone.push.depth, cap_);
  return contact;
}

template <int D, class T>
  requires Space<D, T>
SurfacePlane<D> ContactSet<D, T>::deepest(ManifoldPoints<D>* out) const {
  assert(!empty());
  SurfacePlane<D> best{{unit_axis<D>(0), -infinity}, 0, 0};
  PieceContact<D> winner{};
  const auto rank = [&](const SurfacePlane<D>& plane, bool exposed) {
    return std::tuple(-plane.push.depth, !exposed, plane.part_a, plane.part_b);
  };
  for (const bool exposed : {true, false}) {
    if (!exposed && (!any_hidden_ || best.push.depth == cap_)) break;
    pieces_.for_each([&](const PieceContact<D>& piece) {
      if (piece.exposed != exposed || !shapes_.is_in_focus(piece.part_a, piece.part_b)) return;
      const SurfaceContact<D> contact = settled(piece);
      SurfacePlane<D> here{contact.push, piece.part_a, piece.part_b};
      if (!(rank(here, exposed) < rank(best, winner.exposed))) return;
      if (ManifoldPoints<D> unused; contact.source != NormalSource::OwnPush)
        here.push.depth = measure(contact, unused);
      if (rank(here, exposed) < rank(best, winner.exposed))
        std::tie(best, winner) = std::pair(here, piece);
    });
  }
  if (out != nullptr) measure(settled(winner), *out);
  return best;
}

CHOQUE_INSTANTIATE(class ContactSet);

}  // namespace choque::detail
