#include "query/surface/surface.hpp"

#include "math/instantiate.hpp"
#include "piece/features.hpp"
#include "piece/supporting_feature.hpp"
#include "query/convex/point_within.hpp"

namespace choque::detail {
namespace {

/// A facet that has been cut by this many neighbours in turn counts as covered. Each cut is near
/// its middle, so only pieces of wildly different sizes get so far.
constexpr int max_cuts = 64;

/// Cutting leaves shavings along the seams. One that is narrower than this many tolerances could
/// lie between two neighbours and seem to be in neither, so it is dropped.
constexpr double least_width = 4;

template <int D>
void for_each_facet(const Core<D>& piece, std::uint32_t face,
                    const std::invocable<Facet<D>> auto& visit) {
  if constexpr (D == 2) {
    visit(Facet<2>{supporting_feature(piece, piece.face_normal(face)).ends});
  } else if (const auto* form = std::get_if<HullForm<3>>(&piece.form)) {
    const std::span<const std::uint32_t> ring = form->hull->face_vertices[face];
    for (std::size_t i = 2; i < ring.size(); ++i)
      visit(Facet<3>{{piece.vertex(ring[0]), piece.vertex(ring[i - 1]), piece.vertex(ring[i])}});
  } else {
    const Face polygon = supporting_feature(piece, piece.face_normal(face), 0);
    for (std::size_t i = 2; i < polygon.count; ++i)
      visit(Facet<3>{{polygon.corners[0], polygon.corners[i - 1], polygon.corners[i]}});
  }
}

template <int D>
double width_of(const Facet<D>& facet) {
  const Point<D> u = facet.corners[1] - facet.corners[0];
  if constexpr (D == 3) {
    const Point<3> v = facet.corners[2] - facet.corners[0];
    return std::sqrt(length_squared(glm::cross(u, v)) /
                     std::max({length_squared(u), length_squared(v), length_squared(u - v)}));
  }
  return glm::length(u);
}

template <int D>
Interval<double> heights_over(const Plane<D>& plane, const Facet<D>& facet) {
  Interval<double> heights{infinity, -infinity};
  for (const Point<D>& corner : facet.corners) {
    const double height = glm::dot(corner, plane.normal) - plane.offset;
    heights = {lesser(heights.min, height), greater(heights.max, height)};
  }
  return heights;
}

/// Cuts a facet by a plane that crosses it. `visit(facet, in_front)` gets the two or three parts.
template <int D>
void split(Facet<D> facet, const Plane<D>& plane,
           const std::invocable<Facet<D>, bool> auto& visit) {
  const auto height = [&](std::size_t i) {
    return glm::dot(facet.corners[i], plane.normal) - plane.offset;
  };
  // The first corner becomes the one that is alone on its side.
  for (int turn = 1; D == 3 && turn < D && (height(1) > 0) != (height(D - 1) > 0); ++turn)
    std::ranges::rotate(facet.corners, facet.corners.begin() + 1);
  const auto crossing = [&](std::size_t i) {
    return facet.corners[0] +
           (facet.corners[i] - facet.corners[0]) * (height(0) / (height(0) - height(i)));
  };
  const bool first_in_front = height(0) > 0;
  if constexpr (D == 2) {
    visit({{facet.corners[0], crossing(1)}}, first_in_front);
    visit({{crossing(1), facet.corners[1]}}, !first_in_front);
  } else {
    visit({{facet.corners[0], crossing(1), crossing(2)}}, first_in_front);
    visit({{crossing(1), facet.corners[1], facet.corners[2]}}, !first_in_front);
    visit({{crossing(1), facet.corners[2], crossing(2)}}, !first_in_front);
  }
}

}  // namespace

/// Subtracts the neighbours from the facets of one face, as a BSP tree would, but keeps nothing.
template <int D, class T>
  requires Space<D, T>
class PieceSurface<D, T>::Cutter {
 public:
  Cutter(const PieceSurface& surface, std::uint32_t face, const Core<D>& other, double reach,
         Callback<double, const Facet<D>&> visit)
      : surface_(surface),
        normal_(surface.piece_.face_normal(face)),
        other_(other),
        reach_(reach),
        visit_(visit) {}

  void search(const Facet<D>& facet, int cuts = 0) {
    if (cuts == max_cuts || !is_wanted(facet)) return;
    if (const std::optional<Cover> cover = cover_of(facet)) {
      subtract(facet, *cover, 0, cuts + 1);
    } else {
      reach_ = visit_(facet);
    }
  }

 private:
  struct Cover {
    Core<D> piece;
    double tolerance;
  };

  [[nodiscard]] bool is_wanted(const Facet<D>& facet) const {
    PairContact<D> unused;
    return reach_ >= 0 && contact(facet.core(), other_, reach_, unused);
  }

  [[nodiscard]] double weld_of(const Core<D>& piece) const {
    return Rounding::weld<T>(piece.reach, max_abs(piece.position + surface_.source_.origin()));
  }

