#include "math/instantiate.hpp"
#include "shapes/pieces.hpp"

namespace choque::detail {

template <int D, class T>
  requires Space<D, T>
Exposure Pieces<D, T>::exposure(std::uint32_t piece, const Point<D>& normal) const {
  if constexpr (D == 3) {
    if (mesh_ != nullptr) return exposure_of(*mesh_, piece, normal_to_local(normal), nullptr);
    if (field_ != nullptr) return exposure_of(*field_, piece, normal_to_local(normal));
  }
  return size() > 1 && compound_->skin.has_faces[piece] ? Exposure::Partly : Exposure::Open;
}

template <int D, class T>
  requires Space<D, T>
bool Pieces<D, T>::is_open_at(std::uint32_t piece, const Point<D>& normal, const Point<D>& point,
                              double slack) const {
  if constexpr (D == 3) {
    const Point<3> local = to_local(point);
    if (mesh_ != nullptr)
      return exposure_of(*mesh_, piece, normal_to_local(normal), &local) == Exposure::Open;
  }
  bool on_face = false;
  bool on_skin = false;
  bool overhung = false;
  skin_near(point_core(point), slack, [&](const Patch<D>& patch) {
    const double tolerance =
        slack + Rounding::weld<T>(max_abs(patch.corners[1] - patch.corners[0]), 0);
    if (!patch.holds(point, tolerance)) return true;
    on_skin = true;
    Interval<double> heights{infinity, -infinity};
    for (const Point<D>& corner : patch.corners) {
      const double height = glm::dot(corner - point, normal);
      heights = {lesser(heights.min, height), greater(heights.max, height)};
    }
    overhung = overhung || heights.max > 2 * tolerance;
    on_face = heights.max - heights.min <= 2 * tolerance && same_normal(patch.normal, normal);
    return !on_face;
  });
  return on_face || (on_skin && !overhung);
}

template <int D, class T>
  requires Space<D, T>
void Pieces<D, T>::skin_near(const Core<D>& core, double margin,
                             Callback<bool, const Patch<D>&> visit) const {
  compound_->skin.tree.overlapping(local_box(core, margin), [&](std::uint32_t index) {
    Patch<D> patch = compound_->skin.patches[index];
    for (Point<D>& corner : patch.corners)
      corner = axes_ * (corner - data_->center) + enclosure_.position;
    if (turned_) patch.normal = unit_or(axes_ * patch.normal);
    return visit(patch);
  });
}

#define CHOQUE_SURFACE(D, T)                                                                      \
  template Exposure Pieces<D, T>::exposure(std::uint32_t, const Point<D>&) const;                 \
  template bool Pieces<D, T>::is_open_at(std::uint32_t, const Point<D>&, const Point<D>&, double) \
      const;                                                                                      \
  template void Pieces<D, T>::skin_near(const Core<D>&, double, Callback<bool, const Patch<D>&>)  \
      const;
CHOQUE_FOR_EACH_SPACE(CHOQUE_SURFACE)

}  // namespace choque::detail
