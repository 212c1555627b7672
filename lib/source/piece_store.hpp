#pragma once

#include <concepts>
#include <cstdint>

#include "shapes/surface/exposure.hpp"
#include "source/frame.hpp"

namespace choque::detail {

/// A store's own number for a piece, which need not be the user's.
using PieceId = std::uint64_t;

/// It returns false to end a search.
using PieceVisitor = Callback<bool, PieceId>;

/// It returns the search's new limit.
using PieceNarrower = Callback<double, PieceId>;

enum class Sides {
  Solid,  ///< A convex solid, which may cover the faces of others.
  Both,   ///< A triangle of a surface.
  Front,  ///< One that is met only from the front.
};

/// Convex pieces, and a way to find them. `Source` says what each member means.
template <class Store, int D, class T>
concept PieceStore =
    requires(const Store& store, const Frame<D, T>& frame, PieceId id, const Core<D>& core,
             const Point<D>& direction, double limit, PieceVisitor visit, PieceNarrower narrow) {
      { store.size() } -> std::same_as<std::uint32_t>;
      { store.piece(frame, id) } -> std::same_as<Core<D>>;
      { store.part(id) } -> std::same_as<std::uint32_t>;
      { store.id_of(store.part(id)) } -> std::same_as<PieceId>;
      { store.sides(id) } -> std::same_as<Sides>;
      { store.exposure(frame, id, direction) } -> std::same_as<Exposure>;
      store.near(frame, core, limit, visit);
      store.along(frame, core, direction, limit, narrow);
    };

/// A store that is also a tree of boxes, whose root is branch 0. The searches for the nearest
/// piece, the farthest piece and near pairs descend it.
template <class Store, int D, class T>
concept TreeStore = PieceStore<Store, D, T> &&
                    requires(const Store& store, std::uint32_t branch, simd::TreeNode<D, T>& room) {
                      { store.extents() } -> std::same_as<const Extents<D, T>&>;
                      { store.open(branch, room) } -> std::same_as<const simd::TreeNode<D, T>&>;
                      { store.is_piece(branch) } -> std::same_as<bool>;
                      { store.kernels() } -> std::same_as<const simd::TreeKernels<D, T>&>;
                    };

/// For a store whose pieces have the user's numbers.
struct UsersNumbers {
  [[nodiscard]] static std::uint32_t part(PieceId id) { return static_cast<std::uint32_t>(id); }
  [[nodiscard]] static PieceId id_of(std::uint32_t part) { return part; }
};

/// A convex shape, which is its own enclosure.
template <int D, class T>
  requires Space<D, T>
struct SolePiece : UsersNumbers {
  [[nodiscard]] static std::uint32_t size() { return 1; }
  [[nodiscard]] static Core<D> piece(const Frame<D, T>& frame, PieceId /*id*/) {
    return frame.enclosure;
  }
  [[nodiscard]] static Sides sides(PieceId /*id*/) { return Sides::Solid; }
  [[nodiscard]] static Exposure exposure(const Frame<D, T>& /*frame*/, PieceId /*id*/,
                                         const Point<D>& /*normal*/) {
    return Exposure::Open;
  }
  static void near(const Frame<D, T>& /*frame*/, const Core<D>& /*core*/, double /*margin*/,
                   PieceVisitor visit) {
    visit(0);
  }
  static void along(const Frame<D, T>& /*frame*/, const Core<D>& /*core*/,
                    const Point<D>& /*motion*/, double /*limit*/, PieceNarrower visit) {
    visit(0);
  }
};

/// The members of a `TreeStore` that a `Tree` gives.
template <int D, class T, std::derived_from<CompositeData<D, T>> Data>
struct StoredInTree {
  const Data* data;

  [[nodiscard]] std::uint32_t size() const { return data->piece_count; }
  [[nodiscard]] const Extents<D, T>& extents() const { return *data; }
  [[nodiscard]] const simd::TreeNode<D, T>& open(std::uint32_t branch,
                                                 simd::TreeNode<D, T>& room) const {
    return data->tree.open(branch, room);
  }
  [[nodiscard]] bool is_piece(std::uint32_t branch) const { return data->tree.is_last(branch); }
  [[nodiscard]] const simd::TreeKernels<D, T>& kernels() const { return data->tree.kernels(); }
};

}  // namespace choque::detail
