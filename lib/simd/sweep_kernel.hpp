#pragma once

#include "simd/kernels.hpp"
#include "simd/lanes.hpp"

namespace choque::simd {

/// Tests one box against the others from `first` on, as far as they start before it ends.
// [sweep-kernel]
template <int D, Lanes V, std::floating_point T = ScalarOf<V>>
inline SweepHits* sweep_one(const SortedBoxes<D, T>& boxes, std::uint32_t box,
                            const SortedBoxes<D, T>& others, std::uint32_t first, SweepHits* out) {
  constexpr std::uint32_t width = Lane<V>::width;
  const T end = boxes.max[0][box];
  for (; others.min[0][first] <= end; first += width) {
    MaskOf<V> meet = at_most(Lane<V>::load(others.min[0] + first), V(end));
    for (int axis = 1; axis < D; ++axis) {
      meet = meet & at_most(Lane<V>::load(others.min[axis] + first), V(boxes.max[axis][box])) &
             at_most(V(boxes.min[axis][box]), Lane<V>::load(others.max[axis] + first));
    }
    // Always written, and kept only on a hit: a branch here would be mispredicted.
    *out = {box, first, Lane<V>::bits(meet)};
    out += out->bits != 0 ? 1 : 0;
  }
  return out;
}
// [sweep-kernel]

template <int D, Lanes V, std::floating_point T = ScalarOf<V>>
CHOQUE_FLATTEN std::size_t sweep(const SortedBoxes<D, T>& boxes, const SortedBoxes<D, T>& others,
                                 SweepState& state) {
  const SweepHits* const last_start = state.hits + (state.capacity - others.count - 1);
  SweepHits* out = state.hits;
  std::uint32_t box = state.box;
  std::uint32_t other = state.other;
  for (; box < boxes.count && out <= last_start; ++box) {
    const T start = boxes.min[0][box];
    if (state.from == SweepFrom::NextInSameList) {
      other = box + 1;
    } else if (state.from == SweepFrom::EqualStart) {
      while (others.min[0][other] < start) ++other;
    } else {
      while (others.min[0][other] <= start) ++other;
    }
    out = sweep_one<D, V>(boxes, box, others, other, out);
  }
  state.box = box;
  state.other = other;
  return static_cast<std::size_t>(out - state.hits);
}

}  // namespace choque::simd
