#include "query/composite/point_depth.hpp"

#include "math/instantiate.hpp"
#include "piece/features.hpp"
#include "query/composite/nearest_behind.hpp"
#include "query/composite/way_out.hpp"
#include "query/surface/surface.hpp"

namespace choque::detail {
namespace {

/// A triangle's inner radius is 0, whatever its area.
template <int D>
bool has_inside(const Core<D>& part) {
  if constexpr (D == 2) {
    if (part.is_triangle() && cross(part.edge(0), part.edge(1)) != 0) return true;
  }
  return part.inner_radius() + part.radius > 0;
}

/// Branch and bound, for parts that may be round. The point is the origin.
///
/// To be outside a part is to be beyond one of its tangent planes. So the search takes the nearest
/// place beyond the planes chosen so far, finds a part that holds it, and tries each way of leaving
/// that part.
template <int D, class T>
class ExitSearch {
 public:
  ExitSearch(const TwoShapes<D, T>& shapes, double known) : shapes_(shapes), least_(known) {}

  double run() {
    branch({}, Point<D>(0));
    return least_;
  }

 private:
  /// Past either limit, the exit that is already known stands.
  static constexpr std::size_t max_parts = 8;
  static constexpr int max_branches = 8192;

  /// Each round gains a constant share, and the distance is off by the square of what is left.
  static constexpr int max_rounds = 64;

  /// The parts to leave, each with a plane that faces into it.
  struct Exits {
    std::array<PieceId, max_parts> parts;
    std::array<Plane<D>, max_parts> planes;
    std::size_t count = 0;
  };

  [[nodiscard]] double slack_of(const Core<D>& part) const {
    return shapes_.rounding.slack(part, shapes_.b.enclosure());
  }

  /// It stands a little off, so that a seam is no exit.
  [[nodiscard]] Plane<D> tangent(const Core<D>& part, const Point<D>& outwards) const {
    return {-outwards,
            -(part.support_height(outwards) + part.radius + least_thickness * slack_of(part))};
  }

  /// Rolls the planes over their round parts, for as long as that brings the place nearer.
  [[nodiscard]] std::optional<Point<D>> nearest_exit(Exits& exits) const {
    std::optional<Point<D>> place =
        nearest_behind<D>({exits.planes.data(), exits.count}, Point<D>(0));
    for (int round = 0; place && round < max_rounds; ++round) {
      Exits rolled = exits;
      for (std::size_t i = 0; i < exits.count; ++i) {
        if (const Core<D> part = shapes_.a[exits.parts[i]]; !is_flat_sided(part))
          rolled.planes[i] = tangent(part, signed_push(part, point_core(*place)).normal);
      }
      const auto next = nearest_behind<D>({rolled.planes.data(), rolled.count}, Point<D>(0));
      if (!next || !(length_squared(*next) < length_squared(*place) * (1 - epsilon<T>))) break;
      exits = rolled;
      place = next;
    }
    return place;
  }

  void branch(const Exits& exits, const Point<D>& place) {
    const Core<D> spot = point_core(place);
    std::optional<PieceId> holder;
    PairContact<D> deepest{{unit_axis<D>(0), -infinity}, {}, {}};
    shapes_.a.near(spot, slack_of(shapes_.a.enclosure()), [&](PieceId id) {
      const Core<D> part = shapes_.a[id];
      PairContact<D> found;
      if (contact(part, spot, slack_of(part) / 2, found) && found.push.depth > deepest.push.depth)
        std::tie(holder, deepest) = std::pair(id, found);
    });
    if (!holder) return void(least_ = glm::length(place));
    if (exits.count == max_parts) return;

    const Core<D> part = shapes_.a[*holder];
    const auto leave_along = [&](const Point<D>& outwards) {
      if (++branches_ > max_branches) return;
      Exits more = exits;
      more.parts[more.count] = *holder;
      more.planes[more.count++] = tangent(part, outwards);
      if (const auto next = nearest_exit(more); next && glm::length(*next) < least_)
        branch(more, *next);
    };
    leave_along(deepest.push.normal);
    for_each_face_normal(part, leave_along);
    if (is_flat_sided(part)) return;
    // A round part is also left by its back and its flanks, from where the planes roll into place.
    const Point<D> flank = unit_or(perpendicular(deepest.push.normal));
    for (const Point<D>& outwards : {-deepest.push.normal, flank, -flank}) leave_along(outwards);
    if constexpr (D == 3) {
      for (const double sign : {1, -1}) leave_along(glm::cross(deepest.push.normal, flank) * sign);
    }
  }

  const TwoShapes<D, T>& shapes_;
  double least_;
  int branches_ = 0;
};

}  // namespace

/// Among parts with flat sides, it is the distance to the nearest open facet.
template <int D, class T>
double depth_of_point(const TwoShapes<D, T>& shapes) {
  const Core<D>& spot = shapes.b.enclosure();
  assert(spot.position == Point<D>(0));
  bool in_solid = false;
  shapes.a.near(spot, 0, [&](PieceId id) {
    const Core<D> part = shapes.a[id];
    in_solid = has_inside(part) && touch(part, spot);
    return !in_solid;
  });
  if (!in_solid) return 0;
  // The sides of the enclosure are outside.
  double least = greater(signed_push(shapes.a.enclosure(), spot).depth, 0.0);
  bool meets_round_part = false;
  shapes.a.nearest(spot, least, [&](PieceId id) {
    const Core<D> part = shapes.a[id];
    meets_round_part = meets_round_part || !is_flat_sided(part);
    if (meets_round_part) return -1.0;
    const auto measure = [&](const Facet<D>& facet) {
      return least = lesser(least, closest(facet.core(), spot).distance);
    };
    for (std::uint32_t face = 0; face < part.face_count(); ++face)
      PieceSurface<D, T>(shapes.a, id, part).for_each_open_facet(face, spot, least, measure);
    return least;
  });
  if (!meets_round_part) return least;
  const PieceContacts<D, T> contacts(shapes, 0, [](const PieceContact<D>&) {});
  return contacts.empty()
             ? 0
             : ExitSearch<D, T>(shapes, WayOut<D, T>::shortest(shapes, contacts).depth).run();
}

#define CHOQUE_POINT_DEPTH(D, T) template double depth_of_point(const TwoShapes<D, T>&);
CHOQUE_FOR_EACH_SPACE(CHOQUE_POINT_DEPTH)

}  // namespace choque::detail
