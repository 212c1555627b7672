#include "shapes/outline/triangulate.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <tuple>

#include "shapes/outline/front.hpp"

namespace choque::detail {
namespace {

/// An edge of the boundary, or what is left of it, that runs to the right from the sweep line.
struct Strand {
  std::uint32_t edge;
  Point<2> right;
  int weight;  ///< How much the winding number grows across it, going up.
};

/// An edge that the sweep line crosses. Edges that lie on each other are one,
/// of their summed weight.
struct ActiveEdge {
  std::uint32_t edge;
  Point<2> left;
  Point<2> right;
  int weight;
  int winding_above;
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

/// Moves a vertical line from left to right, from one point that has corners to the next.
///
/// Two edges that cross are next to each other on the line before it reaches the crossing, so it is
/// enough to test new neighbours. Rings that cross at a corner, and misplaced holes, show instead
/// as a winding number other than 0 or 1. Rings that only touch do neither.
class Sweep {
 public:
  explicit Sweep(const Boundary& boundary)
      : boundary_(boundary), filler_(boundary), ring_met_(boundary.rings.size()) {}

  /// Passes all the corners at one point. The first stands for them in the triangles.
  Result<void> pass(std::span<const std::uint32_t> corners) {
    const Point<2>& here = boundary_.corners[corners[0]].at;
    auto above = line_.lower_bound(here);
    const ActiveEdge* const below = above == line_.begin() ? nullptr : &*std::prev(above);
    const bool inside_below = below != nullptr && below->winding_above > 0;
    start_strands(corners);

    Front upper;
    bool ended = false;
    for (; above != line_.end() && side_of_line(above->left, above->right, here) == 0;
         ended = true) {
      // An edge that goes on is cut here. The stretch below it, if any, is then closed.
      if (above->right != here) strands_.push_back({above->edge, above->right, above->weight});
      if (above->right != here) passing_ = above->edge;
      note_winding(above->winding_above);
      upper.corners.clear();
      upper.corners.swap(above->front.corners);
      if (!upper.corners.empty()) filler_.add_below(upper, corners[0]);
      above = line_.erase(above);
    }
    if (inside_below && !ended) {
      Filler::split(below->front, upper);
      filler_.add_below(upper, corners[0]);
    }
    if (inside_below) filler_.add_above(below->front, corners[0]);
    if (inside_below && strands_.empty()) Filler::join(below->front, upper);

    const auto first =
        begin_edges(corners[0], below != nullptr ? below->winding_above : 0, above, upper);
    note_fault(corners);
    const bool has_lower = first != line_.begin() && first != line_.end();
    if (auto ok = has_lower ? check_neighbours(first) : Result<void>(); !ok) return ok;
    return above != first && above != line_.end() ? check_neighbours(above) : Result<void>();
  }

  Result<std::vector<CornerTriple>> finish() {
    if (fault_) return *fault_;
    if (filler_.triangles.empty())
      return Error{ErrorCode::Flat, "the outline and its holes leave no area"};
    return std::move(filler_.triangles);
  }

 private:
  using Line = std::set<ActiveEdge, Upwards>;

  void start_strands(std::span<const std::uint32_t> corners) {
    const Point<2>& here = boundary_.corners[corners[0]].at;
    strands_.clear();
    passing_.reset();
    misplaced_ = false;
    for (const std::uint32_t index : corners) {
      const Corner& corner = boundary_.corners[index];
      const int weight = boundary_.inside_sides[corner.ring];
      const Point<2>& next = boundary_.corners[corner.next].at;
      const Point<2>& previous = boundary_.corners[corner.previous].at;
      if (comes_before(here, next)) strands_.push_back({index, next, weight});
      if (comes_before(here, previous)) strands_.push_back({corner.previous, previous, -weight});
    }
    while (!waiting_.empty() && waiting_.begin()->first == std::pair(here.x, here.y)) {
      strands_.push_back(waiting_.begin()->second);
      passing_ = strands_.back().edge;
      waiting_.erase(waiting_.begin());
    }
  }

