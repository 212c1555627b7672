#pragma once

#include <optional>

#include "query/composite/piece_contacts.hpp"
#include "query/manifold/points.hpp"

/// The contacts of two shapes, each along a normal of their real surfaces.
///
/// No piece's own shortest push is longer than the shortest push that parts the whole shapes. So a
/// contact keeps its own if that is exposed. Any other takes its least open face or a neighbour's
/// normal, and its depth is capped by the deepest own push, or by the way out where that is hidden.
namespace choque::detail {

/// Where a contact's normal comes from.
enum class NormalSource { OwnPush, OwnFace, Neighbour, WayOut };

/// Shapes that have only just met need no way out. The search for one sweeps, so a sweep that
/// asked for it would nest without bound.
enum class Sinking { None, Any };

template <int D>
struct SurfaceContact {
  const PieceContact<D>& piece;
  PiecePair<D> pair;
  Push<D> push;  ///< For `OwnFace` and `Neighbour`, the depth is an upper bound.
  NormalSource source;
};

template <int D, class T>
  requires Space<D, T>
class SurfaceContacts {
 public:
  SurfaceContacts(const TwoShapes<D, T>& shapes, double margin, Sinking sinking = Sinking::Any);

  [[nodiscard]] bool empty() const { return pieces_.empty(); }

  /// The deepest push along each of the main normals.
  [[nodiscard]] std::span<const SurfacePlane<D>> planes() const { return planes_.span(); }

  void for_each(const std::invocable<SurfaceContact<D>> auto& visit) const {
    pieces_.for_each([&](const PieceContact<D>& piece) { visit(settled(piece)); });
  }

  /// Gives the depth where the two pieces really meet, and the points there.
  double measure(const SurfaceContact<D>& contact, ManifoldPoints<D>& out) const;

  /// The points of `contact` at which its two features lie over each other, if there are any.
  void clip(const SurfaceContact<D>& contact, ManifoldPoints<D>& out) const;

  /// The deepest contact; there must be one. Its points go to `out`, unless that is null.
  SurfacePlane<D> deepest(ManifoldPoints<D>* out) const;

  [[nodiscard]] double greatest_depth() const {
    return way_out_ ? deepest(nullptr).push.depth : cap_;
  }

 private:
  [[nodiscard]] SurfaceContact<D> settled(const PieceContact<D>& piece) const;

  /// Whether the push of a deeper contact shows that `open` is not what holds these pieces
  /// together.
  [[nodiscard]] bool voids(const Push<D>& deeper, const PiecePair<D>& pair,
                           const Push<D>& open) const;

  /// Whether only the way out of the whole shape can tell how deep these pieces are.
  [[nodiscard]] bool is_unexplained(const PieceContact<D>& piece) const;

  /// A slanted shape may have its deepest point under a piece that it does not touch. The deepest
  /// piece that it does touch then reports the depth of the whole shape.
  [[nodiscard]] bool stands_for_way_out(const SurfaceContact<D>& contact) const {
    return way_out_ && same_normal(way_out_->normal, contact.push.normal) &&
           contact.pair.part_a == deepest_alone_.part_a &&
           contact.pair.part_b == deepest_alone_.part_b;
  }

  [[nodiscard]] bool is_buried_without_depth() const;
  [[nodiscard]] Push<D> open_push(const PieceContact<D>& piece) const;
  void add_open_faces();
  void drop_void_planes();

  const TwoShapes<D, T>& shapes_;
  double margin_;
  double cap_ = -infinity;
  bool any_hidden_ = false;
  SurfacePlane<D> deepest_alone_;
  SurfacePlanes<D> planes_;
  std::optional<Push<D>> way_out_;
  bool buried_ = false;  ///< Then every contact takes the way out.
  PieceContacts<D, T> pieces_;
};

}  // namespace choque::detail
