#pragma once

#include <optional>

#include "query/clip/patch.hpp"
#include "query/composite/piece_contacts.hpp"

/// The contacts of two shapes, with their internal edges hidden. Contacts, manifolds, sweeps and
/// worlds all read this one set.
///
/// 1. Gather the contact of each pair of pieces, as if the two were alone.
/// 2. A contact whose normal is exposed keeps it. Any other takes its piece's shallowest open face.
/// 3. Go through their planes, deepest first. A plane voids the contacts that lie wholly behind it,
///    and those take its normal.
///
/// No contact is deeper than the deepest single piece. If that piece's normal is internal, the
/// limit is the distance that frees the whole shape: its way out. Gaps have no say in an overlap,
/// so a margin only adds contacts.
namespace choque::detail {

/// Where a contact's normal comes from.
enum class NormalSource { OwnPush, OwnFace, Neighbour, WayOut };

/// Shapes that have only just met need no way out. The search for one sweeps, so a sweep that
/// asked for it would nest without bound. Their gaps and overlaps count alike.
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
class ContactSet {
 public:
  ContactSet(const TwoShapes<D, T>& shapes, double margin, Sinking sinking = Sinking::Any,
             std::vector<PieceContact<D>>* overflow = nullptr)
      : ContactSet(shapes, margin, margin, sinking, overflow) {}

  /// Only the contacts that could be the deepest. A wide margin then costs no more than a distance.
  static ContactSet around_deepest(const TwoShapes<D, T>& shapes, double margin);

  [[nodiscard]] const TwoShapes<D, T>& shapes() const { return shapes_; }
  [[nodiscard]] double margin() const { return margin_; }
  [[nodiscard]] bool empty() const { return pieces_.empty(); }

  /// The deepest push along each of the main normals.
  [[nodiscard]] std::span<const SurfacePlane<D>> planes() const { return planes_.span(); }

  /// Visits those in focus.
  void for_each(const std::invocable<SurfaceContact<D>> auto& visit) const {
    pieces_.for_each([&](const PieceContact<D>& piece) {
      if (shapes_.is_in_focus(piece.part_a, piece.part_b)) visit(settled(piece));
    });
  }

  /// The greatest depth of any two pieces in focus, taken alone.
  [[nodiscard]] double depth_alone() const {
    double most = -infinity;
    pieces_.for_each([&](const PieceContact<D>& piece) {
      if (shapes_.is_in_focus(piece.part_a, piece.part_b))
        most = greater(most, piece.alone.push.depth);
    });
    return most;
  }

  /// Gives the depth where the two pieces really meet, and the points there.
  double measure(const SurfaceContact<D>& contact, ManifoldPoints<D>& out) const;
  /// The same with all of them, in an empty patch.
  double measure(const SurfaceContact<D>& contact, Patch<D>& out) const;

  /// The points of `contact` at which its two features lie over each other, if there are any.
  void clip(const SurfaceContact<D>& contact, Patch<D>& out) const;

  /// The deepest contact in focus; there must be one. Its points go to `out`, unless that is null.
  SurfacePlane<D> deepest(ManifoldPoints<D>* out) const;

  [[nodiscard]] double greatest_depth() const {
    return way_out_ ? deepest(nullptr).push.depth : cap_;
  }

  [[nodiscard]] bool is_deepest_alone(const SurfaceContact<D>& contact) const {
    return contact.pair.part_a == deepest_alone_.part_a &&
           contact.pair.part_b == deepest_alone_.part_b;
  }

 private:
  /// Pieces are gathered within `reach`, and points within `margin`.
  ContactSet(const TwoShapes<D, T>& shapes, double reach, double margin, Sinking sinking,
             std::vector<PieceContact<D>>* overflow);

  /// Whether these pieces are apart while others overlap.
  [[nodiscard]] bool is_outlying(const PieceContact<D>& piece) const {
    return piece.alone.push.depth < floor_;
  }

  /// The planes of all but the outlying contacts.
  [[nodiscard]] std::span<const SurfacePlane<D>> leading_planes() const;

  [[nodiscard]] SurfaceContact<D> settled(const PieceContact<D>& piece) const;

  /// Whether the push of a deeper contact shows that `open` is not what
  /// holds these pieces together.
  [[nodiscard]] bool voids(const Push<D>& deeper, const PiecePair<D>& pair,
                           const Push<D>& open) const;

  /// Whether only the way out of the whole shape can tell how deep these pieces are.
  [[nodiscard]] bool needs_global_depth(const PieceContact<D>& piece) const;

  /// A slanted shape may have its deepest point under a piece that it does not touch. The deepest
  /// piece that it does touch then reports the depth of the whole shape.
  [[nodiscard]] bool reports_global_depth(const SurfaceContact<D>& contact) const {
    return way_out_ && same_normal(way_out_->normal, contact.push.normal) &&
           is_deepest_alone(contact);
  }

  [[nodiscard]] bool is_buried_without_depth() const;
  [[nodiscard]] Push<D> open_push(const PieceContact<D>& piece) const;
  void add_open_faces();
  void drop_void_planes();

  const TwoShapes<D, T>& shapes_;
  double margin_;
  double cap_ = -infinity;
  double floor_ = -infinity;  ///< A contact that is shallower is outlying.
  bool any_hidden_ = false;
  SurfacePlane<D> deepest_alone_;
  SurfacePlanes<D> planes_;
  std::optional<Push<D>> way_out_;
  bool buried_ = false;  ///< Then all but the outlying contacts take the way out.
  PieceContacts<D, T> pieces_;
};

}  // namespace choque::detail
