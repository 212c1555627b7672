#include "source/body_store.hpp"

#include "math/instantiate.hpp"
#include "piece/tolerance.hpp"
#include "source/source.hpp"

namespace choque::detail {
namespace {

template <int D, class T>
Source<D, T> member(const BodyStore<D, T>& store, std::uint32_t body,
                    const Point<D>& origin = Point<D>(0)) {
  Source<D, T> source(store.bodies->shape(body), origin, store.reach);
  source.move(store.shift);
  return source;
}

/// Where the bodies themselves see a core.
template <int D, class T>
Aabb<D, double> world_box(const BodyStore<D, T>& store, const Frame<D, T>& frame,
                          const Core<D>& core, double margin) {
  return grown(core.moved(frame.origin - store.shift).bounds(),
               margin + noise_of_pieces(core, frame.enclosure));
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
Core<D> BodyStore<D, T>::piece(const Frame<D, T>& frame, PieceId id) const {
  return member(*this, body_of(id), frame.origin)[own_id(id)];
}

template <int D, class T>
  requires Space<D, T>
std::uint32_t BodyStore<D, T>::part(PieceId id) const {
  return member(*this, body_of(id)).part(own_id(id));
}

template <int D, class T>
  requires Space<D, T>
PieceId BodyStore<D, T>::id_of(std::uint32_t part) const {
  const std::uint32_t body = focus.value_or(0);
  return id_in(body, member(*this, body).id_of(part));
}

template <int D, class T>
  requires Space<D, T>
Sides BodyStore<D, T>::sides(PieceId id) const {
  if (!is_surface(bodies->shape(body_of(id)).kind)) return Sides::Solid;
  return member(*this, body_of(id)).sides(own_id(id));
}

template <int D, class T>
  requires Space<D, T>
Exposure BodyStore<D, T>::exposure(const Frame<D, T>& frame, PieceId id,
                                   const Point<D>& normal) const {
  const bool hidden =
      is_surface(bodies->shape(body_of(id)).kind) &&
      member(*this, body_of(id), frame.origin).exposure(own_id(id), normal) == Exposure::Hidden;
  return hidden ? Exposure::Hidden : Exposure::Unknown;
}

template <int D, class T>
  requires Space<D, T>
void BodyStore<D, T>::near(const Frame<D, T>& frame, const Core<D>& core, double margin,
                           PieceVisitor visit) const {
  bodies->overlapping(world_box(*this, frame, core, margin), [&](std::uint32_t body) {
    bool goes_on = true;
    member(*this, body, frame.origin).near(core, margin, [&](PieceId own) {
      return goes_on = visit(id_in(body, own));
    });
    return goes_on;
  });
}

template <int D, class T>
  requires Space<D, T>
void BodyStore<D, T>::along(const Frame<D, T>& frame, const Core<D>& core, const Point<D>& motion,
                            double limit, PieceNarrower visit) const {
  const auto search = [&](std::uint32_t body) {
    member(*this, body, frame.origin).along(core, motion, limit, [&](PieceId own) {
      return limit = visit(id_in(body, own));
    });
  };
  if (focus) return search(*focus);
  bodies->overlapping(merged(world_box(*this, frame, core, 0),
                             world_box(*this, frame, core.moved(motion * limit), 0)),
                      search);
}

CHOQUE_INSTANTIATE(struct BodyStore);

}  // namespace choque::detail
