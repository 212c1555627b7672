#include "shapes/shells/closed_shells.hpp"

#include <algorithm>
#include <tuple>

#include "math/instantiate.hpp"
#include "shapes/shells/patches.hpp"

/// Patches are glued along their borders, two half-edges at a time. Whatever ends with no border
/// left is a closed shell.
namespace choque::detail {
namespace {

using Index = std::uint32_t;
constexpr Index none = Patches::none;

template <std::floating_point T>
class ShellFinder {
 public:
  explicit ShellFinder(const WeldedMesh<T>& mesh)
      : mesh_(mesh), patches_(mesh), gluing_(patches_.all.size()) {
    for (const Patches::Patch& patch : patches_.all) is_open_.push_back(!patch.orientable);
    drop_spare_repeats();
    borders_ = stitched(mesh, patches_.borders);
    group_borders_by_edge();
    peel_open_patches();
    for (const std::span<HalfEdge> edge : edges_) glue_along(edge);
  }

  ClosedShells result() {
    const std::vector<Index> shell_of = number_shells();
    ClosedShells found;
    std::vector<Index> left_over;
    for (Index slot = 0; slot < mesh_.slot_count(); ++slot) {
      const Index patch = patches_.patch_of[slot];
      if (patch == none) continue;
      if (shell_of[patch] == none) {
        left_over.push_back(slot);
        continue;
      }
      if (shell_of[patch] >= found.shells.size()) found.shells.resize(shell_of[patch] + 1);
      found.shells[shell_of[patch]].push_back(
          {slot, gluing_.root_of(patch).reversed != (patches_.reversed[slot] != 0)});
    }
    found.first_open = first_open(left_over, shell_of);
    found.watertight = std::ranges::none_of(
        patches_.borders, [&](const HalfEdge& half) { return shell_of[patch_of(half)] != none; });
    return found;
  }

 private:
  using Corners = std::array<Index, 3>;

  [[nodiscard]] Index patch_of(const HalfEdge& half) const { return patches_.patch_of[half.slot]; }

  /// The same for a triangle and its repeats, in either winding.
  [[nodiscard]] Corners sorted_corners(Index slot) const {
    const auto [a, b, c] =
        std::tie(mesh_.places[3 * slot], mesh_.places[3 * slot + 1], mesh_.places[3 * slot + 2]);
    const Index least = lesser(a, lesser(b, c));
    const Index most = greater(a, greater(b, c));
    return {least, a ^ b ^ c ^ least ^ most, most};
  }

  [[nodiscard]] bool are_repeats(const HalfEdge& a, const HalfEdge& b) const {
    return a.slot != b.slot && sorted_corners(a.slot) == sorted_corners(b.slot);
  }

  /// Which way the sorted corners run round a triangle.
  [[nodiscard]] bool ascends(Index slot) const {
    const Index* at = &mesh_.places[3 * slot];
    return (at[0] < at[1]) + (at[1] < at[2]) + (at[2] < at[0]) == 2;
  }

  /// A triangle may be listed twice because two shells share it, but no more is ever needed. So
  /// this keeps the first of its copies and one other, which is wound the other way if any is.
  void drop_spare_repeats() {
    std::vector<std::tuple<Corners, Index, Index>> singles;
    for (const HalfEdge& half : patches_.borders) {
      if (patches_.all[patch_of(half)].size == 1 && half.from == mesh_.places[3 * half.slot])
        singles.emplace_back(sorted_corners(half.slot), mesh_.data.index_of(half.slot), half.slot);
    }
    std::ranges::sort(singles);
    is_plain_repeat_.resize(patches_.all.size());
    for (std::size_t first = 0, end = 0; first < singles.size(); first = end) {
      const auto [corners, index, original] = singles[first];
      Index kept = none;
      for (end = first + 1; end < singles.size() && std::get<0>(singles[end]) == corners; ++end) {
        Index spare = patches_.patch_of[std::get<2>(singles[end])];
        is_plain_repeat_[spare] = ascends(std::get<2>(singles[end])) == ascends(original);
        if (kept == none || (is_plain_repeat_[kept] && !is_plain_repeat_[spare]))
          std::swap(kept, spare);
        if (spare != none) is_open_[spare] = true;
      }
    }
    std::erase_if(patches_.borders, [&](const HalfEdge& half) { return is_open_[patch_of(half)]; });
  }

  void group_borders_by_edge() {
    const auto ends = [](const HalfEdge& half) {
      return std::uint64_t{lesser(half.from, half.to)} << 32U | greater(half.from, half.to);
    };
    std::ranges::sort(borders_, {}, ends);
    for (auto first = borders_.begin(); first != borders_.end();) {
      const auto last = std::find_if(
          first, borders_.end(), [&](const HalfEdge& half) { return ends(half) != ends(*first); });
      edges_.emplace_back(first, last);
      first = last;
    }
  }

