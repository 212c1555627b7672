#include "query/composite/way_out.hpp"

#include <optional>
#include <ranges>

#include "math/instantiate.hpp"
#include "piece/features.hpp"
#include "query/composite/nearest_behind.hpp"
#include "query/composite/piece_sweep.hpp"
#include "query/convex/pair.hpp"

namespace choque::detail {
namespace {

/// A way out this many times as long as the deepest piece's own push means a buried shape. The
/// surfaces in touch then say little, so the sides of the whole are tried too.
constexpr double buried_ratio = 8;

/// Clearing both sides of a wedge takes this many clearances if it is two degrees wide.
constexpr double longest_detour = 64;

/// Each round of sliding ends against a few planes. Stopping early leaves a longer, valid push.
constexpr int max_slide_rounds = 16;

/// The first distance from `start` on at which b, moved along `direction`, is clear of every piece.
/// It gives up past `limit`.
template <int D, class T>
double clear_distance(const TwoShapes<D, T>& shapes, const Point<D>& direction, double start,
                      double limit) {
  const bool one_at_a_time = shapes.a.is_composite() && shapes.b.is_composite();
  // A pair may overlap and yet show no way on, through rounding or an invalid size. The step that
  // is then forced doubles each time, so the search passes `limit` in a bounded number of them.
  double forced =
      noise(shapes.a.enclosure(), shapes.b.enclosure()) + std::numeric_limits<double>::min();
  for (double distance = start, before = -1; distance <= limit && distance < infinity;) {
    if (distance == before) return distance;
    before = distance;
    const TwoShapes<D, T> moved = shapes.with_b_moved(direction * distance);
    moved.for_each_near(0, [&](PiecePair<D> pair) {
      pair.b.position += direction * (distance - before);
      const double slack = moved.slack(pair);
      const bool thin = moved.is_thin(pair, slack);
      PairContact<D> found;
      if (!moved.face_each_other(pair) || !contact(pair.a, pair.b, thin ? slack / 2 : 0, found) ||
          (!thin && found.push.depth <= slack + of_both(curved_noise(pair.a, pair.b))))
        return true;
      const double step = exit_distance(pair, direction, thin ? least_thickness * slack : 0, slack);
      const double least = std::max({forced, finest_exit * slack, curved_error(pair.a, pair.b)});
      if (!(step > least)) forced = 2 * least;
      distance += step > least ? step : least;
      return distance <= limit && !one_at_a_time;
    });
  }
  return infinity;
}

/// The offset nearest to `start` that is `clearance` in front of the plane of every contact, if a
/// few rounds find one. This is what leads out of a corner.
template <int D, class T>
std::optional<Point<D>> beyond_planes(const TwoShapes<D, T>& shapes, const Point<D>& start,
                                      double clearance) {
  constexpr std::size_t rounds = 4;
  std::array<Plane<D>, SurfacePlanes<D>::capacity * rounds> planes;
  std::size_t count = 0;
  std::optional<Point<D>> offset = start;
  for (std::size_t round = 0; round < rounds && offset; ++round) {
    const TwoShapes<D, T> moved = shapes.with_b_moved(*offset);
    // Exposed normals, then open faces, and last the hidden normals of pieces that have no face.
    std::array<SurfacePlanes<D>, 3> by_trust;
    // A thin piece is held by what it only nearly touches.
    const double reach = greater(clearance, moved.widest_slack());
    const PieceContacts<D, T> contacts(moved, reach, [&](const PieceContact<D>& piece) {
      const PiecePair<D> pair = moved.pair(piece.part_a, piece.part_b);
      const double slack = moved.slack(pair);
      const double gap =
          moved.is_thin(pair, slack) ? greater(clearance, least_thickness * slack) : clearance;
      if (!(piece.alone.push.depth > (gap > 0 ? -gap / 2 : slack))) return;
      const bool has_face = piece.open.depth < infinity;
      const Push<D>& push = has_face ? piece.open : piece.alone.push;
      const std::size_t rank_if_hidden = has_face ? 1 : 2;
      by_trust[piece.exposed ? 0 : rank_if_hidden].add(
          {{push.normal, push.depth + gap}, piece.part_a, piece.part_b});
    });
    const auto found = std::ranges::find_if_not(by_trust, &SurfacePlanes<D>::empty);
    if (found == by_trust.end()) break;
    for (const auto& [push, part_a, part_b] : found->span())
      planes[count++] = {-push.normal, -push.depth - glm::dot(push.normal, *offset - start)};
    offset = nearest_behind<D>({planes.data(), count}, Point<D>(0));
    if (offset) *offset += start;
  }
  return offset;
}

/// Slides b from a clear offset towards none, for as long as that gains more than `tolerance`.
template <int D, class T>
Point<D> slid_back(const TwoShapes<D, T>& shapes, Point<D> offset, double tolerance) {
  for (int round = 0; round < max_slide_rounds; ++round) {
    const double before = glm::length(offset);
    std::array<Plane<D>, 6> planes;
    for (std::size_t count = 0; count < planes.size(); ++count) {
      const Point<D> step =
          nearest_behind<D>({planes.data(), count}, Point<D>(0)).value_or(offset) - offset;
      if (max_abs(step) <= tolerance) break;
      const auto hit = PieceSweeps<D, T>::from_clear(shapes.with_b_moved(offset), -step);
      offset += step * (hit ? hit->impact.t : 1);
      if (!hit) break;
      planes[count] = {-hit->normal, -glm::dot(hit->normal, offset)};
    }
    if (glm::length(offset) >= before - tolerance) break;
  }
  return offset;
}

template <int D, class T>
class Search {
 public:
  Search(const TwoShapes<D, T>& shapes, double slack) : shapes_(shapes), slack_(slack) {
    best_ = signed_push(shapes.a.enclosure(), shapes.b.enclosure());
    best_.depth = greater(best_.depth, 0.0) + least_thickness * slack;
  }

