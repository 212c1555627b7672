#include "world/parts.hpp"

#include "math/instantiate.hpp"
#include "query/composite/piece_sweep.hpp"
#include "query/composite/separation.hpp"
#include "query/ray/on_surface.hpp"

namespace choque::detail {

template <int D, class T>
  requires Space<D, T>
void AcceptedParts<D, T>::with_source(const Point<D>& origin,
                                      Callback<bool, const Source<D, T>&> use) const {
  Source<D, T> parts(ref(body_.placed), origin);
  const auto is_accepted = [&](PieceId id) {
    return filter_.accept_part(body_.hit(), parts.part(id));
  };
  const PieceVisitor shown(is_accepted);
  parts.show_only(shown);
  use(parts);
}

template <int D, class T>
  requires Space<D, T>
void AcceptedParts<D, T>::with_shape(const Shape<D, T>& shape, double travel,
                                     Callback<bool, const TwoShapes<D, T>&> use) const {
  const Point<D> origin = origin_for(ref(body_.placed), ref(shape));
  with_source(origin, [&](const Source<D, T>& parts) {
    use({Source<D, T>(ref(shape), origin, parts.enclosure().scale() + travel), parts});
  });
}

template <int D, class T>
  requires Space<D, T>
std::optional<Burial<D, T>> AcceptedParts<D, T>::burial(const Shape<D, T>& shape) const {
  const std::optional<Burial<D, T>> found = burial_of(ref(shape), ref(body_.placed));
  return found && filter_.accept_part(body_.hit(), found->contact.part_b) ? found : std::nullopt;
}

template <int D, class T>
  requires Space<D, T>
bool AcceptedParts<D, T>::overlap(const Shape<D, T>& shape) const {
  if (burial(shape)) return true;
  bool found = false;
  with_shape(shape, 0, [&](const TwoShapes<D, T>& shapes) {
    shapes.for_each_near(0, [&](const PiecePair<D>& pair) {
      found = touch(pair.a, pair.b);
      return !found;
    });
  });
  return found;
}

template <int D, class T>
  requires Space<D, T>
bool AcceptedParts<D, T>::contain(const Vec<D, T>& point) const {
  const Sphere<D, T> spot{point, 0};
  return overlap(spot) ||
         (contains(body_.placed, point) &&
          filter_.accept_part(body_.hit(), choque::distance(spot, body_.placed).part_b));
}

template <int D, class T>
  requires Space<D, T>
Separation<D, T> AcceptedParts<D, T>::distance(const Shape<D, T>& shape) const {
  if (const auto in = burial(shape))
    return {0, in->point, in->point, in->contact.part_a, in->contact.part_b};
  Separation<D, T> found;
  with_shape(shape, 0, [&](const TwoShapes<D, T>& shapes) { found = between_pieces(shapes); });
  return found;
}

template <int D, class T>
  requires Space<D, T>
std::optional<RayHit<D, T>> AcceptedParts<D, T>::raycast(const Ray<D, T>& ray) const {
  if (burial(Sphere<D, T>{ray.origin, 0})) return choque::raycast(body_.placed, ray);
  const HalfLine<D> line{Point<D>(0), unit_or(Point<D>(ray.direction), Point<D>(0))};
  const double speed =
      line.direction == Point<D>(0) ? 1 : glm::dot(line.direction, Point<D>(ray.direction));
  std::optional<RayHit<D, T>> found;
  with_source(Point<D>(ray.origin), [&](const Source<D, T>& parts) {
    if (const auto hit = first_piece(parts, line, ray.max_t * speed))
      report<D, T>(ray, {hit->entering.t / speed, hit->entering.normal}, parts.part(hit->part),
                   found);
  });
  return found;
}

template <int D, class T>
  requires Space<D, T>
std::optional<SweepHit<D, T>> AcceptedParts<D, T>::sweep(const Shape<D, T>& shape,
                                                         const Vec<D, T>& motion) const {
  if (const auto in = burial(shape)) return hit_of(*in, Point<D>(motion));
  std::optional<SweepHit<D, T>> found;
  with_shape(shape, sum_abs(motion), [&](const TwoShapes<D, T>& shapes) {
    found = sweep_pieces(shapes, Point<D>(motion));
  });
  return found;
}

CHOQUE_INSTANTIATE(class AcceptedParts);

}  // namespace choque::detail