  /// A patch with an edge to itself is open, which may leave its neighbour with one. Such flaps go
  /// first, so that none is glued in the place of a shell's own triangle.
  void peel_open_patches() {
    std::vector<std::pair<Index, Index>> edges_by_patch;
    std::vector<std::size_t> sharers;
    std::vector<Index> lone;
    for (Index edge = 0; edge < edges_.size(); ++edge) {
      sharers.push_back(edges_[edge].size());
      if (sharers.back() == 1) lone.push_back(edge);
      for (const HalfEdge& half : edges_[edge]) edges_by_patch.emplace_back(patch_of(half), edge);
    }
    std::ranges::sort(edges_by_patch);
    while (!lone.empty()) {
      const std::span<const HalfEdge> edge = edges_[lone.back()];
      lone.pop_back();
      for (const HalfEdge& half : edge) {
        if (is_open_[patch_of(half)]) continue;
        is_open_[patch_of(half)] = true;
        for (const auto& [patch, other] : std::ranges::equal_range(
                 edges_by_patch, patch_of(half), {}, &std::pair<Index, Index>::first)) {
          if (--sharers[other] == 1) lone.push_back(other);
        }
      }
    }
  }

  /// Pairs the half-edges that run one way with those that run the other, in the order of their
  /// patches. That order is the same at every edge, so shells that touch come apart whole.
  void glue_along(std::span<HalfEdge> edge) {
    for (std::vector<HalfEdge>& way : ways_) way.clear();
    for (const HalfEdge& half : edge) {
      if (!is_open_[patch_of(half)]) ways_[half.from < half.to ? 0 : 1].push_back(half);
    }
    // If some must be left out, those are repeats, or small patches such as a wall inside a shell.
    const bool by_size = ways_[0].size() != ways_[1].size();
    for (std::vector<HalfEdge>& way : ways_) {
      std::ranges::sort(way, {}, [&](const HalfEdge& half) {
        const Patches::Patch& patch = patches_.all[patch_of(half)];
        return std::tuple(by_size && is_plain_repeat_[patch_of(half)], by_size ? ~patch.size : 0,
                          patch.first_triangle);
      });
    }
    if (ways_[0].size() > ways_[1].size()) ways_[0].swap(ways_[1]);
    const auto& [fewer, more] = std::tie(ways_[0], ways_[1]);
    for (std::size_t i = 0; i < fewer.size(); ++i) {
      // A triangle is glued to its own back only if nothing else is there.
      if (i + 1 < more.size() && are_repeats(fewer[i], more[i])) std::swap(more[i], more[i + 1]);
      glue(fewer[i], more[i], false);
    }
    // The rest run the same way: they are wound against each other, or are repeats.
    for (std::size_t i = fewer.size(); i < more.size(); ++i) {
      if (fewer.empty() && i + 1 < more.size() && !are_repeats(more[i], more[i + 1])) {
        glue(more[i], more[i + 1], true);
        ++i;
      } else {
        unglued_.push_back(patch_of(more[i]));
      }
    }
  }

  void glue(const HalfEdge& a, const HalfEdge& b, bool opposed) {
    if (!gluing_.glue(patch_of(a), patch_of(b), opposed)) unglued_.push_back(patch_of(a));
  }

  /// The shell of each patch, or `none`.
  std::vector<Index> number_shells() {
    for (const Index patch : unglued_) is_open_[gluing_.root_of(patch).index] = true;
    std::vector<Index> shell_of(patches_.all.size(), none);
    Index count = 0;
    // A root comes before the patches under it.
    for (Index patch = 0; patch < shell_of.size(); ++patch) {
      const Index root = gluing_.root_of(patch).index;
      if (!is_open_[root]) shell_of[patch] = root == patch ? count++ : shell_of[root];
    }
    return shell_of;
  }

  [[nodiscard]] std::optional<Index> first_open(std::span<const Index> left_over,
                                                std::span<const Index> shell_of) const {
    // Every edge of a repeated triangle is a border.
    std::vector<Corners> closed;
    for (const HalfEdge& half : patches_.borders) {
      if (!left_over.empty() && shell_of[patch_of(half)] != none)
        closed.push_back(sorted_corners(half.slot));
    }
    std::ranges::sort(closed);
    Index first = none;
    for (const Index slot : left_over) {
      if (mesh_.data.index_of(slot) < first && mesh_.has_area(slot) &&
          !std::ranges::binary_search(closed, sorted_corners(slot)))
        first = mesh_.data.index_of(slot);
    }
    return first != none ? std::optional(first) : std::nullopt;
  }

  const WeldedMesh<T>& mesh_;
  Patches patches_;
  std::vector<HalfEdge> borders_;
  std::vector<std::span<HalfEdge>> edges_;  ///< The runs of `borders_` that have the same ends.
  Gluing gluing_;
  std::vector<bool> is_open_;
  std::vector<bool> is_plain_repeat_;  ///< Of an earlier triangle, in the same winding.
  std::vector<Index> unglued_;
  std::array<std::vector<HalfEdge>, 2> ways_;
};

}  // namespace

template <std::floating_point T>
ClosedShells find_closed_shells(const WeldedMesh<T>& mesh) {
  return ShellFinder<T>(mesh).result();
}

#define CHOQUE_CLOSED_SHELLS(T) template ClosedShells find_closed_shells(const WeldedMesh<T>&);
CHOQUE_FOR_EACH_3D_SCALAR(CHOQUE_CLOSED_SHELLS)

}  // namespace choque::detail
