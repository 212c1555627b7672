#include "world/character/separating_plane.hpp"

#include "math/inlining.hpp"
#include "math/instantiate.hpp"
#include "piece/features.hpp"

namespace choque::detail {
namespace {

/// A box and a second polytope have few enough axes to try them all.
template <int D, AnyCore Piece>
CHOQUE_FLATTEN bool offer_axes(const BoxCore<D>& box, const Piece& piece, const Point<D>& place,
                               const Precision<D>& precision, BestPlane<D>& best) {
  const BoxAxes<Piece> axes(box, piece);
  if (!axes.well_conditioned() || box.radius + piece.radius != 0) return false;
  const double lost = noise(box, piece);
  const double widest_graze = precision.plane(Point<D>(1), 0, lost).graze;
  bool any = false;
  const auto offer = [&](int index, const Point<D>& axis, double forwards, double backwards) {
    const double overlap = lesser(forwards, backwards);
    if (overlap > widest_graze * sum_abs(axis)) return;
    const double length = glm::length(axis);
    // Nearly parallel edges give no direction.
    if (index >= axes.face_count &&
        !(length >
          well_conditioned * well_conditioned * sum_abs(axes.edge((index - axes.face_count) / 3))))
      return;
    const Point<D> normal = unit_or(box.form.axes * axis) * (forwards < backwards ? -1.0 : 1.0);
    best.offer(precision.plane(normal, -overlap / length - glm::dot(normal, place), lost));
    any = best.share() >= 0;
  };
  axes.faces(offer);
  if (best.share() < infinity || best.plane().gap_at(place) < -best.plane().graze / 2)
    axes.edges(offer);
  return any;
}

/// A turned box's own planes are exact, where its corners are off by a share of its size.
template <int D>
SeparatingPlane<D> plane_of_face(const Point<D>& normal, const Core<D>& piece, const Core<D>& mover,
                                 const Precision<D>& precision) {
  const auto* box = std::get_if<BoxForm<D>>(&piece.form);
  if (box == nullptr) return plane_along(normal, piece, mover, precision);
  const double level =
      glm::dot(piece.position, normal) + box->half[largest_axis(box->to_local(normal))];
  return precision.plane(normal, mover.project(normal).min - level, noise(piece, mover));
}

}  // namespace

template <int D>
SeparatingPlane<D> best_separating_plane(const Core<D>& piece, const Core<D>& mover,
                                         const Point<D>& place, const Point<D>& motion,
                                         const Precision<D>& precision) {
  BestPlane<D> best(place, motion);
  if (const auto* form = std::get_if<BoxForm<D>>(&mover.form)) {
    BoxCore<D> box{mover.position + place, mover.radius, mover.reach, *form};
    const bool settled = piece.visit([&]<AnyCore Piece>(const Piece& other) {
      if constexpr (std::same_as<Piece, BoxCore<D>> || std::same_as<Piece, TriangleCore<3>>)
        return offer_axes(box, other, place, precision, best);
      return false;
    });
    if (settled) return best.plane();
  }
  const Push<D> push = signed_push(mover.moved(place), piece).reversed();
  const double lost = noise(piece, mover);
  const SeparatingPlane<D> nearest =
      precision.plane(push.normal, -push.depth - glm::dot(push.normal, place), lost);
  // Between cores that nearly touch, noise tilts the normal, and the plane may cut the piece.
  const double between_cores = piece.radius + mover.radius - push.depth;
  const bool may_cut = between_cores > 0 && lost * piece.reach > nearest.graze * between_cores;
  best.offer(may_cut ? plane_along(push.normal, piece, mover, precision) : nearest);
  if (best.share() == 0 || (best.share() < 0 && nearest.parts_at(place))) {
    for_each_face_normal(piece, [&](const Point<D>& normal) {
      best.offer(plane_of_face(normal, piece, mover, precision));
    });
    for_each_face_normal(mover, [&](const Point<D>& normal) {
      best.offer(plane_along(-normal, piece, mover, precision));
    });
    if (D == 3 && piece.radius + mover.radius == 0) {
      // For two crossing edges, move slightly along the motion and take the penetration normal
      // there.
      const Point<D> ahead = place + unit_or(motion) * (well_conditioned * precision.thickness);
      best.offer(
          plane_along(-signed_push(mover.moved(ahead), piece).normal, piece, mover, precision));
    }
  }
  return best.plane();
}

#define CHOQUE_BARRIER(D)                            \
  template SeparatingPlane<D> best_separating_plane( \
      const Core<D>&, const Core<D>&, const Point<D>&, const Point<D>&, const Precision<D>&);
CHOQUE_FOR_EACH_DIMENSION(CHOQUE_BARRIER)

}  // namespace choque::detail
