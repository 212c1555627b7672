#pragma once

#include "shapes/field/grid_search.hpp"
#include "source/piece_store.hpp"

namespace choque::detail {

/// Copies one number at a time: wider loads would stall on the stores that just wrote them.
inline Core<3> erased_triangle(const TriangleCore<3>& triangle) {
  Core<3> core{{triangle.position.x, triangle.position.y, triangle.position.z},
               0,
               triangle.reach,
               AnyForm<3>(std::in_place_type<SimplexForm<3, 3>>)};
  auto& to = std::get<SimplexForm<3, 3>>(core.form).corners;
  const auto& from = triangle.form.corners;
  to[1] = {from[1].x, from[1].y, from[1].z};
  to[2] = {from[2].x, from[2].y, from[2].z};
  return core;
}

/// Whether the kernels that cull triangles can hold a search of this size.
template <std::floating_point T>
bool fits_lanes(const Frame<3, T>& frame, const Core<3>& core, double margin) {
  return (core.scale() + margin) * frame.stretch_to_local() < limits::max_coordinate<T>;
}

template <std::floating_point T>
simd::BoundingVolume<T> moving_volume(const Frame<3, T>& frame, const Core<3>& core,
                                      const LocalMotion<3, T>& motion) {
  simd::BoundingVolume<T> volume = frame.local_volume(core, 0);
  for (int axis = 0; axis < 3; ++axis) volume.direction[axis] = motion.direction[axis];
  return volume;
}

/// A triangle's id is its slot in the leaves of the tree.
template <std::floating_point T>
struct MeshStore : StoredInTree<3, T, MeshData<T>> {
  [[nodiscard]] Triangle<3, T> corners(PieceId id) const {
    return this->data->triangle(static_cast<std::size_t>(id));
  }
  [[nodiscard]] Core<3> piece(const Frame<3, T>& frame, PieceId id) const {
    return erased_triangle(frame.placed(corners(id)));
  }
  [[nodiscard]] std::uint32_t part(PieceId id) const {
    return this->data->index_of(static_cast<std::size_t>(id));
  }
  [[nodiscard]] PieceId id_of(std::uint32_t part) const { return this->data->slots[part]; }
  [[nodiscard]] Sides sides(PieceId /*id*/) const {
    return this->data->one_sided ? Sides::Front : Sides::Both;
  }

  [[nodiscard]] Exposure exposure(const Frame<3, T>& frame, PieceId id,
                                  const Point<3>& normal) const {
    return exposure_of(*this->data, static_cast<std::uint32_t>(id), frame.scale,
                       frame.turned_back(normal));
  }

  void near(const Frame<3, T>& frame, const Core<3>& core, double margin,
            PieceVisitor visit) const {
    const Tree<3, T>& tree = this->data->tree;
    const Aabb<3, T> box = frame.local_box(core, margin);
    if (!fits_lanes(frame, core, margin)) return tree.overlapping(box, visit);
    tree.kernels().touching_triangles(
        tree.view(), std::bit_cast<std::array<T, 6>>(box).data(), frame.local_volume(core, margin),
        {this->data->links.rings.data(), 3 * sizeof(MeshLinks::Rings)},
        simd::hook<bool, std::uint32_t>(visit));
  }

  void along(const Frame<3, T>& frame, const Core<3>& core, const Point<3>& motion, double limit,
             PieceNarrower visit) const {
    const LocalMotion<3, T> local(frame, motion);
    const simd::BoundingVolume<T> volume = moving_volume(frame, core, local);
    this->data->tree.along(
        frame.local_box(core, 0), local.direction, local.length_of(limit),
        [&](std::uint32_t id, T) { return local.length_of(visit(id)); }, &volume);
  }
};

/// Its size counts the triangles that holes leave out.
template <std::floating_point T>
struct FieldStore : UsersNumbers {
  const HeightGrid<T>* grid;

  [[nodiscard]] std::uint32_t size() const { return grid->piece_count; }
  [[nodiscard]] Triangle<3, T> corners(PieceId id) const { return grid->triangle(part(id)); }
  [[nodiscard]] Core<3> piece(const Frame<3, T>& frame, PieceId id) const {
    return erased_triangle(frame.placed(corners(id)));
  }
  [[nodiscard]] bool is_hole(PieceId id) const { return grid->is_hole(corners(id)); }
  [[nodiscard]] static Sides sides(PieceId /*id*/) { return Sides::Both; }

  [[nodiscard]] Exposure exposure(const Frame<3, T>& frame, PieceId id,
                                  const Point<3>& normal) const {
    return exposure_of(*grid, part(id), frame.scale, frame.turned_back(normal));
  }

  void near(const Frame<3, T>& frame, const Core<3>& core, double margin,
            PieceVisitor visit) const {
    const simd::BoundingVolume<T> everything{{}, {}, 0, std::numeric_limits<T>::infinity(), {}};
    GridSearch<T>::near(
        *grid, frame.local_box(core, margin),
        fits_lanes(frame, core, margin) ? frame.local_volume(core, margin) : everything, visit);
  }

  void along(const Frame<3, T>& frame, const Core<3>& core, const Point<3>& motion, double limit,
             PieceNarrower visit) const {
    const LocalMotion<3, T> local(frame, motion);
    GridSearch<T>::along(*grid, frame.local_box(core, 0), moving_volume(frame, core, local),
                         local.length_of(limit),
                         [&](std::uint32_t id) { return local.length_of(visit(id)); });
  }

  [[nodiscard]] const Extents<3, T>& extents() const { return *grid; }
  [[nodiscard]] const simd::TreeNode<3, T>& open(std::uint32_t branch,
                                                 simd::TreeNode<3, T>& room) const {
    grid->open(branch, room);
    return room;
  }
  [[nodiscard]] static bool is_piece(std::uint32_t branch) {
    return (branch & simd::triangle_flag) != 0;
  }
  [[nodiscard]] static const simd::TreeKernels<3, T>& kernels() {
    return simd::best_kernels<simd::TreeKernels<3, T>>();
  }
};

}  // namespace choque::detail
