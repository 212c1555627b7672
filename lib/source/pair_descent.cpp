#include "math/instantiate.hpp"
#include "piece/tolerance.hpp"
#include "source/source.hpp"

namespace choque::detail {

/// Takes one branch of each tree, opens the larger, and tests its children against the other's box.
template <int D, class T>
  requires Space<D, T>
class Source<D, T>::PairDescent {
 public:
  PairDescent(const Source& a, const Source& b, double limit, PairNarrower visit)
      : sides_{Side(a, b), Side(b, a)}, limit_(squared(limit)), visit_(visit) {}

  /// `own` is a branch of the tree on `side`, and `other` one of the other tree.
  void descend(std::size_t side, const Entry<D, T>& own, const Entry<D, T>& other) {
    const T own_size = size_of(side, own);
    const T other_size = size_of(1 - side, other);
    if (greater(own_size, other_size) < 0) return visit(side, own.id, other.id);
    if (other_size > own_size) return open(1 - side, other.id, own);
    open(side, own.id, other);
  }

 private:
  static const MeshData<T>* mesh_of([[maybe_unused]] const Source& source) {
    if constexpr (D == 3) {
      if (const auto* mesh = std::get_if<MeshStore<T>>(&source.store_)) return mesh->data;
    }
    return nullptr;
  }

  /// One tree, and how the other lies in its coordinates.
  struct Side {
    Side(const Source& own, const Source& other)
        : pieces(&own),
          kernels(&own.kernels()),
          own_mesh(mesh_of(own)),
          other_mesh(mesh_of(other)),
          in_lanes(own_mesh != nullptr && other_mesh != nullptr && !own.frame_.scaled &&
                   !other.frame_.scaled) {
      const Basis<D> turn = glm::transpose(own.frame_.axes) * other.frame_.axes;
      const Point<D> apart = other.frame_.enclosure.position - own.frame_.enclosure.position;
      axes = Mat<D, T>(turn);
      offset = Vec<D, T>(apart * own.frame_.axes + own.frame_.scaled_center() -
                         turn * other.frame_.scaled_center());
      // The axes are orthonormal only to the rounding of T, and so is all that the kernel computes.
      pad = static_cast<T>(formula_error<T> * (magnitude(own.root().box) +
                                               magnitude(other.root().box) + sum_abs(apart)) +
                           noise_of_pieces(own.frame_.enclosure, other.frame_.enclosure));
    }

    [[nodiscard]] simd::OrientedBox<D, T> seen(const Aabb<D, T>& box) const {
      const Vec<D, T> half = (box.max - box.min) * T(0.5);
      const Vec<D, T> center = axes * (box.min + half) + offset;
      simd::OrientedBox<D, T> out;
      for (int i = 0; i < D; ++i) {
        out.center[i] = center[i];
        out.half[i] = half[i] + pad;
        for (int j = 0; j < D; ++j) out.axes[i][j] = axes[i][j];
      }
      return out;
    }

    [[nodiscard]] unsigned near_triangle(std::uint32_t leaf, std::uint32_t triangle, T limit,
                                         T* keys) const
      requires(D == 3)
    {
      const auto [a, b, c] = other_mesh->triangle(triangle & simd::item_bits);
      // They are stored one by one, as the kernel loads them. A wider copy would stall.
      std::array<T, 9> corners;
      const auto put = [&](std::size_t first, const Vec<3, T>& corner) {
        corners[first] = corner.x;
        corners[first + 1] = corner.y;
        corners[first + 2] = corner.z;
      };
      put(0, axes * a + offset);
      put(3, axes * b + offset);
      put(6, axes * c + offset);
      return kernels->triangles_near(own_mesh->tree.leaves()[leaf & simd::item_bits],
                                     corners.data(), pad, limit, keys);
    }

    const Source* pieces;
    const simd::TreeKernels<D, T>* kernels;
    const MeshData<T>* own_mesh;
    const MeshData<T>* other_mesh;
    bool in_lanes;  ///< Whether the triangles of both are as their leaves hold them.
    Mat<D, T> axes;
    Vec<D, T> offset;
    T pad;
  };

  [[nodiscard]] T size_of(std::size_t side, const Entry<D, T>& branch) const {
    return sides_[side].pieces->is_piece(branch.id) ? -1 : sum_abs(branch.box.max - branch.box.min);
  }

  void visit(std::size_t side, std::uint32_t own, std::uint32_t other) {
    limit_ = squared(visit_((side == 0 ? own : other) & simd::item_bits,
                            (side == 0 ? other : own) & simd::item_bits));
  }

  void open(std::size_t index, std::uint32_t branch, const Entry<D, T>& other) {
    const Side& side = sides_[index];
    std::array<T, simd::node_width> keys;
    if constexpr (D == 3) {
      // Apart, triangles are bounded far better by the line between them than by their boxes.
      if (side.in_lanes && limit_ > 0 && (branch & simd::item_flag) != 0 &&
          (other.id & simd::triangle_flag) != 0) {
        return nearest_first(
            side.near_triangle(branch, other.id, limit_, keys.data()), keys, limit_,
            [&](std::uint32_t lane) {
              visit(index, (branch & simd::item_bits) * std::uint32_t{simd::node_width} + lane,
                    other.id);
            });
      }
    }
    simd::TreeNode<D, T> room;
    const simd::TreeNode<D, T>& node = side.pieces->open(branch, room);
    nearest_first(side.kernels->children_near(node, side.seen(other.box), limit_, keys.data()),
                  keys, limit_,
                  [&](std::uint32_t slot) { descend(index, entry_at(node, slot), other); });
  }

  static T squared(double distance) { return at_least<T>(distance * std::abs(distance)); }

  std::array<Side, 2> sides_;
  T limit_;
  PairNarrower visit_;
};

template <int D, class T>
  requires Space<D, T>
void Source<D, T>::pairs_with(const Source& other, double limit, PairNarrower visit) const {
  assert(is_composite() && other.is_composite());
  const auto if_shown = [&](PieceId own, PieceId id) {
    return limit = shows(own) && other.shows(id) ? visit(own, id) : limit;
  };
  if (has_tree() && other.has_tree())
    return PairDescent(*this, other, limit, if_shown).descend(0, root(), other.root());
  nearest(other.enclosure(), limit, [&](PieceId own) {
    other.nearest((*this)[own], limit, [&](PieceId id) { return limit = visit(own, id); });
    return limit;
  });
}

#define CHOQUE_PAIRS_WITH(D, T) \
  template void Source<D, T>::pairs_with(const Source&, double, PairNarrower) const;
CHOQUE_FOR_EACH_SPACE(CHOQUE_PAIRS_WITH)

}  // namespace choque::detail
