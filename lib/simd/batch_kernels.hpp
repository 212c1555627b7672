#pragma once

#include "simd/box_lanes.hpp"
#include "simd/kernels.hpp"
#include "simd/path_lanes.hpp"
#include "simd/shape_lanes.hpp"

/// The loops that run a test over whole arrays.
namespace choque::simd {

/// Reads `Shape`s from columns, a step of lanes at a time.
template <Lanes V, class Shape, bool Prefetch = false>
class ColumnReader {
 public:
  using T = ScalarOf<V>;

  explicit ColumnReader(const T* const* columns) : columns_(columns) {}

  [[nodiscard]] Shape whole(std::size_t first) const {
    return Shape::load([&](int column) {
      if constexpr (Prefetch) prefetch<V>(columns_[column] + first);
      return Lane<V>::load(columns_[column] + first);
    });
  }

  /// The last step of an array. Lanes past `end` are not read; they hold NaN, which never hits.
  [[nodiscard]] Shape partial(std::size_t first, std::size_t end) const {
    return Shape::load([&](int column) {
      constexpr T nothing = std::numeric_limits<T>::quiet_NaN();
      T values[Lane<V>::width];
      for (std::size_t lane = 0; lane < Lane<V>::width; ++lane) {
        values[lane] = first + lane < end ? columns_[column][first + lane] : nothing;
      }
      return Lane<V>::load(values);
    });
  }

 private:
  const T* const* columns_;
};

/// Reads the same `Shape` in every lane of every step.
template <Lanes V, class Shape>
class RepeatReader {
 public:
  explicit RepeatReader(const ScalarOf<V>* values)
      : shape_(Shape::load([&](int column) { return V(values[column]); })) {}

  [[nodiscard]] const Shape& whole(std::size_t /*first*/) const { return shape_; }
  [[nodiscard]] const Shape& partial(std::size_t /*first*/, std::size_t /*end*/) const {
    return shape_;
  }

