#include "broad/cut_planner.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "math/instantiate.hpp"

namespace choque::detail {
namespace {

/// A cell is swept once each box would be tested against no more than this many others.
constexpr double tests_per_box = 64;

/// A box that spans a cut is copied to both sides. Each level may copy this share of the boxes.
constexpr double copy_budget = 0.2;

/// Level after level of cuts that copy more than this share would take more than n log n.
constexpr double entangled_copies = 0.25;

/// Cuts must bring the number of possible pairs down to this share, or they are not made.
constexpr double required_gain = 0.9;

/// Evenly spread places, each shifted by a hash so that no regular scene lines up with them.
std::size_t sampled_place(std::size_t sample, std::size_t samples, std::size_t count) {
  const std::uint64_t jitter = ((sample + 1) * (sample + 7) * 0x9e3779b97f4a7c15U) >> 48U;
  return static_cast<std::size_t>((((std::uint64_t{sample} << 16U) + jitter) * count / samples) >>
                                  16U);
}

template <std::floating_point T>
double count_below(std::span<T> sorted, T value) {
  return static_cast<double>(std::ranges::lower_bound(sorted, value) - sorted.begin());
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
CutPlan<T> CutPlanner<D, T>::plan(std::span<const Aabb<D, T>> boxes, double tests) {
  const double affordable = tests_per_box * static_cast<double>(boxes.size());
  if (tests <= affordable) return {};

  std::array<Profile, D> profiles{};
  std::array<std::pair<double, int>, D> by_crowding{};
  for (std::size_t axis = 0; axis < D; ++axis) {
    profiles[axis] = profile(boxes, static_cast<int>(axis));
    by_crowding[axis] = {profiles[axis].crowding, static_cast<int>(axis)};
  }
  std::ranges::sort(by_crowding);
  const auto [crowding, sweep_axis] = by_crowding[0];
  const double excess = tests * crowding / affordable;
  if (excess <= 1) return {.axis = sweep_axis};

  // Cutting across the sweep saves no tests by itself, so that axis comes last.
  std::ranges::rotate(by_crowding, by_crowding.begin() + 1);
  for (const auto& [axis_crowding, axis] : by_crowding) {
    // A cut goes through about half as many boxes as one box overlaps on that axis.
    const double within_budget = 1 + 2 * copy_budget / axis_crowding;
    const double slabs = std::clamp(std::min(2 * excess, within_budget), 2.0, double{max_slabs});
    const CutPlan<T> plan =
        cut(profiles[static_cast<std::size_t>(axis)], axis, static_cast<std::size_t>(slabs), 1);
    if (plan.cut_count > 0) return plan;
  }
  // Even cuts fail where most boxes crowd into one slab, as those of a wall do.
  // Cut around the crowd.
  for (const auto& [axis_crowding, axis] : by_crowding) {
    const CutPlan<T> plan =
        cut(profiles[static_cast<std::size_t>(axis)], axis, max_slabs, copy_budget / 4);
    if (plan.cut_count > 0) return plan;
  }
  return {.axis = sweep_axis, .entangled = true};
}

template <int D, class T>
  requires Space<D, T>
auto CutPlanner<D, T>::profile(std::span<const Aabb<D, T>> boxes, int axis) -> Profile {
  // With this many samples, the overlaps among them are a few times those of one box.
  const auto samples = static_cast<std::size_t>(2 * std::sqrt(static_cast<double>(boxes.size())));
  const std::span<T> starts = starts_[static_cast<std::size_t>(axis)].take(samples);
  const std::span<T> ends = ends_[static_cast<std::size_t>(axis)].take(samples);
  for (std::size_t sample = 0; sample < samples; ++sample) {
    const Aabb<D, T>& box = boxes[sampled_place(sample, samples, boxes.size())];
    starts[sample] = box.min[axis];
    ends[sample] = box.max[axis];
  }
  sort(starts);
  sort(ends);

  std::size_t overlaps = 0;
  std::size_t ended = 0;
  for (std::size_t started = 0; started < samples; ++started) {
    while (ends[ended] < starts[started]) ++ended;
    overlaps += started - ended;
  }
  return {starts, ends,
          2 * static_cast<double>(overlaps + 1) / static_cast<double>(samples * (samples - 1))};
}

template <int D, class T>
  requires Space<D, T>
void CutPlanner<D, T>::sort(std::span<T> values) {
  const std::span<T> unsorted = unsorted_.take(values.size());
  std::ranges::copy(values, unsorted.begin());
  const std::span<SortKey<T>> keys = keys_.take(2 * values.size());
  for (std::uint32_t i = 0; i < values.size(); ++i) keys[i] = SortKey<T>::of(values[i], i);
  std::ranges::transform(radix_sort(keys.first(values.size()), keys.last(values.size())),
                         values.begin(),
                         [&](const SortKey<T>& key) { return unsorted[key.place]; });
}

/// Cuts into slabs of about equal count, or not at all if that gains too little. A cut through more
/// than the share `most_copied` of the boxes is left out.
template <int D, class T>
  requires Space<D, T>
CutPlan<T> CutPlanner<D, T>::cut(const Profile& profile, int axis, std::size_t slabs,
                                 double most_copied) {
  const std::span<T> starts = profile.starts;
  const auto total = static_cast<double>(starts.size());
  CutPlan<T> plan{.axis = axis};
  plan.cuts.fill(std::numeric_limits<T>::infinity());

  T previous = starts.front();
  double ended_before = 0;
  double pairs_after = 0;
  double copies = 0;
  for (std::size_t slab = 1; slab < slabs; ++slab) {
    // Where many boxes start together, the next distinct start is the nearest place to cut.
    const T wanted = starts[slab * starts.size() / slabs];
    const auto next = std::ranges::upper_bound(starts, previous);
    if (next == starts.end()) break;
    previous = std::max(wanted, *next);
    const double spanning = count_below(starts, previous) - count_below(profile.ends, previous);
    if (spanning > most_copied * total) continue;
    copies = std::max(copies, spanning);
    plan.cuts[plan.cut_count++] = previous;
    const double inside = count_below(starts, previous) - ended_before;
    pairs_after += inside * inside;
    ended_before = count_below(profile.ends, previous);
  }
  pairs_after += (total - ended_before) * (total - ended_before);
  if (pairs_after > required_gain * total * total) plan.cut_count = 0;
  plan.entangled = copies > entangled_copies * total;
  return plan;
}

CHOQUE_INSTANTIATE(class CutPlanner);

}  // namespace choque::detail
