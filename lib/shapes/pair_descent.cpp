#include "math/instantiate.hpp"
#include "shapes/pieces.hpp"
#include "shapes/tolerance.hpp"

namespace choque::detail {

/// Takes one branch of each tree, opens the larger, and tests its children against the other's box.
template <int D, class T>
  requires Space<D, T>
class Pieces<D, T>::PairDescent {
 public:
  using Visitor = Callback<double, std::uint32_t, std::uint32_t>;

  PairDescent(const Pieces& a, const Pieces& b, double limit, Visitor visit)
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
  /// One tree, and how the other lies in its coordinates.
  struct Side {
    Side(const Pieces& own, const Pieces& other)
        : pieces(&own),
          other_mesh(other.mesh_),
          in_lanes(own.mesh_ != nullptr && other.mesh_ != nullptr && !own.scaled_ &&
                   !other.scaled_) {
      const Basis<D> turn = glm::transpose(own.axes_) * other.axes_;
      const Point<D> apart = other.enclosure_.position - own.enclosure_.position;
      axes = Mat<D, T>(turn);
      offset = Vec<D, T>(apart * own.axes_ + own.scaled_center() - turn * other.scaled_center());
      // The axes are orthonormal only to the rounding of T, and so is all that the kernel computes.
      pad = static_cast<T>(
          16 * epsilon<T> *
              (magnitude(own.root().box) + magnitude(other.root().box) + sum_abs(apart)) +
          noise_of_pieces(own.enclosure_, other.enclosure_));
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
      const auto corners = std::bit_cast<std::array<T, 9>>(
          std::array{axes * a + offset, axes * b + offset, axes * c + offset});
      return pieces->kernels().triangles_near(pieces->tree_->leaves()[leaf & simd::item_bits],
                                              corners.data(), pad, limit, keys);
    }

    const Pieces* pieces;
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
    nearest_first(
        side.pieces->kernels().children_near(node, side.seen(other.box), limit_, keys.data()), keys,
        limit_, [&](std::uint32_t slot) { descend(index, entry_at(node, slot), other); });
  }

  static T squared(double distance) { return at_least<T>(distance * std::abs(distance)); }

  std::array<Side, 2> sides_;
  T limit_;
  Visitor visit_;
};

template <int D, class T>
  requires Space<D, T>
void Pieces<D, T>::pairs_with(const Pieces& other, double limit,
                              Callback<double, std::uint32_t, std::uint32_t> visit) const {
  assert(has_tree() && other.has_tree());
  PairDescent(*this, other, limit, visit).descend(0, root(), other.root());
}

#define CHOQUE_PAIRS_WITH(D, T)                                 \
  template void Pieces<D, T>::pairs_with(const Pieces&, double, \
                                         Callback<double, std::uint32_t, std::uint32_t>) const;
CHOQUE_FOR_EACH_SPACE(CHOQUE_PAIRS_WITH)

}  // namespace choque::detail
