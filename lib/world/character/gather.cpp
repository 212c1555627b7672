#include "math/instantiate.hpp"
#include "piece/features.hpp"
#include "query/composite/piece_pairs.hpp"
#include "query/convex/point_within.hpp"
#include "query/manifold/contact_points.hpp"
#include "world/character/surroundings.hpp"

namespace choque::detail {
namespace {

/// A direction between two pieces that are this share of their distance apart keeps three digits.
constexpr double least_resolved = formula_error<double> * 256;

/// The step from a value of T to the next.
template <std::floating_point T>
double spacing_at(double magnitude) {
  constexpr std::uint64_t exponent = 0x7ffULL << 52U;
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(magnitude) & exponent) * epsilon<T>;
}

template <int D>
double thickness_of(const Core<D>& core) {
  if (D == 3 || !core.is_triangle()) return core.inner_radius() + core.radius;
  // The inscribed circle, which is not centred on a triangle's position.
  double perimeter = 0;
  for_each_edge(core, [&](const Point<D>& edge) { perimeter += glm::length(edge); });
  const Point<2> u(core.vertex(1) - core.vertex(0));
  const Point<2> v(core.vertex(2) - core.vertex(0));
  return core.radius + (perimeter > 0 ? std::abs(cross(u, v)) / perimeter : 0);
}

/// The middle of the side that a box or a segment turns towards a unit direction.
template <int D>
Point<D> middle_of_side(const Core<D>& core, const Point<D>& direction, double tolerance) {
  Point<D> middle = core.support(direction);
  const auto centre_along = [&](const Point<D>& half) {
    if (std::abs(glm::dot(half, direction)) <= well_within(tolerance))
      middle -= half * std::copysign(1.0, glm::dot(middle - centre_of(core), half));
  };
  if (const auto* box = std::get_if<BoxForm<D>>(&core.form)) {
    for (int axis = 0; axis < D; ++axis) centre_along(box->axes[axis] * box->half[axis]);
  } else if (core.is_segment()) {
    centre_along(core.edge(0) / 2.0);
  }
  return middle;
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
Surroundings<D, T>::Surroundings(const Scene<D, T>& scene, std::uint32_t index,
                                 const Shape<D, T>& shape, const Slopes<D>& slopes,
                                 const BodyPredicate& accept, double reach,
                                 CharacterBuffers<D, T>& buffers)
    : scene_(scene),
      self_(scene.bodies[index]),
      slopes_(slopes),
      accept_(accept),
      start_(scene.sources[index].pose.position),
      movers_(buffers.movers),
      obstacles_(buffers.obstacles),
      bodies_(buffers.bodies),
      bounds_(empty_box<D, double>()) {
  const Rotation<D, T>& rotation = scene.sources[index].pose.rotation;
  const Basis<D> axes(rotation.matrix());
  const Point<D> anchor = anchor_of(ref(shape));
  origin_ = start_ + axes * anchor;
  const Source<D, T> pieces(ref(shape), anchor);
  movers_.clear();
  pieces.for_each([&](PieceId piece) {
    Core<D>& mover = movers_.emplace_back(pieces[piece]);
    if (rotation != Rotation<D, T>()) mover.place(axes, Point<D>(0));
    bounds_ = merged(bounds_, mover.visit([](const auto& core) { return core.bounds(); }));
  });
  // Tolerances grow with the search radius, so start with a small one.
  gather(Point<D>(0), lesser(reach, size() > 0 ? size() : max_abs(origin_)));
}

/// A piece that rounding alone could take through a wall is thickened.
template <int D, class T>
  requires Space<D, T>
void Surroundings<D, T>::set_precision() {
  for (int axis = 0; axis < D; ++axis) {
    const double place = std::abs(start_[axis] + centre_[axis]);
    const double placed = std::abs(origin_[axis] + centre_[axis] + middle()[axis]);
    precision_.spacing[axis] = spacing_at<T>(greater(place, placed) + radius_ + size());
  }
  precision_.of_size = clear_of(Rounding::weld<T>(size(), 0));
  precision_.thickness = infinity;
  const double least = precision_.least_thickness() +
                       least_resolved * (size() + radius_ + max_abs(centre_ + middle()));
  for (Core<D>& mover : movers_) {
    const double thickness = thickness_of(mover);
    mover.radius += greater(least - thickness, 0.0);
    precision_.thickness = lesser(precision_.thickness, greater(thickness, least));
  }
}

template <int D, class T>
  requires Space<D, T>
double Surroundings<D, T>::begin_gathering(const Point<D>& centre, double radius) {
  centre_ = centre;
  radius_ = radius;
  set_precision();
  const double room = clear_of(graze(Point<D>(1)));
  radius_ += room;
  obstacles_.clear();
  bodies_.clear();
  return room;
}

template <int D, class T>
  requires Space<D, T>
void Surroundings<D, T>::gather(const Point<D>& centre, double radius) {
  begin_gathering(centre, radius);
  scene_.near(
      safe_bounds<T>(grown(bounds_at(centre), radius_ + precision_.least_thickness())),
      scene_.layers_met_by(self_), [&](const Body<D, T>& body) {
        add_pieces(body, [&](const Source<D, T>& pieces, const Core<D>& mover, PieceVisitor visit) {
          pieces.near(mover.moved(centre), radius_, visit);
        });
      });
}

template <int D, class T>
  requires Space<D, T>
void Surroundings<D, T>::gather_along(const Point<D>& from, const Point<D>& motion) {
  const double room = begin_gathering(from + motion / 2.0, glm::length(motion) / 2);
  const double rounding = precision_.least_thickness() + Rounding::weld<T>(radius_, 0);
  scene_.along(
      safe_bounds<T>(grown(bounds_at(from), room + rounding)), Vec<D, T>(motion), 1,
      [&](const Body<D, T>& body) {
        add_pieces(body, [&](const Source<D, T>& pieces, const Core<D>& mover, PieceVisitor visit) {
          Core<D> start = mover.moved(from);
          start.radius += room;
          pieces.along(start, motion, 1, [&](PieceId piece) { return visit(piece) ? 1.0 : -1.0; });
        });
        return T(1);
      });
  radius_ = -1;
}

template <int D, class T>
  requires Space<D, T>
CHOQUE_FLATTEN void Surroundings<D, T>::add_pieces(const Body<D, T>& body, const auto& search) {
  if (!counts(body)) return;
  bodies_.push_back(&body);
  const Source<D, T> pieces(ref(body.placed), origin_,
                            sum_abs(centre_) + D * magnitude(bounds_) + radius_);
  for (std::uint32_t index = 0; index < movers_.size(); ++index) {
    const Core<D>& mover = movers_[index];
    const Point<D> middle = centre_of(mover) + centre_;
    search(pieces, mover, [&](PieceId piece) {
      Obstacle<D, T>& added = obstacles_.emplace_back(Obstacle<D, T>{
          pieces[piece], &body, pieces.part(piece), index, pieces.is_one_sided(piece), {}, {}});
      noise_ = greater(noise_, noise(added.core, mover));
      if (!pieces.is_surface()) return;
      const Point<D> front = added.core.face_normal(0);
      if (front != Point<D>(0))
        added.face =
            plane_along(glm::dot(middle - added.core.position, front) < 0 ? -front : front, added);
      // The triangle straight under it is the likeliest to stop it, and then
      // rules out its neighbours.
      if constexpr (D == 3) {
        if (slopes_.is_floor(added.face.normal) &&
            TrianglePlane(pieces.triangle(piece)).covers(middle - added.core.position))
          std::swap(added, obstacles_.front());
      }
    });
  }
}

template <int D, class T>
  requires Space<D, T>
double Surroundings<D, T>::graze(const Point<D>& normal) const {
  return precision_.plane(normal, 0, noise_).graze;
}

template <int D, class T>
  requires Space<D, T>
Interval<double> Surroundings<D, T>::extent(const Point<D>& axis) const {
  Interval<double> whole{infinity, -infinity};
  for (const Core<D>& mover : movers_) {
    const Interval<double> shadow = mover.project(axis);
    whole = {lesser(whole.min, shadow.min), greater(whole.max, shadow.max)};
  }
  return whole;
}

template <int D, class T>
  requires Space<D, T>
Point<D> Surroundings<D, T>::point_on(const Obstacle<D, T>& blocker, const Point<D>& place) const {
  const SeparatingPlane<D>& plane = blocker.latest;
  const Core<D> mover = mover_of(blocker).moved(place);
  const Push<D> push{plane.normal, -plane.gap_at(place)};
  const Point<D> middle =
      middle_of_side(mover, -push.normal, plane.graze) + push.normal * (push.depth - mover.radius);
  if ((mover.is_point() || mover.is_segment() || mover.template has_form<BoxForm<D>>()) &&
      is_within(blocker.core, middle, plane.graze))
    return middle;
  ManifoldPoints<D> points;
  contact_points(blocker.core, mover, {push, {}, {}}, plane.graze, plane.graze, points);
  Point<D> sum(0);
  for (const ManifoldPoint<D>& point : points.span())
    sum += point.position + push.normal * (point.depth / 2);
  return sum / static_cast<double>(points.count);
}

CHOQUE_INSTANTIATE(class Surroundings);

}  // namespace choque::detail