  /// Of the neighbours that may cover some of it, the one nearest to its middle.
  [[nodiscard]] std::optional<Cover> cover_of(const Facet<D>& facet) const {
    const Core<D> core = facet.core();
    const Aabb<D, double> own = core.bounds();
    const Aabb<D, double> wanted = grown(other_.bounds(), reach_);
    const Point<D> low = max_each(own.min, wanted.min);
    const BoxCore<D> region =
        box_core(Aabb<D, double>{low, max_each(low, min_each(own.max, wanted.max))});
    std::optional<Cover> nearest;
    double least = infinity;
    surface_.source_.near(region.erased(), weld_of(surface_.piece_), [&](PieceId id) {
      if (id == surface_.id_) return;
      const Core<D> piece = surface_.source_[id];
      const Cover cover{piece, weld_of(surface_.piece_) + weld_of(piece)};
      const double apart = length_squared(piece.position - region.position);
      if (apart < least && may_cover(cover, facet))
        std::tie(nearest, least) = std::pair(cover, apart);
    });
    return nearest;
  }

  /// False if one of its planes has the facet in front. A face that lies against the facet covers
  /// it, and one that is flush with it does not.
  [[nodiscard]] bool may_cover(const Cover& cover, const Facet<D>& facet) const {
    const Core<D>& piece = cover.piece;
    const bool has_inside =
        piece.is_simplex()
            ? D == 2 && piece.is_triangle() &&
                  std::abs(glm::dot(piece.face_normal(0), piece.edge(1))) > cover.tolerance
            : is_flat_sided(piece);
    for (std::uint32_t face = 0; has_inside && face < piece.face_count(); ++face) {
      const Plane<D> plane = face_plane(piece, face);
      const Interval<double> heights = heights_over(plane, facet);
      const bool lies_against =
          heights.max <= cover.tolerance && glm::dot(plane.normal, normal_) < -resting_cosine;
      if (heights.min >= -cover.tolerance && !lies_against) return false;
    }
    return has_inside;
  }

  /// Searches on in what is in front of any of the cover's planes, from `first_face` on.
  void subtract(Facet<D> facet, const Cover& cover, std::uint32_t first_face, int cuts) {
    for (std::uint32_t face = first_face; face < cover.piece.face_count(); ++face) {
      const Plane<D> plane = face_plane(cover.piece, face);
      const Interval<double> heights = heights_over(plane, facet);
      if (heights.max <= cover.tolerance) continue;
      if (heights.min >= -cover.tolerance) return search(facet, cuts);
      // The loop goes on with the wider part behind the plane, which keeps the recursion shallow.
      std::optional<Facet<D>> behind;
      split(facet, plane, [&](Facet<D> part, bool in_front) {
        if (!(width_of(part) > least_width * cover.tolerance)) return;
        if (in_front) return search(part, cuts);
        if (!is_wanted(part)) return;
        if (!behind) return void(behind = part);
        if (width_of(part) > width_of(*behind)) std::swap(part, *behind);
        subtract(part, cover, face + 1, cuts);
      });
      if (!behind) return;
      facet = *behind;
    }
  }

  const PieceSurface& surface_;
  Point<D> normal_;
  const Core<D>& other_;
  double reach_;
  Callback<double, const Facet<D>&> visit_;
};

template <int D, class T>
  requires Space<D, T>
bool PieceSurface<D, T>::is_open_at(const Point<D>& point, const Point<D>& normal,
                                    double error) const {
  const Core<D> spot = point_core(point);
  const Rounding rounding = Rounding::of<T>(source_.origin());
  const double level = piece_.support_height(normal) + piece_.radius;
  bool open = true;
  source_.near(spot, 2 * error, [&](PieceId id) {
    if (id == id_) return true;
    const Core<D> neighbour = source_[id];
    const double slack = rounding.slack(neighbour, piece_);
    open = neighbour.support_height(normal) + neighbour.radius <= level + 2 * (slack + error) ||
           !is_within(neighbour, point, error + slack);
    return open;
  });
  return open;
}

template <int D, class T>
  requires Space<D, T>
void PieceSurface<D, T>::for_each_open_facet(std::uint32_t face, const Core<D>& other, double reach,
                                             Callback<double, const Facet<D>&> visit) const {
  assert(is_flat_sided(piece_));
  const auto [normal, level] = face_plane(piece_, face);
  const Interval<double> shadow = other.project(normal);
  if (normal == Point<D>(0) || shadow.min > level + reach || shadow.max < level - reach) return;
  Cutter cutter(*this, face, other, reach, visit);
  for_each_facet(piece_, face, [&](const Facet<D>& facet) {
    if (facet.corners[0] != facet.corners[1]) cutter.search(facet);
  });
}

CHOQUE_INSTANTIATE(class PieceSurface);

}  // namespace choque::detail
