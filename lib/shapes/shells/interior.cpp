#include "shapes/shells/interior.hpp"

#include <algorithm>
#include <memory>

#include "math/instantiate.hpp"
#include "shapes/shells/closed_shells.hpp"
#include "shapes/shells/winding.hpp"

/// Decides what each closed shell stands for, from the smallest shell around it. In the open or in
/// a cavity it is a solid, however it is wound. In a solid it is a cavity if it is wound the other
/// way, and adds nothing if it is not.
namespace choque::detail {
namespace {

using Index = std::uint32_t;
using Corners = std::array<Point<3>, 3>;

template <std::floating_point T>
struct Shell {
  std::vector<ClosedShells::Member> members;
  Aabb<3, T> box = empty_box<3, T>();
  double volume = 0;
  double volume_error = 0;  ///< What the rounding of its vertices may have added.
  int winding = 0;          ///< 1 if most of its triangles face outwards, and -1 if inwards.
  bool filled = true;       ///< Whether what is just inside it is solid.
  std::unique_ptr<Tree<3, T>> tree{};  ///< Built once another shell may be inside it.
};

template <std::floating_point T>
Aabb<3, T> box_around(const Corners& corners) {
  const auto& [a, b, c] = corners;
  return {Vec<3, T>(min_each(a, min_each(b, c))), Vec<3, T>(max_each(a, max_each(b, c)))};
}

/// Whether an edge of `cutter` passes through `target` by more than `depth` in every way.
bool pierces(const Corners& cutter, const Corners& target, double depth) {
  const Point<3> normal =
      unit_or(glm::cross(target[1] - target[0], target[2] - target[0]), Point<3>(0));
  for (std::size_t i = 0; i < 3; ++i) {
    const Point<3>& from = cutter[i];
    const Point<3>& to = cutter[(i + 1) % 3];
    const double start = glm::dot(from - target[0], normal);
    const double end = glm::dot(to - target[0], normal);
    if (lesser(start, end) >= -depth || greater(start, end) <= depth) continue;
    const Point<3> crossing = from + (to - from) * (start / (start - end));
    bool within = true;
    for (std::size_t side = 0; side < 3; ++side) {
      const Point<3> inwards = unit_or(glm::cross(normal, target[(side + 1) % 3] - target[side]));
      within = within && glm::dot(crossing - target[side], inwards) > depth;
    }
    if (within) return true;
  }
  return false;
}

template <std::floating_point T>
class Nesting {
 public:
  Nesting(const WeldedMesh<T>& mesh, ClosedShells& closed)
      : mesh_(mesh),
        crack_(mesh.crack_width()),
        watertight_(closed.watertight),
        outward_(mesh.slot_count()) {
    for (std::vector<ClosedShells::Member>& members : closed.shells) add(std::move(members));
    std::ranges::sort(shells_, {}, [](const Shell<T>& shell) {
      return std::pair(-shell.volume, shell.members.front().slot);
    });
    std::vector<Entry<3, T>> entries;
    entries.reserve(shells_.size());
    for (Index i = 0; i < shells_.size(); ++i)
      entries.push_back({grown(shells_[i].box, static_cast<T>(crack_)), i});
    boxes_.build(entries);
  }

  /// `MeshInterior::facing`.
  std::vector<std::int8_t> facing() {
    std::vector<std::int8_t> facing(shells_.empty() ? 0 : mesh_.slot_count());
    for (Index index = 0; index < shells_.size(); ++index) {
      Shell<T>& shell = shells_[index];
      const Shell<T>* parent = smallest_around(index);
      const bool in_solid = parent != nullptr && parent->filled;
      if (parent != nullptr && parent->volume - shell.volume <= parent->volume_error) {
        // The same surface again, such as the back of a double-sided model.
        shell.winding = parent->winding;
        shell.filled = parent->filled;
      } else {
        shell.filled = !in_solid || shell.winding == parent->winding;
      }
      const int change = static_cast<int>(shell.filled) - static_cast<int>(in_solid);
      for (const auto& [slot, reversed] : shell.members)
        facing[slot] = static_cast<std::int8_t>(change * outward_[slot]);
    }
    return facing;
  }

