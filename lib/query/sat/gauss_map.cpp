#include "query/sat/gauss_map.hpp"

#include <bit>

#include "math/inlining.hpp"
#include "math/instantiate.hpp"
#include "piece/features.hpp"
#include "piece/tolerance.hpp"

namespace choque::detail {
namespace {

/// Searches the normals of one hull, and the arcs between them, in the hull's own frame.
template <int D, AnyCore Other>
class AxisSearch {
 public:
  /// `least` is the best so far, without the radii, and is improved in place.
  AxisSearch(const HullCore<D>& hull, const Other& other, const Point<D>& shared, bool with_edges,
             PairContact<D>& least)
      : hull_(*hull.form.hull),
        axes_(hull.form.axes),
        other_(other.moved(-hull.position)),
        shared_(hull.form.to_local(shared - hull.position)),
        with_edges_(D == 3 && with_edges && !other.is_point()),
        noise_(noise(hull, other)),
        least_(least) {
    other_.place(glm::transpose(axes_), Point<D>(0));
  }

  /// The plane nearest to the shared point most often wins, and then bounds all the rest.
  void try_nearest_plane() {
    nearest_ = hull_.highest_plane(shared_).index;
    SupportVertex<D> deepest = try_plane(nearest_, unknown);
    if (!with_edges_) return;
    for (const std::uint32_t next : hull_.arcs[nearest_].to) try_arc(nearest_, deepest, next);
  }

  void try_other_planes() {
    const Ball at_contact{shared_, 0};
    const Ball inside{other_.position, other_.inner_radius()};
    // The first 64 planes are a sample of which ball rules out more.
    const bool deep =
        std::popcount(planes_near(inside, 0)) < std::popcount(planes_near(at_contact, 0));
    const Ball& ball = deep ? inside : at_contact;
    for (std::uint32_t first = 0; first < hull_.planes.size(); first += 64) {
      for (std::uint64_t bits = planes_near(ball, first); bits != 0; bits &= bits - 1) {
        const std::uint32_t plane = first + static_cast<std::uint32_t>(std::countr_zero(bits));
        if (plane < hull_.planes.size() && plane != nearest_) try_plane_and_arcs(plane, ball);
      }
    }
  }

 private:
  /// Lies within the other polytope, which is therefore at least as deep behind any plane.
  struct Ball {
    Point<D> centre;
    double radius;
  };

  static double depth_behind(const Plane<D>& plane, const Point<D>& point) {
    return plane.offset - glm::dot(plane.normal, point);
  }

  [[nodiscard]] std::uint64_t planes_near(const Ball& ball, std::uint32_t first) const {
    const double depth = least_.push.depth - ball.radius;
    const double on_arcs = with_edges_ ? greater(depth, depth / hull_.most_stretch) : depth;
    return hull_.scans().planes_near(hull_.plane_columns(), first, &ball.centre[0], on_arcs);
  }

  void try_plane_and_arcs(std::uint32_t plane, const Ball& ball) {
    const double depth = depth_behind(hull_.planes[plane], ball.centre);
    const double on_arcs = with_edges_ ? lesser(depth, depth * hull_.arcs[plane].stretch) : depth;
    if (on_arcs + ball.radius >= least_.push.depth) return;
    // A polygon's planes come in order.
    SupportVertex<D> deepest = try_plane(plane, D == 2 ? last_ : unknown);
    last_ = deepest.index;
    if (!with_edges_) return;
    for (const std::uint32_t next : hull_.arcs[plane].to) {
      // Each arc is tried once, from its more promising end.
      if (next != nearest_ &&
          std::pair(depth, plane) < std::pair(depth_behind(hull_.planes[next], ball.centre), next))
        try_arc(plane, deepest, next);
    }
  }

  /// `near` is the deepest vertex behind a nearby plane, or `unknown`.
  SupportVertex<D> deepest_behind(const Plane<D>& plane,
                                  [[maybe_unused]] std::uint32_t near) const {
    if constexpr (std::same_as<Other, HullCore<D>>) {
      if (near != unknown && !other_.form.hull->fully_scanned()) {
        const std::uint32_t index =
            other_.form.hull->climb(near, other_.form.to_local(-plane.normal));
        return {other_.vertex(index), index};
      }
    }
    return other_.support_vertex(-plane.normal);
  }

  SupportVertex<D> try_plane(std::uint32_t index, std::uint32_t near) {
    const Plane<D>& plane = hull_.planes[index];
    SupportVertex<D> deepest = deepest_behind(plane, near);
    const double depth = depth_behind(plane, deepest.point);
    if (depth < least_.push.depth)
      least_ = {{axes_ * plane.normal, depth}, {}, Feature::vertex(deepest.index)};
    return deepest;
  }

