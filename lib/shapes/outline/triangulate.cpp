#include "shapes/outline/triangulate.hpp"

#include <algorithm>
#include <iterator>
#include <list>
#include <numeric>
#include <set>
#include <tuple>

#include "math/exact.hpp"

namespace choque::detail {
namespace {

/// The left border of a stretch of the inside that is not yet filled: the corners from the start of
/// its lower edge to the start of its upper edge.
struct Front {
  std::list<std::uint32_t> corners;
  std::list<std::uint32_t>::iterator latest;
};

/// An edge that the sweep line crosses.
struct ActiveEdge {
  std::uint32_t edge;
  Point<2> left;
  Point<2> right;
  mutable bool inside_above = false;
  mutable Front front{};  ///< Of the stretch above it, if that is inside.
};

/// Orders edges, and a point among them, from the bottom of the sweep line up.
struct Upwards {
  using is_transparent = void;

  bool operator()(const ActiveEdge& edge, const Point<2>& point) const {
    return side_of_line(edge.left, edge.right, point) > 0;
  }

  bool operator()(const ActiveEdge& a, const ActiveEdge& b) const {
    if (a.left == b.left) return (*this)(a, b.right);
    return comes_before(a.left, b.left) ? (*this)(a, b.left) : !(*this)(b, a.left);
  }
};

/// Moves a vertical line from left to right, corner by corner.
///
/// Two edges that cross are next to each other on the line before it reaches the crossing, so it is
/// enough to test new neighbours.
class Sweep {
 public:
  explicit Sweep(const Boundary& boundary)
      : boundary_(boundary), ring_met_(boundary.rings.size()) {}

  Result<void> pass(std::uint32_t corner) {
    const Corner& here = boundary_.corners[corner];
    auto above = line_.lower_bound(here.at);
    const ActiveEdge* below = above == line_.begin() ? nullptr : &*std::prev(above);
    const bool inside_below = below != nullptr && below->inside_above;

    // Of the edges that end here, at most one has the inside above it.
    Front upper;
    std::size_t ended = 0;
    for (; above != line_.end() && side_of_line(above->left, above->right, here.at) == 0; ++ended) {
      if (above->right != here.at) return boundary_.crossing(above->edge, corner);
      if (above->inside_above) upper.corners.swap(above->front.corners);
      above = line_.erase(above);
    }
    check_nesting(here.ring, inside_below);

    if (ended == 0) {
      start(corner, inside_below ? &below->front : nullptr, upper);
    } else {
      extend(corner, inside_below ? &below->front : nullptr, upper);
    }
    return begin_edges(corner, below, above, upper);
  }

  std::vector<CornerTriple> triangles;

  /// Reported only if no edges cross, since a crossing is then the real fault.
  Result<void> nesting;

 private:
  using Line = std::set<ActiveEdge, Upwards>;

  [[nodiscard]] const Point<2>& at(std::uint32_t corner) const {
    return boundary_.corners[corner].at;
  }

  /// A ring's first corner tells where the whole ring lies.
  void check_nesting(std::uint32_t ring, bool inside) {
    const bool first = !ring_met_[ring];
    ring_met_[ring] = true;
    if (!first || ring == 0 || inside || !nesting) return;
    nesting =
        Error{ErrorCode::MisplacedHole,
              ring_name(ring) + " lies outside the outline, or inside another hole", ring - 1};
  }

  /// Adds a corner at the lower end of a front, and cuts off the triangles that it sees.
  void add_below(Front& front, std::uint32_t corner) {
    for (auto& list = front.corners; list.size() >= 2; list.pop_front()) {
      if (!cut({corner, *std::next(list.begin()), list.front()})) break;
    }
    front.latest = front.corners.insert(front.corners.begin(), corner);
  }

  void add_above(Front& front, std::uint32_t corner) {
    for (auto& list = front.corners; list.size() >= 2; list.pop_back()) {
      if (!cut({corner, list.back(), *std::next(list.rbegin())})) break;
    }
    front.latest = front.corners.insert(front.corners.end(), corner);
  }

  bool cut(const CornerTriple& triangle) {
    if (side_of_line(at(triangle[0]), at(triangle[1]), at(triangle[2])) <= 0) return false;
    triangles.push_back(triangle);
    return true;
  }

  /// Both edges begin here: they open a new stretch, or part the one around them.
  void start(std::uint32_t corner, Front* around, Front& upper) {
    if (around != nullptr) {
      std::list<std::uint32_t>& lower = around->corners;
      upper.corners.splice(upper.corners.end(), lower, std::next(around->latest), lower.end());
      upper.corners.push_front(lower.back());
      add_above(*around, corner);
    }
    add_below(upper, corner);
  }

  /// An edge ends here: the stretches on either side reach this corner, and join if there are two.
  void extend(std::uint32_t corner, Front* lower, Front& upper) {
    const bool has_upper = !upper.corners.empty();
    if (lower != nullptr) add_above(*lower, corner);
    if (!has_upper) return;
    add_below(upper, corner);
    if (lower != nullptr) {
      upper.corners.pop_front();
      lower->corners.splice(lower->corners.end(), upper.corners);
    }
  }

  Result<void> begin_edges(std::uint32_t corner, const ActiveEdge* below, Line::iterator above,
                           Front& upper) {
    const Corner& here = boundary_.corners[corner];
    if (boundary_.edges_meet(here.previous, corner))
      return boundary_.crossing(here.previous, corner);
    auto first = above;
    for (const auto& [edge, other] :
         {std::pair(here.previous, here.previous), std::pair(corner, here.next)}) {
      if (!comes_before(here.at, at(other))) continue;
      const auto added = line_.insert(above, {edge, here.at, at(other)});
      if (std::next(added) == first) first = added;
    }
    for (auto edge = first; edge != line_.end(); below = &*edge++) {
      if (below != nullptr && boundary_.edges_meet(below->edge, edge->edge))
        return boundary_.crossing(below->edge, edge->edge);
      if (edge == above) break;
      edge->inside_above = below == nullptr || !below->inside_above;
      if (edge->inside_above) {
        edge->front.corners.swap(upper.corners);
        edge->front.latest = edge->front.corners.begin();
      }
    }
    return {};
  }

  const Boundary& boundary_;
  std::vector<bool> ring_met_;
  Line line_;
};

}  // namespace

Result<std::vector<CornerTriple>> triangulate(const Boundary& boundary) {
  const std::vector<Corner>& corners = boundary.corners;
  std::vector<std::uint32_t> order(corners.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::sort(
      order, {}, [&](std::uint32_t i) { return std::tuple(corners[i].at.x, corners[i].at.y, i); });
  const auto twin =
      std::ranges::adjacent_find(order, {}, [&](std::uint32_t i) { return corners[i].at; });
  if (twin != order.end()) return boundary.crossing(twin[0], twin[1]);

  Sweep sweep(boundary);
  for (const std::uint32_t corner : order) {
    if (auto ok = sweep.pass(corner); !ok) return ok.error();
  }
  if (!sweep.nesting) return sweep.nesting.error();
  return std::move(sweep.triangles);
}

}  // namespace choque::detail
