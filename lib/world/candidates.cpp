#include "world/candidates.hpp"

#include <atomic>
#include <bit>

#include "math/instantiate.hpp"
#include "world/grid.hpp"
#include "world/scene/headroom.hpp"

namespace choque::detail {
namespace {

/// A body's search of the trees takes about as long as sweeping this many bodies.
constexpr std::size_t cost_of_asking = 5;

/// So few ask the trees sooner than a sweep is set up.
constexpr std::size_t few_bodies = 64;

/// Less work than this is not worth a task.
constexpr std::size_t asked_per_share = 128;
constexpr std::size_t swept_per_share = 1024;

std::size_t shares_for(std::size_t count, std::size_t per_share) {
  return std::bit_floor(std::clamp(count / per_share, std::size_t{1}, max_shares));
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
Result<void> Candidates<D, T>::find(const Scene<D, T>& scene, const Workers& workers,
                                    Quota& quota) {
  const bool many_changed =
      scene.changed.size() * cost_of_asking >= scene.slots && scene.others.size() > few_bodies;
  Result<void> found =
      many_changed ? sweep(scene, workers, quota) : ask_trees(scene, workers, quota);
  return found && !scene.half_spaces.empty() ? add_half_spaces(scene, workers, quota) : found;
}

template <int D, class T>
  requires Space<D, T>
Result<void> Candidates<D, T>::add_half_spaces(const Scene<D, T>& scene, const Workers& workers,
                                               Quota& quota) {
  const bool any_moved = std::ranges::any_of(
      scene.half_spaces, [&](std::uint32_t index) { return scene.changed.contains(index); });
  if (!any_moved) list_changed(scene);
  const std::size_t count = any_moved ? scene.slots : changed_.size();
  return workers.run(share_count_, [&](std::size_t share, std::size_t /*worker*/) {
    std::vector<Pair>& pairs = shares_[share].pairs;
    for (std::size_t i = count * share / share_count_; i < count * (share + 1) / share_count_;
         ++i) {
      const std::uint32_t index = any_moved ? static_cast<std::uint32_t>(i) : changed_[i];
      const Body<D, T>& body = scene.bodies[index];
      if (!is_valid(body.box)) continue;
      const std::size_t before = pairs.size();
      scene.half_spaces_near(
          body.box, scene.layers_met_by(body), [&](const Body<D, T>& half_space) {
            const std::uint32_t other = half_space.id.index;
            // Of two half-spaces, the lesser index has the pair.
            if ((body.is_in_tree() || index < other) &&
                !(body.is(BodyKind::Static) && half_space.is(BodyKind::Static)) &&
                (scene.changed.contains(index) || scene.changed.contains(other)))
              append(pairs, {std::min(index, other), std::max(index, other)});
          });
      if (!quota.take(pairs.size() - before)) return;
    }
  });
}

template <int D, class T>
  requires Space<D, T>
void Candidates<D, T>::list_changed(const Scene<D, T>& scene) {
  changed_.clear();
  make_room(changed_, scene.changed.size());
  scene.changed.for_each([&](std::uint32_t index) { changed_.push_back(index); });
}

template <int D, class T>
  requires Space<D, T>
std::size_t Candidates<D, T>::ask_for(const Scene<D, T>& scene, std::uint32_t index,
                                      std::vector<Pair>& pairs) {
  const Body<D, T>& body = scene.bodies[index];
  if (!body.is_in_tree()) return 0;
  const auto before = static_cast<std::ptrdiff_t>(pairs.size());
  std::size_t met = 0;
  const auto add = [&](std::uint32_t other) {
    ++met;
    // If both changed, the lesser index has the pair.
    if (other <= index && scene.changed.contains(other)) return true;
    prefetch(scene.bodies[other]);
    pairs.push_back({std::min(index, other), std::max(index, other)});
    return true;
  };
  std::size_t opened = scene.others.overlapping(body.box, scene.layers_met_by(body), add);
  if (!body.is(BodyKind::Static))
    opened += scene.statics.overlapping(body.box, scene.layers_met_by(body), add);
  const auto apart = [&](const Pair& pair) {
    return !overlaps(scene.bodies[pair.a].box, scene.bodies[pair.b].box) ||
           scene.keeps_apart(scene.bodies[pair.a], scene.bodies[pair.b]);
  };
  pairs.erase(std::remove_if(pairs.begin() + before, pairs.end(), apart), pairs.end());
  return opened + met;
}

template <int D, class T>
  requires Space<D, T>
Result<void> Candidates<D, T>::ask_trees(const Scene<D, T>& scene, const Workers& workers,
                                         Quota& quota) {
  list_changed(scene);
  share_count_ = shares_for(changed_.size(), asked_per_share);
  std::atomic<bool> gave_up = false;
  Result<void> asked = workers.run(share_count_, [&](std::size_t share, std::size_t /*worker*/) {
    std::vector<Pair>& pairs = shares_[share].pairs;
    pairs.clear();
    std::size_t steps = 0;
    const std::size_t end = changed_.size() * (share + 1) / share_count_;
    for (std::size_t i = changed_.size() * share / share_count_; i < end && !gave_up; ++i) {
      if (i + 1 < end) prefetch(scene.bodies[changed_[i + 1]]);
      const std::size_t before = pairs.size();
      steps += ask_for(scene, changed_[i], pairs);
      if (!quota.take(pairs.size() - before)) return;
      // A crowd reaches into every cell, so each share of a sweep would go through all of it.
      if (is_wasteful(steps, scene.slots, pairs.size())) gave_up = true;
    }
    make_room(pairs, pairs.size());
  });
  if (!asked || !gave_up || quota.exceeded()) return asked;
  for (const Share& share : std::span(shares_).first(share_count_))
    quota.give_back(share.pairs.size());
  return sweep(scene, workers, quota);
}

template <int D, class T>
  requires Space<D, T>
Result<void> Candidates<D, T>::sweep(const Scene<D, T>& scene, const Workers& workers,
                                     Quota& quota) {
  std::array<Vec<D, T>, 512> sample;
  std::size_t sampled = 0;
  for (std::uint64_t i = 0; i < sample.size(); ++i) {
    // Steps of the golden ratio fall in with no pattern in the order of the bodies.
    const std::uint64_t slot = (i * 0x9e3779b9U & 0xffffffffU) * scene.slots >> 32U;
    const Body<D, T>& body = scene.bodies[static_cast<std::size_t>(slot)];
    if (body.is_in_tree()) sample[sampled++] = body.box.min;
  }
  if (sampled == 0) sample[sampled++] = Vec<D, T>(0);
  share_count_ = shares_for(scene.size(), swept_per_share);
  const Grid<D, T> grid({sample.data(), sampled}, share_count_);

  make_room(cells_of_, scene.slots);
  cells_of_.resize(scene.slots);
  Result<void> placed = workers.run(share_count_, [&](std::size_t share, std::size_t /*worker*/) {
    const std::size_t end = scene.slots * (share + 1) / share_count_;
    for (std::size_t index = scene.slots * share / share_count_; index < end; ++index) {
      const Body<D, T>& body = scene.bodies[index];
      cells_of_[index] =
          static_cast<std::uint16_t>(body.is_in_tree() ? grid.cells_of(body.box) : 0);
    }
  });
  if (!placed) return placed;
  return workers.run(share_count_, [&](std::size_t cell, std::size_t worker) {
    if (!sweepers_[worker]) sweepers_[worker] = std::make_unique<CellSweep<D, T>>();
    sweepers_[worker]->run(scene, cells_of_, cell, grid.floor(cell), quota, shares_[cell].pairs);
  });
}

CHOQUE_INSTANTIATE(class Candidates);

}  // namespace choque::detail
