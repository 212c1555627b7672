#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

#include "choque/math/arguments.hpp"
#include "choque/math/result.hpp"
#include "choque/shapes/posed.hpp"
#include "choque/shapes/primitives.hpp"

namespace choque {
namespace detail {

template <std::floating_point T>
struct MeshData;

}  // namespace detail

/// A parameter that takes a mesh's indices: a braced list, a range of integers with three for each
/// triangle, or a range of triples such as `std::array<int, 3>` or `glm::uvec3`.
class IndicesArg {
 public:
  /// From a braced list.
  IndicesArg(std::initializer_list<std::uint32_t> list) : indices_(list) {}

  /// From a range of integers.
  template <std::ranges::input_range R>
    requires std::integral<std::ranges::range_value_t<R>>
  IndicesArg(const R& range) {
    if constexpr (std::ranges::sized_range<const R>)
      indices_.reserve(static_cast<std::size_t>(std::ranges::size(range)));
    for (const auto index : range) add(index);
  }

  /// From a range of triples.
  template <std::ranges::input_range R>
    requires requires(const std::ranges::range_value_t<R>& triple) {
      requires sizeof(triple) == 3 * sizeof(triple[0]);
    }
  IndicesArg(const R& range) {
    for (const auto& triple : range) {
      add(triple[0]);
      add(triple[1]);
      add(triple[2]);
    }
  }

  /// The indices. One that is negative or needs more than 32 bits reads as the largest value.
  [[nodiscard]] std::span<const std::uint32_t> span() const { return indices_; }

 private:
  void add(std::integral auto index) {
    indices_.push_back(std::in_range<std::uint32_t>(index) ? static_cast<std::uint32_t>(index)
                                                           : ~std::uint32_t{0});
  }

  std::vector<std::uint32_t> indices_;
};

/// How a `Mesh` behaves.
struct MeshOptions {
  /// Whether rays, sweeps and contacts from behind pass. The front is counter-clockwise.
  bool one_sided = false;
};

/// A surface of triangles in 3D. Cheap to copy.
///
/// A shape inside a closed mesh does not touch it. Only `contains` and `signed_distance` treat the
/// mesh as a solid.
template <std::floating_point T = float>
class Mesh : public Posed<3, T, detail::Instance<detail::MeshData<T>>> {
 public:
  /// Copies the triangles, which keep their order. A bad index, a non-finite vertex, or no triangle
  /// at all is an error. Triangles of zero area and repeated vertices are fine.
  [[nodiscard]] static Result<Mesh> create(const ListArg<Vec<3, T>>& vertices,
                                           const IndicesArg& indices);

  /// The same with options. Without them, it is two-sided.
  [[nodiscard]] static Result<Mesh> create(const ListArg<Vec<3, T>>& vertices,
                                           const IndicesArg& indices, const MeshOptions& options);

  /// How many triangles it has.
  [[nodiscard]] std::size_t triangle_count() const;

  /// A triangle in world space. Throws `ResultError` if `index` is not below `triangle_count()`.
  [[nodiscard]] CHOQUE_INLINE Triangle<3, T> triangle(std::size_t index) const {
    Triangle<3, T> found;
    read(index, found);
    return found;
  }

 private:
  friend detail::Access;

  void read(std::size_t index, Triangle<3, T>& out) const;

  explicit Mesh(std::shared_ptr<const detail::Instance<detail::MeshData<T>>> data)
      : Mesh::Posed(std::move(data)) {}
};

}  // namespace choque
