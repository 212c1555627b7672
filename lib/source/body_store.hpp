#pragma once

#include <optional>

#include "choque/shapes/shape.hpp"
#include "source/piece_store.hpp"

namespace choque::detail {

/// Separate shapes that answer as one compound, such as the static bodies of a world.
template <int D, class T>
  requires Space<D, T>
class Bodies {
 public:
  virtual ~Bodies() = default;

  /// Visits the bodies that may overlap a box in the world, until `visit` returns false.
  virtual void overlapping(const Aabb<D, double>& box,
                           Callback<bool, std::uint32_t> visit) const = 0;

  [[nodiscard]] virtual ShapeRef<D, T> shape(std::uint32_t body) const = 0;
};

/// The pieces of such bodies. One body is in focus: only its contacts and impacts are reported, and
/// the others serve to hide its seams.
template <int D, class T>
  requires Space<D, T>
struct BodyStore {
  const Bodies<D, T>* bodies;
  std::optional<std::uint32_t> focus;
  double reach;  ///< A half-space stands as a block, within this of the origin.
  Point<D> shift{0};

  static PieceId id_in(std::uint32_t body, PieceId own) { return PieceId{body} << 32U | own; }
  static std::uint32_t body_of(PieceId id) { return static_cast<std::uint32_t>(id >> 32U); }
  static PieceId own_id(PieceId id) { return static_cast<std::uint32_t>(id); }

  /// They are never counted. It only matters that there may be seams.
  [[nodiscard]] static std::uint32_t size() { return ~0U; }
  [[nodiscard]] Core<D> piece(const Frame<D, T>& frame, PieceId id) const;
  [[nodiscard]] std::uint32_t part(PieceId id) const;
  /// For a part of the body in focus.
  [[nodiscard]] PieceId id_of(std::uint32_t part) const;
  [[nodiscard]] Sides sides(PieceId id) const;
  [[nodiscard]] Exposure exposure(const Frame<D, T>& frame, PieceId id,
                                  const Point<D>& normal) const;
  void near(const Frame<D, T>& frame, const Core<D>& core, double margin, PieceVisitor visit) const;
  /// With a body in focus, it searches that one alone.
  void along(const Frame<D, T>& frame, const Core<D>& core, const Point<D>& motion, double limit,
             PieceNarrower visit) const;
};

}  // namespace choque::detail
