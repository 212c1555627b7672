#pragma once

#include <bit>
#include <optional>

#include "choque/batch/any_batch.hpp"
#include "math/inlining.hpp"
#include "simd/batch_tables.hpp"

/// Between a batch's columns, its shapes, and the groups that kernels read.
namespace choque::detail {

/// Nothing for a kind that no batch holds.
inline std::optional<simd::Element> element_kind(ShapeKind kind) {
  if (kind == ShapeKind::Sphere) return simd::Spheres;
  if (kind == ShapeKind::Aabb) return simd::Aabbs;
  if (kind == ShapeKind::Box) return simd::Boxes;
  if (kind == ShapeKind::Capsule) return simd::Capsules;
  return std::nullopt;
}

template <int D>
inline std::size_t column_count(simd::Element kind) {
  return std::array<std::size_t, simd::element_kinds>{D + 1, 2 * D + 1, 2 * D, D * (D + 2)}[kind];
}

/// A plain shape's numbers lie in memory in the order of its columns.
template <BatchShape S>
S element_at(const Like<BatchRef, S>& batch, std::size_t index) {
  std::array<ScalarOf<S>, Batch<S>::column_count> values;
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = batch.columns[i][index];
  return std::bit_cast<S>(values);
}

/// A copy of one element, for a single query.
template <int D, class T>
class Element {
 public:
  Element(const BatchRef<D, T>& batch, std::size_t index) : kind_(batch.kind) {
    if (kind_ == ShapeKind::Sphere) {
      std::construct_at(&sphere_, element_at<Sphere<D, T>>(batch, index));
    } else if (kind_ == ShapeKind::Aabb) {
      std::construct_at(&aabb_, element_at<Aabb<D, T>>(batch, index));
    } else if (kind_ == ShapeKind::Box) {
      std::construct_at(&box_, element_at<Box<D, T>>(batch, index));
    } else {
      std::construct_at(&capsule_, element_at<Capsule<D, T>>(batch, index));
    }
  }

  [[nodiscard]] ShapeRef<D, T> ref() const { return {kind_, &sphere_}; }

 private:
  ShapeKind kind_;
  union {
    Sphere<D, T> sphere_;
    Aabb<D, T> aabb_;
    Box<D, T> box_;
    Capsule<D, T> capsule_;
  };
};

/// One group of elements in columns of its own.
template <int D, class T>
class Group {
 public:
  /// The elements after a batch's last whole group, and then NaN, which never hits.
  CHOQUE_NOINLINE explicit Group(const BatchRef<D, T>& batch) {
    const std::size_t count = batch.size % simd::group_size;
    for (std::size_t i = 0; i < column_count<D>(*element_kind(batch.kind)); ++i) {
      values_[i].fill(std::numeric_limits<T>::quiet_NaN());
      for (std::size_t lane = 0; lane < count; ++lane)
        values_[i][lane] = batch.columns[i][batch.size - count + lane];
      columns_[i] = values_[i].data();
    }
  }

  /// One shape in every place.
  Group(simd::Element kind, const void* shape) {
    for (std::size_t i = 0; i < column_count<D>(kind); ++i) {
      values_[i].fill(static_cast<const T*>(shape)[i]);
      columns_[i] = values_[i].data();
    }
  }

  Group(const Group&) = delete;
  Group& operator=(const Group&) = delete;

  [[nodiscard]] const T* const* columns() const { return columns_.data(); }

 private:
  static constexpr std::size_t most_columns = std::size_t{D} * (D + 2);

  std::array<std::array<T, simd::group_size>, most_columns> values_;
  std::array<const T*, most_columns> columns_{};
};

}  // namespace choque::detail
