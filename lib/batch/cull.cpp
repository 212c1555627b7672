#include "batch/marking.hpp"
#include "broad/tree.hpp"
#include "choque/batch/queries.hpp"
#include "choque/broad/bvh.hpp"
#include "math/instantiate.hpp"

namespace choque::detail {
namespace {

template <std::floating_point T>
class Culler {
 public:
  Culler(const Frustum<T>& frustum, Isa isa)
      : frustum_(frustum), kernels_(simd::kernels_of<simd::CullKernels<T>>(isa)) {
    bool usable = true;
    for (std::size_t i = 0; i < planes_.size(); ++i) {
      planes_[i] = rounded_plane<3, T>(plane_of(frustum.planes[i], Point<3>(0)));
      usable = usable && !std::isnan(planes_[i].offset);
    }
    // The kernel keeps a NaN only from its first plane.
    if (!usable) planes_[0].offset = std::numeric_limits<T>::quiet_NaN();
  }

  [[nodiscard]] bool keeps(const BatchRef<3, T>& batch, std::size_t index) const {
    const Element<3, T> element(batch, index);
    return std::ranges::all_of(frustum_.planes, [&](const HalfSpace<3, T>& plane) {
      return ContactQueries<3, T>::overlaps(ref(plane), element.ref());
    });
  }

  std::size_t mark_kept(const BatchRef<3, T>& batch, std::uint8_t* marks,
                        Callback<bool, std::size_t> is_kept) const {
    return mark<3, T>({kernels_.six_planes[*element_kind(batch.kind)], planes_.data()}, batch,
                      marks, is_kept);
  }

 private:
  const Frustum<T>& frustum_;
  const simd::CullKernels<T>& kernels_;
  std::array<simd::UnitPlane<3, T>, 6> planes_;
};

/// The children of a node are one group of a batch. Returns false once `visit` has.
template <std::floating_point T>
bool cull_below(const simd::TreeNode<3, T>* nodes, std::uint32_t index, const Culler<T>& culler,
                Callback<bool, std::uint32_t> visit) {
  static_assert(simd::node_width == simd::group_size);
  const simd::TreeNode<3, T>& node = nodes[index];
  const BatchRef<3, T> children{
      ShapeKind::Aabb,
      simd::node_width,
      {node.min[0], node.min[1], node.min[2], node.max[0], node.max[1], node.max[2]}};
  std::uint8_t kept = 0;
  culler.mark_kept(children, &kept, [&](std::size_t slot) {
    return slot < node.count &&
           ((node.child[slot] & simd::item_flag) == 0 || culler.keeps(children, slot));
  });
  for (unsigned left = kept; left != 0; left &= left - 1) {
    const std::uint32_t child = node.child[std::countr_zero(left)];
    const bool is_item = (child & simd::item_flag) != 0;
    if (!(is_item ? visit(child & simd::item_bits) : cull_below(nodes, child, culler, visit)))
      return false;
  }
  return true;
}

}  // namespace

template <std::floating_point T>
std::size_t BatchCulling<T>::cull(const Frustum<T>& frustum, const BatchRef<3, T>& batch,
                                  HitMask& hits, Isa isa) {
  const Culler<T> culler(frustum, isa);
  return MaskWriter::write(hits, batch.size, [&](std::uint8_t* marks) {
    return culler.mark_kept(batch, marks,
                            [&](std::size_t index) { return culler.keeps(batch, index); });
  });
}

template <std::floating_point T>
void TreeCulling<T>::cull(const Tree<3, T>& tree, const Frustum<T>& frustum,
                          Callback<bool, std::uint32_t> visit) {
  if (tree.size() > 0) cull_below(tree.view().nodes, 0, Culler<T>(frustum, Isa::best()), visit);
}

CHOQUE_INSTANTIATE_3D(struct BatchCulling);
CHOQUE_INSTANTIATE_3D(struct TreeCulling);

}  // namespace choque::detail
