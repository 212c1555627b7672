#pragma once

#include <array>
#include <cstdint>
#include <tuple>
#include <vector>

#include "piece/push.hpp"
#include "query/composite/piece_pairs.hpp"
#include "query/sweep/impact.hpp"

/// Contacts between single pieces, and what the shapes' surfaces say of each.
namespace choque::detail {

template <int D, class T>
  requires Space<D, T>
struct Surfaces {
  /// Whether a push that just parts two pieces is along a normal of both whole shapes.
  static bool expose(const TwoShapes<D, T>& shapes, const PiecePair<D>& pair,
                     const PairContact<D>& contact);

  /// The shortest push along a face of either piece that is open within `gap` of the other. Its
  /// depth is infinite if there is none. Given a `sweep`, only the faces that it leads into count.
  static Push<D> least_open_face(const TwoShapes<D, T>& shapes, const PiecePair<D>& pair,
                                 double gap, const Sweep<D>* sweep = nullptr);
};

template <int D>
struct PieceContact {
  PairContact<D> alone;  ///< As if the two pieces were all that there is.
  Push<D> open;          ///< The same push if it is exposed, or else the least open face's.
  PieceId part_a;
  PieceId part_b;
  bool exposed;

  /// Whether their polytopes are apart. If it is hidden too, a neighbour is nearer than this piece.
  bool cores_apart;
};

/// Every contact within a margin. The first few are kept. Any others go to a list that the caller
/// lends; without one they are found again for each pass, so that nothing is allocated.
template <int D, class T>
  requires Space<D, T>
class PieceContacts {
 public:
  using Visitor = Callback<bool, const PieceContact<D>&>;

  /// Makes the first pass.
  PieceContacts(const TwoShapes<D, T>& shapes, double margin, Visitor visit,
                std::vector<PieceContact<D>>* overflow = nullptr)
      : shapes_(shapes), margin_(margin), overflow_(overflow) {
    if (overflow != nullptr) overflow->clear();
    search(true, [&](const PieceContact<D>& contact) {
      if (count_ < kept_.size()) {
        kept_[count_].contact = contact;
      } else if (overflow != nullptr) {
        overflow->push_back(contact);
      }
      ++count_;
      visit(contact);
    });
  }

  [[nodiscard]] bool empty() const { return count_ == 0; }

  void for_each(const std::invocable<PieceContact<D>> auto& visit) const {
    for (std::size_t i = 0; i < lesser(count_, kept_.size()); ++i) visit(kept_[i].contact);
    if (count_ <= kept_.size()) return;
    if (overflow_ == nullptr) return search(false, visit);
    for (const PieceContact<D>& contact : *overflow_) visit(contact);
  }

 private:
  /// Left uninitialised until it is used.
  union Room {
    Room() {}
    PieceContact<D> contact;
  };

  void search(bool from_first, Visitor visit) const;

  const TwoShapes<D, T>& shapes_;
  double margin_;
  const std::vector<PieceContact<D>>* overflow_;
  std::size_t count_ = 0;
  std::array<Room, 96> kept_;
};

/// A push, and the pieces that it parts.
template <int D>
struct SurfacePlane {
  Push<D> push;
  PieceId part_a;
  PieceId part_b;

  [[nodiscard]] bool comes_before(const SurfacePlane& other) const {
    return std::tuple(-push.depth, part_a, part_b) <
           std::tuple(-other.push.depth, other.part_a, other.part_b);
  }
};

/// The deepest push along each of a few normals, deepest first.
template <int D>
class SurfacePlanes {
 public:
  static constexpr std::size_t capacity = 8;

  void add(const SurfacePlane<D>& plane) {
    std::size_t place = 0;
    while (place < count_ && !same_normal(planes_[place].push.normal, plane.push.normal)) ++place;
    if (place == count_ && count_ < planes_.size()) {
      ++count_;
    } else {
      place = lesser(place, count_ - 1);
      if (!plane.comes_before(planes_[place])) return;
    }
    for (; place > 0 && plane.comes_before(planes_[place - 1]); --place)
      planes_[place] = planes_[place - 1];
    planes_[place] = plane;
  }

  [[nodiscard]] std::span<const SurfacePlane<D>> span() const { return {planes_.data(), count_}; }
  [[nodiscard]] bool empty() const { return count_ == 0; }
  void clear() { count_ = 0; }

 private:
  std::array<SurfacePlane<D>, capacity> planes_;
  std::size_t count_ = 0;
};

}  // namespace choque::detail
