#include "broad/pair_search.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "math/instantiate.hpp"

namespace choque::detail {
namespace {

constexpr unsigned tag_shift = 3;
constexpr std::uint32_t tag_cuts = (1U << tag_shift) - 1;
static_assert((2 * limits::max_elements) << tag_shift <= std::uint64_t{1} << 32U);

/// Marks the id of a box from the second set. Shifting an id to make a tag drops this bit.
constexpr std::uint32_t second_set = 1U << 31U;

/// Ends the cutting if samples keep promising a gain that the real boxes do not give.
constexpr std::size_t max_depth = 24;

/// Whether one box in four is at least four times as long as it is thin. Cubes are entangled only
/// where they are crowded, and classes would not help them.
template <int D, class T>
bool has_many_beams(std::span<const Aabb<D, T>> boxes) {
  const auto beams = std::ranges::count_if(boxes, [](const Aabb<D, T>& box) {
    const Vec<D, T> size = box.max - box.min;
    return max_abs(size) > 4 * std::min({size[0], size[1], size[D - 1]});
  });
  return 4 * static_cast<std::size_t>(beams) >= boxes.size();
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
Result<void> PairSearch<D, T>::run(Boxes first, const Boxes* second, Isa isa, Sink sink) {
  const bool two_sets = second != nullptr;
  const Boxes rest = two_sets ? *second : Boxes();
  if (auto ok = check_boxes(first, two_sets ? "in the first set, box" : "box"); !ok) return ok;
  if (auto ok = check_boxes(rest, "in the second set, box"); !ok) return ok;

  kernels_ = &simd::kernels_of<simd::SweepKernels<D, T>>(isa);
  sink_ = &sink;
  second_base_ = two_sets ? static_cast<std::uint32_t>(first.size()) : 0;
  const std::span<std::uint32_t> ids = levels_[0].ids.take(first.size() + rest.size());
  std::iota(ids.begin(), ids.end(), 0U);
  for (std::uint32_t& id : ids.last(rest.size())) id |= second_set;
  Boxes all = first;
  if (two_sets) {
    const std::span<Aabb<D, T>> joined = levels_[0].boxes.take(ids.size());
    std::ranges::copy(rest, std::ranges::copy(first, joined.begin()).out);
    all = joined;
  }
  search({all, ids, Vec<D, T>(-std::numeric_limits<T>::infinity()), 0, two_sets, false});
  sink_ = nullptr;
  return {};
}

template <int D, class T>
  requires Space<D, T>
bool PairSearch<D, T>::run_cell(Boxes boxes, std::size_t second_set_start, const Vec<D, T>& floor,
                                Sink sink) {
  kernels_ = &simd::best_kernels<simd::SweepKernels<D, T>>();
  sink_ = &sink;
  second_base_ = 0;
  met_ = 0;
  const std::span<std::uint32_t> ids = levels_[0].ids.take(boxes.size());
  std::iota(ids.begin(), ids.end(), 0U);
  const bool two_sets = second_set_start > 0;
  for (std::uint32_t& id : ids.subspan(two_sets ? second_set_start : ids.size())) id |= second_set;
  const bool finished = search({boxes, ids, floor, 0, two_sets, false});
  sink_ = nullptr;
  return finished;
}

template <int D, class T>
  requires Space<D, T>
bool PairSearch<D, T>::search(const Cell& cell) {
  const std::size_t boundary = cell.end_of_first_set();
  const auto count = static_cast<double>(boundary);
  const double tests =
      count * (cell.two_sets ? static_cast<double>(cell.ids.size()) - count : (count - 1) / 2);
  if (tests <= 0) return true;

  const CutPlan<T> plan = planner_.plan(cell.boxes, tests);
  if (plan.entangled && !cell.classified && has_many_beams(cell.boxes))
    return search_by_class(cell);
  if (plan.entangled && cell.two_sets && cell.depth < max_depth) return search_by_halves(cell);
  if (plan.cut_count > 0 && cell.depth < max_depth) return cut(cell, plan);

  sort(cell, 0, boundary, plan.axis, lists_[0]);
  if (!cell.two_sets) return sweep(lists_[0], lists_[0], simd::SweepFrom::NextInSameList);
  sort(cell, boundary, cell.ids.size(), plan.axis, lists_[1]);
  return sweep(lists_[0], lists_[1], simd::SweepFrom::EqualStart) &&
         sweep(lists_[1], lists_[0], simd::SweepFrom::LaterStart);
}

template <int D, class T>
  requires Space<D, T>
std::size_t PairSearch<D, T>::Cell::end_of_first_set() const {
  const auto end =
      std::ranges::partition_point(ids, [](std::uint32_t id) { return id < second_set; });
  return static_cast<std::size_t>(end - ids.begin());
}

template <int D, class T>
  requires Space<D, T>
auto PairSearch<D, T>::level_below(const Cell& cell) -> Level& {
  if (levels_.size() == cell.depth + 1) levels_.emplace_back();
  return levels_[cell.depth + 1];
}

template <int D, class T>
  requires Space<D, T>
bool PairSearch<D, T>::search_by_class(const Cell& cell) {
  const std::size_t boundary = cell.end_of_first_set();
  const std::span<Aabb<D, T>> boxes = level_below(cell).boxes.take(cell.boxes.size());
  const std::span<std::uint32_t> ids = level_below(cell).ids.take(cell.boxes.size());
  std::size_t count = 0;
  const auto gather = [&](std::size_t begin, std::size_t end, int longest_axis, std::uint32_t set) {
    for (std::size_t i = begin; i < end; ++i) {
      if (largest_axis(cell.boxes[i].max - cell.boxes[i].min) != longest_axis) continue;
      boxes[count] = cell.boxes[i];
      ids[count++] = cell.ids[i] | set;
    }
  };
  for (int first = 0; first < D; ++first) {
    for (int second = cell.two_sets ? 0 : first; second < D; ++second) {
      const bool two_sets = cell.two_sets || first != second;
      count = 0;
      gather(0, boundary, first, 0);
      if (two_sets) gather(cell.two_sets ? boundary : 0, cell.boxes.size(), second, second_set);
      if (!search(
              {boxes.first(count), ids.first(count), cell.floor, cell.depth + 1, two_sets, true}))
        return false;
    }
  }
  return true;
}

template <int D, class T>
  requires Space<D, T>
bool PairSearch<D, T>::search_by_halves(const Cell& cell) {
  const std::size_t boundary = cell.end_of_first_set();
  const bool halves_first = 2 * boundary >= cell.boxes.size();
  const Boxes larger = halves_first ? cell.boxes.first(boundary) : cell.boxes.subspan(boundary);
  const auto is_of_larger = [&](std::size_t i) { return (i < boundary) == halves_first; };
  Aabb<D, T> spread = empty_box<D, T>();
  for (const Aabb<D, T>& box : larger) spread = merged(spread, {box.min, box.min});
  const int axis = largest_axis(spread.max - spread.min);
  const T middle = spread.min[axis] / 2 + spread.max[axis] / 2;

  const std::span<Aabb<D, T>> boxes = level_below(cell).boxes.take(cell.boxes.size());
  const std::span<std::uint32_t> ids = level_below(cell).ids.take(cell.boxes.size());
  for (const bool upper : {false, true}) {
    const auto takes_part = [&](std::size_t i) {
      return !is_of_larger(i) || (cell.boxes[i].min[axis] > middle) == upper;
    };
    std::array bounds{empty_box<D, T>(), empty_box<D, T>()};
    for (std::size_t i = 0; i < cell.boxes.size(); ++i) {
      Aabb<D, T>& own = bounds[i < boundary ? 0 : 1];
      if (takes_part(i)) own = merged(own, cell.boxes[i]);
    }
    std::size_t count = 0;
    for (std::size_t i = 0; i < cell.boxes.size(); ++i) {
      if (!takes_part(i) || !overlaps(cell.boxes[i], bounds[i < boundary ? 1 : 0])) continue;
      boxes[count] = cell.boxes[i];
      ids[count++] = cell.ids[i];
    }
    // Boxes that all start at one place cannot be halved, and are swept.
    const bool stuck = count == cell.boxes.size();
    if (!search({boxes.first(count), ids.first(count), cell.floor,
                 stuck ? max_depth : cell.depth + 1, true, cell.classified || stuck}))
      return false;
  }
  return true;
}

template <int D, class T>
  requires Space<D, T>
bool PairSearch<D, T>::cut(const Cell& cell, const CutPlan<T>& plan) {
  const auto spans = slab_spans_.take(cell.boxes.size());
  std::array<std::size_t, max_slabs> opened{};
  std::array<std::size_t, max_slabs> closed{};
  for (std::size_t i = 0; i < cell.boxes.size(); ++i) {
    const std::size_t low = plan.slab_of(cell.boxes[i].min[plan.axis]);
    const T end = cell.boxes[i].max[plan.axis];
    std::size_t high = low + static_cast<std::size_t>(plan.cuts[low] <= end);
    if (plan.cuts[high] <= end) high = plan.slab_of(end);
    spans[i] = {static_cast<std::uint8_t>(low), static_cast<std::uint8_t>(high)};
    ++opened[low];
    ++closed[high];
  }
  std::array<std::size_t, max_slabs + 1> starts{};
  for (std::size_t slab = 0, inside = 0; slab < max_slabs; ++slab) {
    inside += opened[slab];
    starts[slab + 1] = starts[slab] + inside;
    inside -= closed[slab];
  }

  const std::span<Aabb<D, T>> boxes = level_below(cell).boxes.take(starts.back());
  const std::span<std::uint32_t> ids = level_below(cell).ids.take(starts.back());
  std::array<std::size_t, max_slabs + 1> next = starts;
  for (std::size_t i = 0; i < cell.boxes.size(); ++i) {
    for (std::size_t slab = spans[i][0]; slab <= spans[i][1]; ++slab) {
      const std::size_t place = next[slab]++;
      boxes[place] = cell.boxes[i];
      ids[place] = cell.ids[i];
    }
  }

  for (std::size_t slab = 0; slab <= plan.cut_count; ++slab) {
    const std::size_t count = starts[slab + 1] - starts[slab];
    Cell child{boxes.subspan(starts[slab], count),
               ids.subspan(starts[slab], count),
               cell.floor,
               cell.depth + 1,
               cell.two_sets,
               cell.classified};
    if (slab > 0) child.floor[plan.axis] = std::max(cell.floor[plan.axis], plan.cuts[slab - 1]);
    if (!search(child)) return false;
  }
  return true;
}

template <int D, class T>
  requires Space<D, T>
void PairSearch<D, T>::sort(const Cell& cell, std::size_t begin, std::size_t end, int axis,
                            SortedList& list) {
  const Boxes boxes = cell.boxes.subspan(begin, end - begin);
  const Vec<D, T> floor = cell.floor;
  const auto count = static_cast<std::uint32_t>(boxes.size());
  const std::span<SortKey<T>> keys = keys_.take(std::size_t{2} * count);
  for (std::uint32_t i = 0; i < count; ++i) keys[i] = SortKey<T>::of(boxes[i].min[axis], i);
  const std::span<SortKey<T>> order = radix_sort(keys.first(count), keys.last(count));

  const std::size_t stride = count + simd::max_width;
  T* const columns = list.columns.take(stride * 2 * D).data();
  std::array<T*, D> mins{};
  std::array<T*, D> maxs{};
  for (std::size_t column = 0; column < D; ++column) {
    const std::size_t source = (column + static_cast<std::size_t>(axis)) % D;
    list.view.min[column] = mins[source] = columns + 2 * column * stride;
    list.view.max[column] = maxs[source] = mins[source] + stride;
    std::fill_n(mins[source] + count, simd::max_width, std::numeric_limits<T>::quiet_NaN());
  }
  list.view.count = count;

  const std::span<std::uint32_t> tags = list.tags = list.tag_room.take(count);
  for (std::uint32_t i = 0; i < count; ++i) {
    const Aabb<D, T> box = boxes[order[i].place];
    std::uint32_t tag = cell.ids[begin + order[i].place] << tag_shift;
    for (int source = 0; source < D; ++source) {
      mins[static_cast<std::size_t>(source)][i] = box.min[source];
      maxs[static_cast<std::size_t>(source)][i] = box.max[source];
      tag |= (box.min[source] < floor[source] ? 1U : 0U) << source;
    }
    tags[i] = tag;
  }
}

template <int D, class T>
  requires Space<D, T>
bool PairSearch<D, T>::sweep(const SortedList& boxes, const SortedList& others,
                             simd::SweepFrom from) {
  const std::span<simd::SweepHits> hits = hits_.take(others.view.count + std::size_t{1024});
  simd::SweepState state{from, 0, 0, hits.data(), hits.size()};
  while (state.box < boxes.view.count) {
    if (!report(hits.first(kernels_->sweep(boxes.view, others.view, state)), boxes, others))
      return false;
  }
  return true;
}

template <int D, class T>
  requires Space<D, T>
bool PairSearch<D, T>::report(std::span<const simd::SweepHits> hits, const SortedList& boxes,
                              const SortedList& others) {
  constexpr std::size_t run_length = 256;
  std::array<Pair, run_length + simd::max_width> pairs;
  std::size_t count = 0;
  std::size_t met = 0;
  for (const simd::SweepHits& hit : hits) {
    const std::uint32_t tag = boxes.tags[hit.box];
    for (std::uint32_t bits = hit.bits; bits != 0; bits &= bits - 1) {
      const std::uint32_t other =
          others.tags[hit.first + static_cast<std::uint32_t>(std::countr_zero(bits))];
      pairs[count] = {std::min(tag, other) >> tag_shift,
                      (std::max(tag, other) >> tag_shift) - second_base_};
      ++met;
      // If both span the same cut, the cell below it has this pair too.
      count += (tag & other & tag_cuts) == 0 ? 1 : 0;
    }
    if (count >= run_length && !(*sink_)({pairs.data(), std::exchange(count, 0)})) return false;
  }
  met_ += met;
  return (*sink_)({pairs.data(), count});
}

CHOQUE_INSTANTIATE(class PairSearch);

}  // namespace choque::detail
