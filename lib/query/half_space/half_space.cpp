#include "query/half_space/half_space.hpp"

#include "math/instantiate.hpp"
#include "query/ray/ray.hpp"
#include "query/sweep/impact.hpp"

namespace choque::detail {

template <int D, class T>
  requires Space<D, T>
HalfSpacePair<D, T>::HalfSpacePair(ShapeRef<D, T> a, ShapeRef<D, T> b)
    : plane_is_b_(a.kind != ShapeKind::HalfSpace),
      origin_(anchor_of(plane_is_b_ ? a : b)),
      plane_(plane_of(as<HalfSpace>(plane_is_b_ ? b : a), origin_)),
      other_(plane_is_b_ ? a : b, origin_),
      piece_(other_.extreme(-plane_.normal)),
      lowest_(other_[piece_]),
      depth_(depth_under(plane_, lowest_)) {
  if (a.kind == b.kind) meet_other_plane(plane_of(as<HalfSpace>(b), origin_));
}

/// The origin is on the other's boundary. `lowest_` becomes a point of that boundary which is in
/// both, if there is one.
template <int D, class T>
  requires Space<D, T>
void HalfSpacePair<D, T>::meet_other_plane(const Plane<D>& other) {
  lowest_ = point_core(Point<D>(0));
  if (std::isnan(depth_) || is_along_normal<T>(plane_, -other.normal)) return;
  depth_ = infinity;
  const Point<D> uphill = is_along_normal<T>(plane_, other.normal)
                              ? plane_.normal
                              : rejection(plane_.normal, other.normal);
  lowest_.position = uphill * (lesser(plane_.offset, 0.0) / length_squared(uphill));
}

template <int D, class T>
  requires Space<D, T>
double HalfSpacePair<D, T>::slack_of(const Core<D>& core) const {
  // Rounding along the boundary moves nothing towards it.
  return Rounding::of<T>(origin_ * plane_.normal).slack(core, point_core(core.position));
}

template <int D, class T>
  requires Space<D, T>
Point<D> HalfSpacePair<D, T>::lowest_point() const {
  return lowest_.support(-plane_.normal) - plane_.normal * lowest_.radius;
}

template <int D, class T>
  requires Space<D, T>
Closest<D> HalfSpacePair<D, T>::closest() const {
  const double gap = greater(-depth_, 0.0);
  const std::array points{lowest_point(), lowest_point() - plane_.normal * gap};
  return {gap, points[plane_is_b_ ? 0 : 1], points[plane_is_b_ ? 1 : 0]};
}

template <int D, class T>
  requires Space<D, T>
Contact<D, T> HalfSpacePair<D, T>::contact_of(PieceId piece, double depth) const {
  const std::uint32_t part = other_.part(piece);
  return {Vec<D, T>(normal() + 0.0), static_cast<T>(depth), plane_is_b_ ? part : 0,
          plane_is_b_ ? 0 : part};
}

template <int D, class T>
  requires Space<D, T>
bool HalfSpacePair<D, T>::push_out(Vec<D, T>& out) const {
  if (!(depth_ >= 0 && depth_ < infinity)) return false;
  // Enough that they are still apart once the user has rounded the push and added it.
  const Core<D>& whole = other_.enclosure();
  const double clearance =
      Rounding::weld<T>(whole.reach + whole.radius + depth_, max_abs(origin_)) +
      std::numeric_limits<T>::min();
  out = Vec<D, T>(normal() * (depth_ + clearance));
  return true;
}

template <int D, class T>
  requires Space<D, T>
ManifoldPoints<D> HalfSpacePair<D, T>::points_of(const Core<D>& core, double depth,
                                                 double margin) const {
  ManifoldPoints<D> points;
  if (depth == infinity) {
    points.add({core.position, depth, 0});
    return points;
  }
  points_under(plane_, plane_is_b_, core, depth, margin, slack_under<T>(plane_, core), points);
  return points;
}

template <int D, class T>
  requires Space<D, T>
Manifold<D, T> HalfSpacePair<D, T>::manifold_of(const Contact<D, T>& contact,
                                                const ManifoldPoints<D>& points) const {
  Manifold<D, T> made{contact};
  write({Point<D>(contact.normal), contact.depth}, points, origin_, made);
  return made;
}

template <int D, class T>
  requires Space<D, T>
void HalfSpacePair<D, T>::for_each_piece(
    double margin, Callback<bool, PieceId, double, const ManifoldPoints<D>&> visit) const {
  if (!is_within(margin)) return;
  visit(piece_, depth_, points_of(lowest_, depth_, margin));
  const Core<D>& whole = other_.enclosure();
  other_.near(block_under(plane_, whole.position, whole.reach).erased(), margin,
              [&](PieceId piece) {
                const Core<D> core = other_[piece];
                const double depth = lesser(depth_under(plane_, core), depth_);
                if (piece != piece_ && depth >= -margin)
                  visit(piece, depth, points_of(core, depth, margin));
              });
}

template <int D, class T>
  requires Space<D, T>
void HalfSpacePair<D, T>::manifold(double margin, std::optional<Manifold<D, T>>& out) const {
  if (is_within(margin)) out = manifold_of(contact(), points_of(lowest_, depth_, margin));
}

template <int D, class T>
  requires Space<D, T>
void HalfSpacePair<D, T>::manifolds(double margin, std::vector<Manifold<D, T>>& out) const {
  for_each_piece(margin, [&](PieceId piece, double depth, const ManifoldPoints<D>& points) {
    out.push_back(manifold_of(contact_of(piece, depth), points));
  });
}

template <int D, class T>
  requires Space<D, T>
std::optional<Manifold<D, T>> HalfSpacePair<D, T>::merged_manifold(double margin) const {
  Patch<D> all(normal(), slack_of(lowest_));
  for_each_piece(margin, [&](PieceId piece, double /*depth*/, const ManifoldPoints<D>& points) {
    for (const ManifoldPoint<D>& point : points.span())
      all.add({point.position, point.depth,
               crossing_id({point.id, point.id}, {other_.part(piece), ~0U})});
  });
  if (all.empty()) return std::nullopt;
  const Point<D>& centre = other_.enclosure().position;
  return manifold_of(contact(), all.merged({centre, centre}));
}

template <int D, class T>
  requires Space<D, T>
void HalfSpacePair<D, T>::sweep(const Point<D>& motion, std::optional<SweepHit<D, T>>& out) const {
  double t = 0;
  if (!Sweep<D>{motion, 1, Rounding::of<T>(origin_)}.advance(t, normal(), -depth_,
                                                             slack_of(lowest_)))
    return;
  const Contact<D, T> named = contact();
  out = {static_cast<T>(t), Vec<D, T>(origin_ + lowest_point() + motion * (plane_is_b_ ? t : 0)),
         named.normal, named.part_a, named.part_b};
}

template <int D, class T>
  requires Space<D, T>
void HalfSpacePair<D, T>::raycast(const HalfSpace<D, T>& shape, const Ray<D, T>& ray,
                                  std::optional<RayHit<D, T>>& out) {
  const auto [normal, depth] = plane_of(shape, Point<D>(ray.origin));
  const Point<D> direction(ray.direction);
  if (!std::isfinite(depth) || !is_finite(direction)) return;
  const double rate = glm::dot(normal, direction);
  if (depth >= 0)
    return report<D, T>(ray, {0, depth == 0 && rate < 0 ? normal : unit_or(-direction)}, 0, out);
  if (rate < 0) report<D, T>(ray, {depth / rate, normal}, 0, out);
}

CHOQUE_INSTANTIATE(class HalfSpacePair);

}  // namespace choque::detail