  /// Puts the strands on the line, from the bottom up, and returns the lowest.
  Line::iterator begin_edges(std::uint32_t corner, int winding, Line::iterator above,
                             Front& upper) {
    const Point<2>& here = boundary_.corners[corner].at;
    std::ranges::sort(strands_, [&](const Strand& a, const Strand& b) {
      const int side = side_of_line(here, a.right, b.right);
      return side != 0 ? side > 0
                       : std::tuple(a.right.x, a.right.y, a.edge) <
                             std::tuple(b.right.x, b.right.y, b.edge);
    });
    auto first = above;
    for (std::size_t i = 0; i < strands_.size();) {
      Strand shortest = strands_[i];
      for (++i; i < strands_.size() && side_of_line(here, shortest.right, strands_[i].right) == 0;
           ++i) {
        shortest.weight += strands_[i].weight;
        if (strands_[i].right != shortest.right)
          waiting_.emplace(std::pair(shortest.right.x, shortest.right.y), strands_[i]);
      }
      winding += shortest.weight;
      note_winding(winding);
      const auto added =
          line_.insert(above, {shortest.edge, here, shortest.right, shortest.weight, winding});
      if (first == above) first = added;
      if (winding <= 0) continue;
      // The highest carries on the stretch above the point. Those below it open new ones.
      added->front.corners = i == strands_.size() ? std::move(upper.corners) : std::list{corner};
      added->front.latest = added->front.corners.begin();
    }
    return first;
  }

  [[nodiscard]] Result<void> check_neighbours(Line::iterator upper) const {
    const std::uint32_t lower = std::prev(upper)->edge;
    if (boundary_.edges_cross(lower, upper->edge)) return boundary_.crossing(lower, upper->edge);
    return {};
  }

  void note_winding(int winding) { misplaced_ |= winding < 0 || winding > 1; }

  /// It is reported only if no edges cross outright, since that is then the real fault.
  void note_fault(std::span<const std::uint32_t> corners) {
    std::uint32_t new_hole = 0;
    for (const std::uint32_t corner : corners) {
      const std::uint32_t ring = boundary_.corners[corner].ring;
      if (!ring_met_[ring]) new_hole = std::max(new_hole, ring);
      ring_met_[ring] = true;
    }
    if (!misplaced_ || fault_is_known_) return;
    const bool rings_meet = corners.size() > 1 || passing_;
    const bool starts_misplaced = new_hole != 0 && !fault_;
    fault_is_known_ = starts_misplaced || rings_meet;
    if (rings_meet && !starts_misplaced) {
      fault_ = boundary_.crossing(corners[0], passing_.value_or(corners.back()));
    } else if (starts_misplaced) {
      fault_ = Error{ErrorCode::MisplacedHole,
                     ring_name(new_hole) + " lies outside the outline, or inside another hole",
                     new_hole - 1};
    } else {
      fault_ = boundary_.crossing(boundary_.corners[corners[0]].previous, corners[0]);
    }
  }

  const Boundary& boundary_;
  Filler filler_;
  Line line_;
  std::vector<bool> ring_met_;

  /// The rest of each edge that lay on a shorter one, by the point at which that one ends.
  std::multimap<std::pair<double, double>, Strand> waiting_;

  /// At the present point: the strands that start, an edge that passes through, and whether a
  /// winding number beside it is wrong.
  std::vector<Strand> strands_;
  std::optional<std::uint32_t> passing_;
  bool misplaced_ = false;

  std::optional<Error> fault_;
  bool fault_is_known_ = false;  ///< Until rings meet, it is known only that they cross further on.
};

}  // namespace

Result<std::vector<CornerTriple>> triangulate(const Boundary& boundary) {
  const std::vector<Corner>& corners = boundary.corners;
  std::vector<std::uint32_t> order(corners.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::sort(
      order, {}, [&](std::uint32_t i) { return std::tuple(corners[i].at.x, corners[i].at.y, i); });

  Sweep sweep(boundary);
  for (auto first = order.begin(); first != order.end();) {
    const auto last = std::find_if(
        first, order.end(), [&](std::uint32_t i) { return corners[i].at != corners[*first].at; });
    if (auto ok = sweep.pass({first, last}); !ok) return ok.error();
    first = last;
  }
  return sweep.finish();
}

}  // namespace choque::detail