 private:
  void add(std::vector<ClosedShells::Member> members) {
    Shell<T> shell{std::move(members)};
    const Point<3> apex = mesh_.corners(shell.members[0].slot)[0];
    double area = 0;
    std::size_t against = 0;
    for (const auto& [slot, reversed] : shell.members) {
      const Corners corners = mesh_.corners(slot);
      const Point<3> normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
      shell.volume += glm::dot(corners[0] - apex, normal) * (reversed ? -1.0 / 6 : 1.0 / 6);
      shell.box = merged(shell.box, box_around<T>(corners));
      area += sum_abs(normal) / 2;
      against += reversed ? 1 : 0;
    }
    const double rounding = area * epsilon<T> * max_abs(shell.box.max - shell.box.min);
    if (std::abs(shell.volume) <= rounding) return;
    const int sign = shell.volume > 0 ? 1 : -1;
    for (const auto& [slot, reversed] : shell.members)
      outward_[slot] = static_cast<std::int8_t>(reversed ? -sign : sign);
    shell.winding = 2 * against > shell.members.size() ? -sign : sign;
    shell.volume = std::abs(shell.volume);
    shell.volume_error = area * crack_;
    shells_.push_back(std::move(shell));
  }

  const Shell<T>* smallest_around(Index inner) {
    const Aabb<3, T>& box = shells_[inner].box;
    const auto may_hold = [&](Index outer) {
      return outer < inner && encloses(grown(shells_[outer].box, static_cast<T>(crack_)), box);
    };
    const auto holds = [&](Index outer) {
      return is_inside(shells_[inner], tree_of(shells_[outer]));
    };
    // The next larger one comes first, so that the layers of an onion do not each
    // list all the others.
    if (may_hold(inner - 1) && holds(inner - 1)) return &shells_[inner - 1];
    candidates_.clear();
    boxes_.overlapping({box.min, box.min}, [&](Index outer) {
      if (outer + 1 != inner && may_hold(outer)) candidates_.push_back(outer);
      return true;
    });
    std::ranges::sort(candidates_, std::greater());
    const auto found = std::ranges::find_if(candidates_, holds);
    return found != candidates_.end() ? &shells_[*found] : nullptr;
  }

  const Tree<3, T>& tree_of(Shell<T>& shell) const {
    if (shell.tree) return *shell.tree;
    std::vector<Entry<3, T>> entries;
    entries.reserve(shell.members.size());
    for (const auto& [slot, reversed] : shell.members)
      entries.push_back({box_around<T>(mesh_.corners(slot)), slot});
    shell.tree = std::make_unique<Tree<3, T>>();
    shell.tree->build(entries);
    return *shell.tree;
  }

  /// A shell can leave another only near that one's surface, so only there is each triangle tried.
  /// The two may touch.
  [[nodiscard]] bool is_inside(const Shell<T>& inner, const Tree<3, T>& outer) const {
    bool probed = false;
    for (const ClosedShells::Member& member : inner.members) {
      const Corners own = mesh_.corners(member.slot);
      bool near = false;
      bool crosses = false;
      outer.overlapping(grown(box_around<T>(own), static_cast<T>(crack_)), [&](Index slot) {
        const Corners other = mesh_.corners(slot);
        near = true;
        crosses = pierces(own, other, crack_) || pierces(other, own, crack_);
        return !crosses;
      });
      if (crosses) return false;
      if ((probed && !near) || !mesh_.has_area(member.slot)) continue;
      const Point<3> inwards = unit_or(glm::cross(own[1] - own[0], own[2] - own[0])) *
                               static_cast<double>(-outward_[member.slot]);
      const Point<3> probe = (own[0] + own[1] + own[2]) / 3.0 + inwards * crack_;
      if (!winds_round(mesh_.data, outer, probe, watertight_,
                       [&](Index slot) { return outward_[slot]; }))
        return false;
      probed = true;
    }
    return probed;
  }

  const WeldedMesh<T>& mesh_;
  double crack_;
  bool watertight_;
  std::vector<std::int8_t> outward_;  ///< By slot: 1 if it faces out of its own shell, or -1.
  std::vector<Shell<T>> shells_;      ///< The largest first.
  Tree<3, T> boxes_;
  std::vector<Index> candidates_;
};

}  // namespace

template <std::floating_point T>
MeshInterior find_interior(const WeldedMesh<T>& mesh) {
  ClosedShells closed = find_closed_shells(mesh);
  if (closed.shells.empty()) return {{}, closed.first_open, true};
  return {Nesting<T>(mesh, closed).facing(), closed.first_open, closed.watertight};
}

#define CHOQUE_INTERIOR(T) template MeshInterior find_interior(const WeldedMesh<T>&);
CHOQUE_FOR_EACH_3D_SCALAR(CHOQUE_INTERIOR)

}  // namespace choque::detail