  /// Rolls a plane over one edge of the hull. A vertex that is too deep at both ends of the arc is
  /// too deep all along it.
  void try_arc(std::uint32_t from, const SupportVertex<D>& deepest, std::uint32_t to) {
    if (to == from || depth_behind(hull_.planes[to], deepest.point) >= least_.push.depth) return;
    bisect(hull_.planes[from], deepest, hull_.planes[to], try_plane(to, deepest.index));
  }

  /// Along the arc, each vertex's depth is a line, and the overlap is the highest of them:
  ///
  ///     first \       / last      The lines of the vertices that are deepest at the two ends bound
  ///            \__w__/            it from below. If no vertex w is deeper where they cross, the
  ///             \   /             two share an edge, and the normal there is an edge-by-edge axis.
  ///              \ /              Otherwise each side of the crossing is searched with w.
  void bisect(const Plane<D>& from, const SupportVertex<D>& first, const Plane<D>& to,
              const SupportVertex<D>& last) {
    const double lead = greater(glm::dot(from.normal, last.point - first.point), 0.0);
    const double lag = greater(glm::dot(to.normal, first.point - last.point), 0.0);
    if (!(lead + lag > 0)) return;
    const double share = lead / (lead + lag);
    const Plane<D> middle{from.normal + (to.normal - from.normal) * share,
                          from.offset + (to.offset - from.offset) * share};
    const double length = glm::length(middle.normal);
    const double bound =
        greater(depth_behind(middle, first.point), depth_behind(middle, last.point));
    if (!(bound < least_.push.depth * length)) return;

    SupportVertex<D> deepest = deepest_behind(middle, first.index);
    const double depth = depth_behind(middle, deepest.point);
    if (depth < least_.push.depth * length)
      least_ = {{axes_ * middle.normal / length, depth / length},
                {},
                Feature::edge(first.index, last.index)};
    if (!(depth > bound + well_within(noise_))) return;
    bisect(from, first, middle, deepest);
    bisect(middle, deepest, to, last);
  }

  static constexpr std::uint32_t unknown = ~0U;

  const Hull<D>& hull_;
  Basis<D> axes_;
  Other other_;
  Point<D> shared_;
  bool with_edges_;
  double noise_;
  PairContact<D>& least_;
  std::uint32_t nearest_ = unknown;
  std::uint32_t last_ = unknown;
};

template <int D>
Feature supporting_edge_of(const HullCore<D>& core, const Point<D>& direction) {
  const Hull<D>& hull = *core.form.hull;
  const Point<D> local = core.form.to_local(direction);
  const std::uint32_t tip = hull.support_index(local);
  std::uint32_t next = tip;
  double most = -infinity;
  for (const std::uint32_t neighbour : hull.neighbours[tip]) {
    const double height = glm::dot(hull.vertices[neighbour], local);
    next += (neighbour - next) * static_cast<std::uint32_t>(height > most);
    most = greater(most, height);
  }
  return Feature::edge(tip, next);
}

template <int D>
void search(const HullCore<D>& hull, const HullCore<D>& other, const Point<D>& shared,
            PairContact<D>& least) {
  AxisSearch own(hull, other, shared, true, least);
  AxisSearch theirs(other, hull, shared, false, least);
  own.try_nearest_plane();
  least = least.reversed();
  if (other.form.hull->fully_scanned()) theirs.try_nearest_plane();
  theirs.try_other_planes();
  least = least.reversed();
  own.try_other_planes();
}

template <int D>
void search(const HullCore<D>& hull, const Core<D>& other, const Point<D>& shared,
            PairContact<D>& least) {
  for_each_face_normal(other, [&](const Point<D>& normal) {
    const double depth = hull.support_height(-normal) + other.support_height(normal);
    if (depth < least.push.depth) least = {{-normal, depth}, {}, {}};
  });
  AxisSearch own(hull, other, shared, true, least);
  own.try_nearest_plane();
  own.try_other_planes();
}

}  // namespace

template <int D>
PairContact<D> search_gauss_map(const HullCore<D>& hull, const Core<D>& other,
                                const Point<D>& shared) {
  PairContact<D> least{{unit_axis<D>(0), infinity}, {}, {}};
  other.visit([&]<AnyCore Concrete>(const Concrete& concrete) {
    if constexpr (std::same_as<Concrete, HullCore<D>>) {
      search(hull, concrete, shared, least);
    } else {
      search(hull, other, shared, least);
    }
  });
  // The hull's own edge is not on its Gauss map, but is easily found.
  if (least.of_b.kind == Feature::Kind::Edge)
    least.of_a = supporting_edge_of(hull, least.push.normal);
  // The frames of the search are orthonormal only to the user's rounding. So measure it afresh.
  least.push = push_along(unit_or(least.push.normal), hull, other);
  return least;
}

#define CHOQUE_GAUSS_MAP(D) \
  template PairContact<D> search_gauss_map(const HullCore<D>&, const Core<D>&, const Point<D>&);
CHOQUE_FOR_EACH_DIMENSION(CHOQUE_GAUSS_MAP)

}  // namespace choque::detail
