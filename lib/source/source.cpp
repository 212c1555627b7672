#include "source/source.hpp"

#include "math/instantiate.hpp"

namespace choque::detail {
namespace {

template <int D, class T>
CompoundStore<D, T> store_of(const CompoundData<D, T>& compound, Frame<D, T>& /*frame*/) {
  return {{&compound}, {}};
}

template <class Geometry, class T>
auto store_of(const Instance<Geometry>& instance, Frame<3, T>& frame) {
  frame.scale = instance.scale;
  frame.scaled = instance.scaled;
  if constexpr (std::same_as<Geometry, MeshData<T>>) {
    return MeshStore<T>{{instance.geometry.get()}};
  } else {
    return FieldStore<T>{{}, instance.geometry.get()};
  }
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
CHOQUE_FLATTEN Source<D, T>::Source(ShapeRef<D, T> shape, const Point<D>& origin, double reach) {
  frame_.origin = origin;
  if (is_one_piece(shape)) {
    frame_.enclosure = core_of(shape, origin);
  } else if (shape.kind == ShapeKind::HalfSpace) {
    frame_.enclosure =
        block_under(plane_of(as<HalfSpace>(shape), origin), Point<D>(0), reach).erased();
  } else {
    visit_composite(shape, [&](const auto& composite) {
      const auto store = store_of(Access::data(composite), frame_);
      frame_.place(store.extents(), composite.pose());
      store_ = store;
    });
  }
}

template <int D, class T>
  requires Space<D, T>
CHOQUE_FLATTEN Core<D> Source<D, T>::operator[](PieceId id) const {
  return with_store([&](const auto& store) { return store.piece(frame_, id); });
}

template <int D, class T>
  requires Space<D, T>
void Source<D, T>::for_each(PieceVisitor visit) const {
  with_store([&]<class Store>(const Store& store) {
    for (std::uint32_t part = 0; part < store.size(); ++part) {
      if constexpr (std::same_as<Store, FieldStore<T>>) {
        if (store.is_hole(part)) continue;
      }
      if (!visit(store.id_of(part))) return;
    }
  });
}

template <int D, class T>
  requires Space<D, T>
void Source<D, T>::near(const Core<D>& core, double margin, PieceVisitor visit) const {
  const auto if_shown = [&](PieceId id) { return !shows(id) || visit(id); };
  with_store([&](const auto& store) {
    store.near(frame_, core, margin, shown_ == nullptr ? visit : PieceVisitor(if_shown));
  });
}

template <int D, class T>
  requires Space<D, T>
void Source<D, T>::along(const Core<D>& core, const Point<D>& motion, double limit,
                         PieceNarrower visit) const {
  const auto if_shown = [&](PieceId id) { return limit = shows(id) ? visit(id) : limit; };
  with_store([&](const auto& store) {
    store.along(frame_, core, motion, limit, shown_ == nullptr ? visit : PieceNarrower(if_shown));
  });
}

CHOQUE_INSTANTIATE(class Source);

}  // namespace choque::detail
