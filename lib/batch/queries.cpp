#include "choque/batch/queries.hpp"

#include "batch/marking.hpp"
#include "math/instantiate.hpp"
#include "piece/tolerance.hpp"
#include "query/composite/fill.hpp"
#include "source/source.hpp"

namespace choque::detail {
namespace {

/// For a convex shape the planes are those of its bounds and of its faces. A shape of many pieces
/// has those of the box around it. Making a plane takes as long as a quick single query, so there
/// are no more of them than elements, and then the faces are chosen evenly.
template <int D, class T>
void enclose(ShapeRef<D, T> shape, std::size_t elements, simd::Enclosure<D, T>& out) {
  const Core<D> core = Source<D, T>(shape, Point<D>(0)).enclosure();
  const double slack = Rounding::of<T>(Point<D>(0)).slack(core, core);
  for (int axis = 0; axis < D; ++axis) out.ball[axis] = static_cast<T>(core.position[axis]);
  const Point<D> fill = depths_of(shape) * double{limits::max_coordinate<T>};
  out.ball[D] = static_cast<T>(core.reach + core.radius + slack + sum_abs(fill));
  out.plane_count = 0;
  const auto add = [&](const Point<D>& normal) {
    out.planes[out.plane_count++] =
        rounded_plane<D, T>({normal, core.support_height(normal) + core.radius + slack +
                                         greater(glm::dot(normal, fill), 0.0)});
  };
  for (int axis = 0; axis < D; ++axis) {
    add(unit_axis<D>(axis));
    add(unit_axis<D>(axis, -1));
  }
  const std::size_t room = std::min(out.max_planes - out.plane_count, elements + 1);
  const auto stride = static_cast<std::uint32_t>((core.face_count() + room - 1) / room);
  for (std::uint32_t face = 0; face < core.face_count(); face += stride)
    add(core.face_normal(face));

  const double inner_radius = is_one_piece(shape) ? core.inner_radius() - slack : 0;
  const bool planes_are_exact = inner_radius > 0 && stride == 1 && !core.is_curved();
  out.inner_radius = static_cast<T>(inner_radius);
  // The planes were moved out by one slack, and a face may be flat only to within two more.
  out.inner_depth = static_cast<T>(planes_are_exact ? slack + of_both(slack) : infinity);
}

template <int D, class T>
auto overlaps_element(ShapeRef<D, T> query, const BatchRef<D, T>& batch) {
  return [query, &batch](std::size_t index) {
    return ContactQueries<D, T>::overlaps(query, Element<D, T>(batch, index).ref());
  };
}

/// For a query of a kind that no batch holds.
template <int D, class T>
CHOQUE_NOINLINE std::size_t mark_by_planes(const simd::OverlapKernels<D, T>& kernels,
                                           ShapeRef<D, T> query, const BatchRef<D, T>& batch,
                                           std::uint8_t* marks) {
  const simd::Element kind = *element_kind(batch.kind);
  if (query.kind == ShapeKind::HalfSpace) {
    const auto plane = rounded_plane<D, T>(plane_of(as<HalfSpace>(query), Point<D>(0)));
    return mark<D, T>({kernels.plane[kind], &plane}, batch, marks, overlaps_element(query, batch));
  }
  simd::Enclosure<D, T> enclosure;
  enclose(query, batch.size, enclosure);
  return mark<D, T>({kernels.enclosure[kind], &enclosure}, batch, marks,
                    overlaps_element(query, batch));
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
std::size_t Verdicts<D, T>::of_one(ShapeRef<D, T> query, const BatchRef<D, T>& batch,
                                   std::uint8_t* marks, Isa isa) {
  const auto& kernels = simd::kernels_of<simd::OverlapKernels<D, T>>(isa);
  const std::optional<simd::Element> kind = element_kind(query.kind);
  if (!kind) return mark_by_planes(kernels, query, batch, marks);
  return mark<D, T>({kernels.one_to_many[*kind][*element_kind(batch.kind)], query.shape}, batch,
                    marks, overlaps_element(query, batch));
}

template <int D, class T>
  requires Space<D, T>
std::size_t Verdicts<D, T>::of_each(const BatchRef<D, T>& a, const BatchRef<D, T>& b,
                                    std::uint8_t* marks, Isa isa) {
  const bool swapped = *element_kind(a.kind) > *element_kind(b.kind);
  const BatchRef<D, T>& first = swapped ? b : a;
  const BatchRef<D, T>& second = swapped ? a : b;
  const auto& kernels = simd::kernels_of<simd::EachKernels<D, T>>(isa).each_to_each;
  return mark<D, T>(
      {kernels[*element_kind(first.kind)][*element_kind(second.kind)], nullptr, &first}, second,
      marks,
      [&](std::size_t index) { return overlaps_element(Element<D, T>(a, index).ref(), b)(index); });
}

template <int D, class T>
  requires Space<D, T>
CHOQUE_FLATTEN std::size_t BatchQueries<D, T>::overlaps(ShapeRef<D, T> query, const Ref& batch,
                                                        HitMask& hits, Isa isa) {
  return MaskWriter::write(hits, batch.size, [&](std::uint8_t* marks) {
    return Verdicts<D, T>::of_one(query, batch, marks, isa);
  });
}

template <int D, class T>
  requires Space<D, T>
Result<std::size_t> BatchQueries<D, T>::overlaps_each(const Ref& a, const Ref& b, HitMask& hits,
                                                      Isa isa) {
  if (a.size != b.size) return size_mismatch("the first batch", a.size, "the second", b.size);
  return MaskWriter::write(
      hits, a.size, [&](std::uint8_t* marks) { return Verdicts<D, T>::of_each(a, b, marks, isa); });
}

/// A sphere touches what the capsule from its start to its end does.
template <int D, class T>
  requires Space<D, T>
Result<std::size_t> BatchQueries<D, T>::overlaps_swept(ShapeRef<D, T> target, const Ref& spheres,
                                                       const VecView<D, T>& motions, HitMask& hits,
                                                       Isa isa) {
  for (const std::span<const T> column : motions) {
    if (column.size() != spheres.size)
      return size_mismatch("the batch", spheres.size, "a column of motions", column.size());
  }
  Ref paths{ShapeKind::Capsule, spheres.size, {}};
  std::copy_n(spheres.columns.begin(), D, paths.columns.begin());
  paths.attach(D, motions);
  paths.columns[2 * D] = spheres.columns[D];
  const auto is_hit = [&](std::size_t index) {
    const auto [start, motion, radius] = element_at<Capsule<D, T>>(paths, index);
    return ContactQueries<D, T>::overlaps(target,
                                          ref(Capsule<D, T>{start, start + motion, radius}));
  };
  const auto& kernels = simd::kernels_of<simd::PathKernels<D, T>>(isa);
  return MaskWriter::write(hits, paths.size, [&](std::uint8_t* marks) {
    return mark<D, T>(
        {target.kind == ShapeKind::Sphere ? kernels.sphere : kernels.aabb, target.shape}, paths,
        marks, is_hit);
  });
}

template <int D, class T>
  requires Space<D, T>
std::size_t BatchQueries<D, T>::contains(const Ref& batch, const Vec<D, T>& point, HitMask& hits,
                                         Isa isa) {
  if (batch.kind == ShapeKind::Aabb)
    return overlaps(ref(Aabb<D, T>{point, point}), batch, hits, isa);
  const Sphere<D, T> spot{point, 0};
  if (batch.kind != ShapeKind::Box) return overlaps(ref(spot), batch, hits, isa);
  const auto& kernels = simd::kernels_of<simd::OverlapKernels<D, T>>(isa);
  return MaskWriter::write(hits, batch.size, [&](std::uint8_t* marks) {
    return mark<D, T>({kernels.point_to_boxes, &point}, batch, marks,
                      overlaps_element(ref(spot), batch));
  });
}

CHOQUE_INSTANTIATE(struct Verdicts);
CHOQUE_INSTANTIATE(struct BatchQueries);

}  // namespace choque::detail
