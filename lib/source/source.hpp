#pragma once

#include <variant>

#include "source/body_store.hpp"
#include "source/compound_store.hpp"
#include "source/surface_stores.hpp"

namespace choque::detail {

template <int D, class T, class... OnlyIn3D>
using Stores = std::variant<SolePiece<D, T>, CompoundStore<D, T>, BodyStore<D, T>, OnlyIn3D...>;

template <int D, class T>
using AnyStore =
    std::conditional_t<D == 3, Stores<D, T, MeshStore<T>, FieldStore<T>>, Stores<D, T>>;

/// Any shape as a set of convex pieces, relative to a query's origin: a `PieceStore` in a `Frame`.
/// The queries on shapes of many pieces are written once, over this.
///
/// The searches may visit more pieces than they need to, but never miss one.
template <int D, class T>
  requires Space<D, T>
class Source {
  auto with_store(const auto& use) const -> decltype(use(SolePiece<D, T>())) {
    return std::visit(
        [&](const PieceStore<D, T> auto& store) -> decltype(auto) { return use(store); }, store_);
  }

 public:
  using PairNarrower = Callback<double, PieceId, PieceId>;

  /// A half-space becomes one block, which stands for it within `reach` of the origin.
  Source(ShapeRef<D, T> shape, const Point<D>& origin, double reach = 0);

  /// `bounds` are in the world. They hold the body in focus, and those that the query starts on.
  Source(const BodyStore<D, T>& bodies, const Point<D>& origin, const Aabb<D, double>& bounds)
      : frame_{origin, box_core(bounds, origin).erased()}, store_(bodies) {}

  [[nodiscard]] const Point<D>& origin() const { return frame_.origin; }

  /// One core that holds every piece. Unless the source is composite, it is the only piece.
  [[nodiscard]] const Core<D>& enclosure() const { return frame_.enclosure; }
  [[nodiscard]] bool is_composite() const {
    return !std::holds_alternative<SolePiece<D, T>>(store_);
  }

  [[nodiscard]] std::uint32_t size() const {
    return with_store([](const auto& store) { return store.size(); });
  }
  [[nodiscard]] Core<D> operator[](PieceId id) const;

  /// Whether it is a mesh or a height field. Then `triangle` gives a piece with its form known.
  [[nodiscard]] bool is_surface() const {
    return with_store([](const auto& store) { return requires { store.corners(0); }; });
  }
  [[nodiscard]] TriangleCore<3> triangle(PieceId id) const
    requires(D == 3)
  {
    const auto* mesh = std::get_if<MeshStore<T>>(&store_);
    return frame_.placed(mesh != nullptr ? mesh->corners(id)
                                         : std::get<FieldStore<T>>(store_).corners(id));
  }

  /// The number by which the user knows a piece, and the inverse.
  [[nodiscard]] std::uint32_t part(PieceId id) const {
    return with_store([&](const auto& store) { return store.part(id); });
  }
  [[nodiscard]] PieceId id_of(std::uint32_t part) const {
    return with_store([&](const auto& store) { return store.id_of(part); });
  }

  [[nodiscard]] Sides sides(PieceId id) const {
    return with_store([&](const auto& store) { return store.sides(id); });
  }
  [[nodiscard]] bool is_one_sided(PieceId id) const { return sides(id) == Sides::Front; }

  /// What the build found out about a unit normal of a piece.
  [[nodiscard]] Exposure exposure(PieceId id, const Point<D>& normal) const {
    const Exposure built =
        with_store([&](const auto& store) { return store.exposure(frame_, id, normal); });
    // The neighbour that hides it may not be shown.
    return built == Exposure::Hidden && shown_ != nullptr ? Exposure::Unknown : built;
  }

  /// Has `near`, `along`, `nearest` and `pairs_with` pass over the other pieces. `shown` must
  /// outlive this.
  void show_only(const PieceVisitor& shown) { shown_ = &shown; }

  /// False for the pieces of bodies that are only there to hide the seams of another.
  [[nodiscard]] bool is_in_focus(PieceId id) const {
    const auto* bodies = std::get_if<BodyStore<D, T>>(&store_);
    return bodies == nullptr || !bodies->focus || bodies->focus == bodies->body_of(id);
  }
  /// On one body, or on all.
  void set_focus(std::optional<std::uint32_t> body) {
    if (auto* bodies = std::get_if<BodyStore<D, T>>(&store_)) bodies->focus = body;
  }

  void move(const Point<D>& offset) {
    frame_.enclosure.position += offset;
    if (auto* bodies = std::get_if<BodyStore<D, T>>(&store_)) bodies->shift += offset;
  }

  /// Visits every piece of a shape, in the user's order.
  void for_each(PieceVisitor visit) const;

  /// Visits the pieces within `margin` of `core`.
  void near(const Core<D>& core, double margin, PieceVisitor visit) const;

  /// Visits the pieces that `core` meets before it has moved by `limit * motion`, roughly in order.
  void along(const Core<D>& core, const Point<D>& motion, double limit, PieceNarrower visit) const;

  /// Visits the pieces within `limit` of `core`, roughly in order. A negative limit ends it.
  void nearest(const Core<D>& core, double limit, PieceNarrower visit) const;

  /// The same for pairs of its own pieces and those of `other`. Both are composite.
  void pairs_with(const Source& other, double limit, PairNarrower visit) const;

  /// The piece of a shape that reaches farthest along a unit direction.
  [[nodiscard]] PieceId extreme(const Point<D>& direction) const;

 private:
  class PairDescent;

  [[nodiscard]] bool shows(PieceId id) const { return shown_ == nullptr || (*shown_)(id); }

  /// These are for a `TreeStore`. Its boxes are along its own axes, at their size in the world.
  template <class R>
  R with_tree(const auto& use) const {
    return with_store([&]<class Store>(const Store& store) -> R {
      if constexpr (TreeStore<Store, D, T>) return use(store);
      unreachable();
    });
  }
  [[nodiscard]] bool has_tree() const {
    return with_store([]<class Store>(const Store&) { return TreeStore<Store, D, T>; });
  }
  [[nodiscard]] Entry<D, T> root() const {
    return {frame_.at_scale(
                with_tree<Aabb<D, T>>([](const auto& store) { return store.extents().box; })),
            0};
  }
  [[nodiscard]] const simd::TreeNode<D, T>& open(std::uint32_t branch,
                                                 simd::TreeNode<D, T>& room) const;
  [[nodiscard]] bool is_piece(std::uint32_t branch) const {
    return with_tree<bool>([&](const auto& store) { return store.is_piece(branch); });
  }
  [[nodiscard]] const simd::TreeKernels<D, T>& kernels() const {
    return with_tree<const simd::TreeKernels<D, T>&>(
        [](const auto& store) -> const auto& { return store.kernels(); });
  }

  Frame<D, T> frame_;
  AnyStore<D, T> store_;
  const PieceVisitor* shown_ = nullptr;
};

}  // namespace choque::detail