 private:
  Shape shape_;
};

template <class R>
concept Reader = requires(const R& reader) { reader.whole(0); };

template <Lanes V>
inline std::size_t mark_overlaps(const Reader auto& a, const Reader auto& b, std::size_t count,
                                 std::uint64_t* hits) {
  constexpr std::size_t width = Lane<V>::width;
  std::size_t total = 0;
  std::size_t first = 0;
  // [kernel-loop]
  for (; first + 64 <= count; first += 64) {
    std::uint64_t word = 0;
    for (std::size_t bit = 0; bit < 64; bit += width) {
      const MaskOf<V> meet = overlap(a.whole(first + bit), b.whole(first + bit));
      word |= std::uint64_t{Lane<V>::bits(meet)} << bit;
    }
    *hits++ = word;
    total += count_bits<V>(word);
  }
  // [kernel-loop]
  if (first == count) return total;

  std::uint64_t word = 0;
  for (; first + width <= count; first += width) {
    word |= std::uint64_t{Lane<V>::bits(overlap(a.whole(first), b.whole(first)))} << (first % 64);
  }
  if (first < count) {
    const MaskOf<V> meet = overlap(a.partial(first, count), b.partial(first, count));
    word |= std::uint64_t{Lane<V>::bits(meet)} << (first % 64);
  }
  *hits = word;
  return total + count_bits<V>(word);
}

/// A CPU prefetches only a few columns by itself. Shapes with more need help, once there are more
/// of them than the cache holds.
template <Lanes V, class Shape>
inline constexpr bool needs_prefetch = Shape::columns > 8 && Lane<V>::width > 1;
inline constexpr std::size_t cached_count = 4096;

template <Lanes V, class One, class Many>
CHOQUE_FLATTEN std::size_t one_to_many(const ScalarOf<V>* one, const ScalarOf<V>* const* many,
                                       std::size_t count, std::uint64_t* hits) {
  const RepeatReader<V, One> same(one);
  if constexpr (needs_prefetch<V, Many>) {
    if (count > cached_count)
      return mark_overlaps<V>(same, ColumnReader<V, Many, true>(many), count, hits);
  }
  return mark_overlaps<V>(same, ColumnReader<V, Many>(many), count, hits);
}

template <Lanes V, class A, class B>
CHOQUE_FLATTEN std::size_t each_to_each(const ScalarOf<V>* const* a, const ScalarOf<V>* const* b,
                                        std::size_t count, std::uint64_t* hits) {
  return mark_overlaps<V>(ColumnReader<V, A, needs_prefetch<V, A>>(a),
                          ColumnReader<V, B, needs_prefetch<V, B>>(b), count, hits);
}

/// As `one_to_many`, for a test that is long and that few elements need. Those that `screen`
/// leaves are gathered into full steps, so that no step runs the test for a lane or two.
template <Lanes V, class One, class Many, std::floating_point T = ScalarOf<V>>
CHOQUE_FLATTEN std::size_t one_to_few(const T* one, const T* const* many, std::size_t count,
                                      std::uint64_t* hits) {
  constexpr std::size_t width = Lane<V>::width;
  constexpr std::size_t run = 256;
  if constexpr (width == 1) return one_to_many<V, One, Many>(one, many, count, hits);
  const RepeatReader<V, One> same(one);
  const ColumnReader<V, Many> shapes(many);
  std::size_t total = 0;
  for (std::size_t start = 0; start < count; start += run) {
    const std::size_t end = count - start < run ? count : start + run;
    std::uint32_t left[run + width];
    std::size_t left_count = 0;
    for (std::size_t word = start; word < end; word += 64) {
      std::uint64_t sure = 0;
      std::uint64_t open = 0;
      for (std::size_t first = word; first < word + 64 && first < end; first += width) {
        const Screening<V> seen = first + width <= end
                                      ? screen(same.whole(0), shapes.whole(first))
                                      : screen(same.whole(0), shapes.partial(first, end));
        sure |= std::uint64_t{Lane<V>::bits(seen.sure)} << (first - word);
        open |= std::uint64_t{Lane<V>::bits(seen.possible)} << (first - word);
      }
      hits[word / 64] = sure;
      for (open &= ~sure; open != 0; open &= open - 1)
        left[left_count++] = static_cast<std::uint32_t>(word - start) + lowest_bit<V>(open);
    }
    for (std::size_t lane = 0; lane < width; ++lane) left[left_count + lane] = 0;
    for (std::size_t first = 0; first < left_count; first += width) {
      const Many gathered = Many::load(
          [&](int column) { return Lane<V>::gather(many[column] + start, left + first); });
      const unsigned bits = Lane<V>::bits(overlap(same.whole(0), gathered));
      for (std::size_t lane = 0; lane < width; ++lane)
        hits[(start + left[first + lane]) / 64] |= std::uint64_t{bits >> lane & 1U}
                                                   << (left[first + lane] % 64);
    }
    for (std::size_t word = start; word < end; word += 64) total += count_bits<V>(hits[word / 64]);
  }
  return total;
}

/// A ray with a unit direction. Its tests err towards a hit, which the caller then confirms.
template <int D, Lanes V>
struct RayLanes {
  V origin[D];
  V direction[D];
  V inverse[D];
  bool backwards[D];

  explicit RayLanes(const ScalarOf<V>* values) {
    for (int axis = 0; axis < D; ++axis) {
      const ScalarOf<V> reciprocal = 1 / values[D + axis];
      origin[axis] = V(values[axis]);
      direction[axis] = V(values[D + axis]);
      inverse[axis] = V(reciprocal);
      backwards[axis] = reciprocal < 0;
    }
  }

  [[nodiscard]] MaskOf<V> may_hit(const SphereLanes<D, V>& sphere, V reach) const {
    V offset[D];
    for (int axis = 0; axis < D; ++axis) offset[axis] = sphere.center[axis] - origin[axis];
    const V along = dot(offset, direction);
    for (int axis = 0; axis < D; ++axis) offset[axis] = offset[axis] - direction[axis] * along;
    const V radius = sphere.radius + (magnitude(along) + sphere.radius) * V(128 * lane_epsilon<V>);
    return at_most(dot(offset, offset), radius * radius) & at_most(-radius, along) &
           at_most(along - radius, reach);
  }

