#include "choque/batch/queries.hpp"

#include <bit>
#include <string>

#include "choque/query/contact.hpp"
#include "math/geometry.hpp"
#include "math/inlining.hpp"
#include "math/instantiate.hpp"
#include "simd/dispatch.hpp"

namespace choque::detail {

struct MaskWriter {
  /// `fill` writes the words for `size` bits and returns how many it set.
  static std::size_t write(HitMask& hits, std::size_t size,
                           const std::invocable<std::uint64_t*> auto& fill) {
    if (const std::size_t words = (size + 63) / 64; words != hits.words_.size())
      resize(hits, words);
    hits.size_ = size;
    return hits.count_ = fill(hits.words_.data());
  }

  CHOQUE_NOINLINE static void resize(HitMask& hits, std::size_t words) {
    hits.words_.resize(words);
  }
};

namespace {

/// For pairs that have no kernel.
CHOQUE_NOINLINE std::size_t mark_one_by_one(HitMask& hits, std::size_t size,
                                            const std::predicate<std::size_t> auto& is_hit) {
  return MaskWriter::write(hits, size, [&](std::uint64_t* words) {
    std::fill_n(words, (size + 63) / 64, 0);
    std::size_t count = 0;
    for (std::size_t i = 0; i < size; ++i) {
      if (!is_hit(i)) continue;
      words[i / 64] |= std::uint64_t{1} << (i % 64);
      ++count;
    }
    return count;
  });
}

/// A plain shape's numbers lie in memory in the order of its columns.
template <int D, class T>
std::size_t mark_with(typename simd::BatchKernels<D, T>::OneToMany kernel, const void* one,
                      const BatchRef<D, T>& batch, HitMask& hits) {
  return MaskWriter::write(hits, batch.size, [&](std::uint64_t* words) {
    return kernel(static_cast<const T*>(one), batch.columns.data(), batch.size, words);
  });
}

template <BatchShape S>
S gather(const Like<BatchRef, S>& batch, std::size_t index) {
  std::array<ScalarOf<S>, Batch<S>::column_count> values;
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = batch.columns[i][index];
  return std::bit_cast<S>(values);
}

template <int D, class T>
auto with_element(const BatchRef<D, T>& batch, std::size_t index,
                  const std::invocable<Box<D, T>> auto& use) {
  if (batch.kind == ShapeKind::Sphere) return use(gather<Sphere<D, T>>(batch, index));
  if (batch.kind == ShapeKind::Aabb) return use(gather<Aabb<D, T>>(batch, index));
  return use(gather<Box<D, T>>(batch, index));
}

template <int D, class T>
Shape<D, T> element(const BatchRef<D, T>& batch, std::size_t index) {
  return with_element(batch, index, [](const auto& shape) { return Shape<D, T>(shape); });
}

template <int D, class T>
auto one_to_many(const simd::BatchKernels<D, T>& kernels, ShapeKind one, ShapeKind many)
    -> decltype(kernels.box_boxes) {
  if (one == ShapeKind::Box) return many == ShapeKind::Box ? kernels.box_boxes : nullptr;
  if (many == ShapeKind::Box) return one == ShapeKind::Sphere ? kernels.sphere_boxes : nullptr;
  if (one == ShapeKind::Sphere) return many == one ? kernels.sphere_spheres : kernels.sphere_aabbs;
  if (one == ShapeKind::Aabb) return many == one ? kernels.aabb_aabbs : kernels.aabb_spheres;
  return nullptr;
}

template <int D, class T>
auto each_to_each(const simd::BatchKernels<D, T>& kernels, ShapeKind a, ShapeKind b)
    -> decltype(kernels.boxes_boxes) {
  if (a == ShapeKind::Box || b == ShapeKind::Box) return a == b ? kernels.boxes_boxes : nullptr;
  if (a != b) return kernels.spheres_aabbs;
  return a == ShapeKind::Sphere ? kernels.spheres_spheres : kernels.aabbs_aabbs;
}

Error size_mismatch(std::string_view first, std::size_t first_size, std::string_view second,
                    std::size_t second_size) {
  return {ErrorCode::SizeMismatch, "the sizes differ: " + std::string(first) + " has " +
                                       std::to_string(first_size) + " elements and " +
                                       std::string(second) + " has " + std::to_string(second_size)};
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
CHOQUE_FLATTEN std::size_t BatchQueries<D, T>::overlaps(ShapeRef<D, T> query, const Ref& batch,
                                                        HitMask& hits, Isa isa) {
  if (const auto kernel =
          one_to_many(simd::kernels_of<simd::BatchKernels<D, T>>(isa), query.kind, batch.kind)) {
    return mark_with(kernel, query.shape, batch, hits);
  }
  return mark_one_by_one(hits, batch.size, [query, &batch](std::size_t i) {
    return ContactQueries<D, T>::overlaps(query, ref(element(batch, i)));
  });
}

template <int D, class T>
  requires Space<D, T>
Result<std::size_t> BatchQueries<D, T>::overlaps_each(const Ref& a, const Ref& b, HitMask& hits,
                                                      Isa isa) {
  if (a.size != b.size) return size_mismatch("the first batch", a.size, "the second", b.size);
  const auto kernel = each_to_each(simd::kernels_of<simd::BatchKernels<D, T>>(isa), a.kind, b.kind);
  if (kernel == nullptr) {
    return mark_one_by_one(hits, a.size, [&](std::size_t i) {
      return choque::overlaps(element(a, i), element(b, i));
    });
  }
  const bool spheres_second = a.kind == ShapeKind::Aabb && b.kind == ShapeKind::Sphere;
  return MaskWriter::write(hits, a.size, [&](std::uint64_t* words) {
    return kernel((spheres_second ? b : a).columns.data(), (spheres_second ? a : b).columns.data(),
                  a.size, words);
  });
}

template <int D, class T>
  requires Space<D, T>
Result<std::size_t> BatchQueries<D, T>::overlaps_swept(ShapeRef<D, T> target, const Ref& spheres,
                                                       const VecView<D, T>& motions, HitMask& hits,
                                                       Isa isa) {
  for (const std::span<const T> column : motions) {
    if (column.size() != spheres.size)
      return size_mismatch("the batch", spheres.size, "a column of motions", column.size());
  }
  Ref paths = spheres;
  paths.attach(D + 1, motions);
  const simd::BatchKernels<D, T>& kernels = simd::kernels_of<simd::BatchKernels<D, T>>(isa);
  return mark_with(target.kind == ShapeKind::Sphere ? kernels.sphere_paths : kernels.aabb_paths,
                   target.shape, paths, hits);
}

template <int D, class T>
  requires Space<D, T>
std::size_t BatchQueries<D, T>::contains(const Ref& batch, const Vec<D, T>& point, HitMask& hits,
                                         Isa isa) {
  if (batch.kind == ShapeKind::Sphere)
    return overlaps(ref(Sphere<D, T>{point, 0}), batch, hits, isa);
  if (batch.kind == ShapeKind::Aabb)
    return overlaps(ref(Aabb<D, T>{point, point}), batch, hits, isa);
  return mark_with(simd::kernels_of<simd::BatchKernels<D, T>>(isa).point_boxes, &point, batch,
                   hits);
}

/// The kernel only rules elements out. The few that remain get the single query, which decides.
template <int D, class T>
  requires Space<D, T>
void BatchQueries<D, T>::raycast(const Ref& batch, const Ray<D, T>& ray, Isa isa,
                                 std::optional<BatchRayHit<D, T>>& first) {
  if (!is_finite(ray.origin) || !is_finite(ray.direction) || !(ray.max_t >= 0)) return;
  const Point<D> direction = unit_or(Point<D>(ray.direction));
  const double speed = glm::dot(direction, Point<D>(ray.direction)) * (1 + 8 * epsilon<T>);
  const auto reach = [&](T t) { return speed > 0 ? static_cast<T>(t * speed) : T(0); };
  auto confirm = [&](std::size_t index) {
    const auto hit =
        with_element(batch, index, [&](const auto& shape) { return choque::raycast(shape, ray); });
    if (hit && (!first || hit->t < first->t)) first = {*hit, index};
    return first && first->t == 0 ? T(-1) : reach(first ? first->t : ray.max_t);
  };
  const simd::BatchKernels<D, T>& kernels = simd::kernels_of<simd::BatchKernels<D, T>>(isa);
  const auto values = std::bit_cast<std::array<T, std::size_t{2} * D>>(
      std::array{ray.origin, Vec<D, T>(direction)});
  const auto for_boxes = batch.kind == ShapeKind::Box ? kernels.ray_boxes : kernels.ray_aabbs;
  (batch.kind == ShapeKind::Sphere ? kernels.ray_spheres : for_boxes)(
      values.data(), reach(ray.max_t), batch.columns.data(), batch.size,
      simd::hook<T, std::size_t>(confirm));
}

CHOQUE_INSTANTIATE(struct BatchQueries);

}  // namespace choque::detail