  /// A direction is followed only while it is short of the plane that the best push so far ends on,
  /// and of twice its length.
  void start_along(const Point<D>& direction, double from = 0) {
    if (from == 0) {
      for (const Point<D>& earlier : std::span(tried_.data(), count_)) {
        if (same_normal(earlier, direction)) return;
      }
      if (count_ < tried_.size()) tried_[count_++] = direction;
    }
    const double limit = (best_.depth - slack_) / greater(glm::dot(direction, best_.normal), 0.5);
    const double distance = clear_distance(shapes_, direction, from, limit);
    if (distance == infinity) return;
    offer({direction, distance});
    const Point<D> offset = slid_back(shapes_, direction * distance, well_within(slack_));
    if (const double length = glm::length(offset); length < best_.depth - slack_) {
      const Point<D> normal = unit_or(offset, direction);
      offer({normal, clear_distance(shapes_, normal, length, best_.depth)});
    }
  }

  [[nodiscard]] const Push<D>& best() const { return best_; }

 private:
  void offer(const Push<D>& push) {
    if (push.depth < best_.depth) best_ = push;
  }

  const TwoShapes<D, T>& shapes_;
  double slack_;
  Push<D> best_;
  std::array<Point<D>, 32> tried_;
  std::size_t count_ = 0;
};

}  // namespace

template <int D, class T>
  requires Space<D, T>
Push<D> WayOut<D, T>::shortest(TwoShapes<D, T> shapes, const PieceContacts<D, T>& contacts) {
  shapes.a.set_focus(std::nullopt);
  shapes.b.set_focus(std::nullopt);
  SurfacePlanes<D> own;
  SurfacePlanes<D> open;
  contacts.for_each([&](const PieceContact<D>& piece) {
    if (piece.alone.push.depth < 0) return;
    own.add({piece.alone.push, piece.part_a, piece.part_b});
    if (piece.open.depth < infinity) open.add({piece.open, piece.part_a, piece.part_b});
  });
  const auto& [deepest, part_a, part_b] = own.span().front();
  const double slack = shapes.slack(shapes.pair(part_a, part_b));
  // No push is shorter than the deepest piece's own.
  const double least = deepest.depth + of_both(least_thickness * slack);
  if (const double distance = clear_distance(shapes, deepest.normal, deepest.depth, least);
      distance < infinity)
    return {deepest.normal, distance};

  Search<D, T> search(shapes, slack);
  const Push<D> past_enclosures = search.best();
  if (const auto offset = beyond_planes(shapes, Point<D>(0), 0); offset && *offset != Point<D>(0))
    search.start_along(unit_or(*offset), glm::length(*offset));
  const auto start_along = [&](const Point<D>& direction) {
    if (search.best().depth > least) search.start_along(direction);
  };
  for (const SurfacePlane<D>& plane : open.span() | std::views::reverse)
    start_along(plane.push.normal);
  for (const SurfacePlane<D>& plane : own.span()) start_along(plane.push.normal);
  if (search.best().depth > buried_ratio * least || open.empty()) {
    for (const Source<D, T>* source : {&shapes.a, &shapes.b}) {
      if (source->is_composite()) for_each_face_normal(source->enclosure(), start_along);
    }
  }
  // An enclosure is larger than its shape, so its push goes too far.
  if (search.best().depth == past_enclosures.depth) start_along(past_enclosures.normal);
  return search.best();
}

template <int D, class T>
  requires Space<D, T>
Point<D> WayOut<D, T>::with_clearance(const TwoShapes<D, T>& shapes, const Push<D>& push,
                                      double clearance) {
  const Point<D> lifted = push.normal * (push.depth + clearance);
  const std::optional<Point<D>> apart = beyond_planes(shapes, lifted, clearance);
  // In a snug fit there is no room, and it keeps touching the sides.
  return apart && max_abs(*apart - lifted) <= longest_detour * clearance ? *apart : lifted;
}

CHOQUE_INSTANTIATE(struct WayOut);

}  // namespace choque::detail