  /// Its `min` holds the sides that the ray meets first: see `facing_columns`.
  [[nodiscard]] MaskOf<V> may_hit(const AabbLanes<D, V>& box, V reach) const {
    Passage<V> passage{zero<V>(), reach};
    for (int axis = 0; axis < D; ++axis)
      passage.narrow((box.min[axis] - origin[axis]) * inverse[axis],
                     (box.max[axis] - origin[axis]) * inverse[axis]);
    return passage.exists();
  }

  /// Swaps an `Aabb`'s columns, into `room`, on each axis along which the ray runs backwards.
  template <class Shape, std::floating_point T = ScalarOf<V>>
  [[nodiscard]] ColumnReader<V, Shape> facing_columns(const T* const* columns,
                                                      const T* (&room)[2 * D]) const {
    if constexpr (!std::same_as<Shape, AabbLanes<D, V>>) return ColumnReader<V, Shape>(columns);
    for (int column = 0; column < 2 * D; ++column)
      room[column] = columns[backwards[column % D] ? (column + D) % (2 * D) : column];
    return ColumnReader<V, Shape>(room);
  }

  /// Tests the sphere around the box first, which costs less than turning the ray into its frame.
  [[nodiscard]] MaskOf<V> may_hit(const BoxLanes<D, V>& box, V reach) const {
    SphereLanes<D, V> around;
    for (int axis = 0; axis < D; ++axis) around.center[axis] = box.center[axis];
    around.radius = Lane<V>::sqrt(dot(box.half, box.half));
    const MaskOf<V> near = may_hit(around, reach);
    if (Lane<V>::bits(near) == 0) return near;

    V offset[D];
    for (int axis = 0; axis < D; ++axis) offset[axis] = box.center[axis] - origin[axis];
    const V pad = (magnitude(dot(offset, direction)) + around.radius) * V(128 * lane_epsilon<V>);
    Passage<V> passage{zero<V>(), reach};
    for (int axis = 0; axis < D; ++axis) {
      const V inverse_rate = quotient(V(ScalarOf<V>(1)), dot(box.axes[axis], direction));
      const V middle = dot(box.axes[axis], offset) * inverse_rate;
      const V half_time = (box.half[axis] + pad) * magnitude(inverse_rate);
      passage.narrow(middle - half_time, middle + half_time);
    }
    return near & passage.exists();
  }
};

template <int D, Lanes V, class Many, std::floating_point T = ScalarOf<V>>
CHOQUE_FLATTEN void ray_to_many(const T* values, T reach, const T* const* many, std::size_t count,
                                Hook<T, std::size_t> confirm) {
  constexpr std::size_t width = Lane<V>::width;
  const RayLanes<D, V> ray(values);
  const T* swapped[2 * D];
  const auto shapes = ray.template facing_columns<Many>(many, swapped);
  const auto confirm_all = [&](std::size_t first, unsigned bits) {
    for (; bits != 0; bits &= bits - 1)
      reach = confirm.call(confirm.context, first + lowest_bit<V>(bits));
  };
  std::size_t first = 0;
  while (first + width <= count && reach >= 0) {
    // Kept free of calls, so that the ray stays in registers.
    unsigned bits = 0;
    for (; bits == 0 && first + width <= count; first += width) {
      bits = Lane<V>::bits(ray.may_hit(shapes.whole(first), V(reach)));
    }
    confirm_all(first - width, bits);
  }
  if (first < count && reach >= 0) {
    const unsigned bits = Lane<V>::bits(ray.may_hit(shapes.partial(first, count), V(reach)));
    confirm_all(first, bits & ((1U << (count - first)) - 1));
  }
}

}  // namespace choque::simd
