#pragma once

#include "shapes/visit.hpp"
#include "source/piece_store.hpp"

namespace choque::detail {

template <int D, class T>
  requires Space<D, T>
struct CompoundStore : StoredInTree<D, T, CompoundData<D, T>>, UsersNumbers {
  [[nodiscard]] Core<D> piece(const Frame<D, T>& frame, PieceId id) const {
    Core<D> core = core_of(ref(this->data->parts[part(id)]), frame.center);
    if (frame.turned) {
      core.place(frame.axes, frame.enclosure.position);
    } else {
      core.position += frame.enclosure.position;
    }
    return core;
  }

  [[nodiscard]] static Sides sides(PieceId /*id*/) { return Sides::Solid; }

  [[nodiscard]] Exposure exposure(const Frame<D, T>& /*frame*/, PieceId /*id*/,
                                  const Point<D>& /*normal*/) const {
    return this->size() > 1 ? Exposure::Unknown : Exposure::Open;
  }

  void near(const Frame<D, T>& frame, const Core<D>& core, double margin,
            PieceVisitor visit) const {
    this->data->tree.overlapping(frame.local_box(core, margin), visit);
  }

  void along(const Frame<D, T>& frame, const Core<D>& core, const Point<D>& motion, double limit,
             PieceNarrower visit) const {
    const LocalMotion<D, T> local(frame, motion);
    this->data->tree.along(frame.local_box(core, 0), local.direction, local.length_of(limit),
                           [&](std::uint32_t id, T) { return local.length_of(visit(id)); });
  }
};

}  // namespace choque::detail
