#include <set>

#include "trials/scene.hpp"
#include "trials/trials.hpp"

namespace choque::test {
namespace {

template <int D, class T>
void check_collide(const Scene<D, T>& scene) {
  const auto contact = collide(scene.a, scene.b);
  require(overlaps(scene.a, scene.b) == contact.has_value(), "overlaps agrees with collide");
  require(penetrates(scene.a, scene.b) == (contact && contact->depth > 0),
          "penetrates agrees with collide");
  if (!contact) {
    require_at_most(-scene.truth.length, scene.error, "the depth of a missed pair");
    return;
  }
  const Spot normal = unit_normal(contact->normal);
  const Solid& piece_a = scene.solid_a.at(contact->part_a);
  const Solid& piece_b = scene.solid_b.at(contact->part_b);
  require(contact->depth >= 0, "depth is not negative");
  require_at_most(-scene.truth.length, contact->depth + scene.error, "the true depth");
  if (scene.convex()) {
    require_near(contact->depth, -scene.truth.length, scene.error, "the depth");
    require_near(piece_a.height(normal) + piece_b.height(-normal), contact->depth, scene.error,
                 "the overlap along the normal");
  } else {
    require_at_most(gap(piece_a, piece_b).length, scene.error, "the gap between the named parts");
  }
}

/// The reference confirms that the push parts the shapes. No contact may then be deeper.
template <int D, class T>
void check_push_out(const Scene<D, T>& scene) {
  const auto push = push_out(scene.a, scene.b);
  const auto contact = collide(scene.a, scene.b);
  require(!push == !contact, "push_out agrees with collide");
  if (!push) return;
  require_at_most(-gap(scene.solid_a, moved(scene.solid_b, spot(*push))).length, scene.error,
                  "the depth after the push");
  require_at_most(contact->depth, glm::length(spot(*push)) + scene.error,
                  "the depth, against the push");
  // Two points at the origin have no size for the error to be a share of.
  if (scene.convex() && scene.error > 0)
    require_near(glm::length(spot(*push)), -scene.truth.length, 2 * scene.error,
                 "the length of the push");
}

/// Along a normal that is not its own, a piece's point may be anywhere across the depth.
template <int D, class T>
void check_points_of_pieces(const Scene<D, T>& scene, const Manifold<D, T>& found) {
  for (const ContactPoint<D, T>& point : found.points) {
    require(point.depth <= found.depth, "a point is no deeper than its manifold");
    const Real allowed = std::abs(Real{point.depth}) / 2 + scene.error;
    require_at_most(std::min(gap({scene.solid_a.at(found.part_a)}, spot(point.position)),
                             gap({scene.solid_b.at(found.part_b)}, spot(point.position))),
                    allowed, "the gap from a contact point to the nearer piece");
    require_at_most(std::max(gap({scene.solid_a.at(found.part_a)}, spot(point.position)),
                             gap({scene.solid_b.at(found.part_b)}, spot(point.position))),
                    3 * allowed, "the gap from a contact point to the farther piece");
  }
}

template <int D, class T>
void check_swapped(const Scene<D, T>& scene) {
  const auto forwards = collide(scene.a, scene.b);
  const auto backwards = collide(scene.b, scene.a);
  if (!forwards || !backwards) {
    require(!forwards == !backwards || std::abs(scene.truth.length) <= scene.error,
            "swapping keeps the verdict");
  } else if (scene.convex()) {
    const Spot normal = -unit_normal(backwards->normal);
    require_near(backwards->depth, forwards->depth, scene.error, "the swapped depth");
    require_near(scene.solid_a[0].height(normal) + scene.solid_b[0].height(-normal),
                 forwards->depth, scene.error, "the overlap against the swapped normal");
  }
}

template <int D, class T>
void check_distance(const Scene<D, T>& scene) {
  const Separation<D, T> found = distance(scene.a, scene.b);
  require((found.distance == 0) == overlaps(scene.a, scene.b), "distance agrees with overlaps");
  require_near(found.distance, std::max(scene.truth.length, Real{0}), scene.error, "the distance");
  require_near(glm::distance(spot(found.point_a), spot(found.point_b)), found.distance, scene.error,
               "the span of the closest points");
  require_at_most(gap({scene.solid_a.at(found.part_a)}, spot(found.point_a)), scene.error,
                  "the gap from point_a to a");
  require_at_most(gap({scene.solid_b.at(found.part_b)}, spot(found.point_b)), scene.error,
                  "the gap from point_b to b");
}

template <int D, class T>
void check_points(const Scene<D, T>& scene, const Manifold<D, T>& found, T margin = 0) {
  std::set<std::uint32_t> ids;
  T deepest = -endless<T>;
  for (const ContactPoint<D, T>& point : found.points) {
    const Spot half = spot(found.normal) * Real{point.depth / 2};
    require(point.depth >= std::min(-margin, found.depth) && point.depth <= found.depth,
            "a point is no deeper than the contact");
    require(ids.insert(point.id).second, "ids differ within a manifold");
    require_at_most(gap(scene.solid_a, spot(point.position) + half), scene.error,
                    "the gap from a contact point to a");
    require_at_most(gap(scene.solid_b, spot(point.position) - half), scene.error,
                    "the gap from a contact point to b");
    deepest = std::max(deepest, point.depth);
  }
  // On a patch that is level to within 1 in 64, depths within 1/512 of its width are equal.
  // The width is at most twice the span from one point.
  Real span = 0;
  for (const ContactPoint<D, T>& point : found.points)
    span = std::max(span, glm::distance(spot(point.position), spot(found.points[0].position)));
  const bool level = found.points.size() > 2 &&
                     std::ranges::all_of(found.points, [&](const ContactPoint<D, T>& point) {
                       return found.depth - point.depth <= span / 32 + scene.error;
                     });
  require_near(deepest, found.depth, scene.error + (level ? span / 256 : 0),
               "the depth of the deepest point");
}

template <int D, class T>
void check_manifolds(const Scene<D, T>& scene) {
  const auto contact = collide(scene.a, scene.b);
  const auto found = manifold(scene.a, scene.b);
  std::vector<Manifold<D, T>> all(1);
  manifolds(scene.a, scene.b, all);
  require(!found == !contact && all.empty() == !contact, "manifolds agree with collide");
  if (!found) return;
  require(found->normal == contact->normal && found->depth == contact->depth,
          "a manifold has the push of collide");
  for (const Manifold<D, T>& each : all) {
    require(!each.points.empty(), "a manifold has a point");
    require_at_most(each.depth, contact->depth, "the depth of one piece");
    check_points_of_pieces(scene, each);
  }
  if (scene.convex()) check_points(scene, *found);
}

template <int D, class T>
void check_margin(const Scene<D, T>& scene, T margin) {
  const auto contact = collide(scene.a, scene.b, margin);
  const auto found = manifold(scene.a, scene.b, margin);
  std::vector<Manifold<D, T>> all;
  manifolds(scene.a, scene.b, all, margin);
  require(!found == !contact && all.empty() == !contact,
          "manifolds agree with collide in a margin");
  require(overlaps(scene.a, scene.b) == (contact && contact->depth >= 0),
          "only a gap has a negative depth");
  if (!contact)
    return require_at_most(margin, scene.truth.length + scene.error, "the margin of a missed pair");
  require_at_most(scene.truth.length, margin + scene.error, "the gap within the margin");
  require(found->normal == contact->normal && found->depth == contact->depth,
          "a manifold has the push of collide in a margin");
  if (contact->depth < 0) require_near(contact->depth, -scene.truth.length, scene.error, "the gap");
  merged_manifolds(scene.a, scene.b, all, margin);
  require_at_most(-scene.truth.length,
                  std::ranges::max(all, {}, &Manifold<D, T>::depth).depth + scene.error,
                  "the true depth, against the merged manifolds");
  if (!scene.convex()) return;
  const Spot normal = unit_normal(contact->normal);
  require_near(contact->depth, -scene.truth.length, scene.error, "the signed depth");
  require_near(scene.solid_a[0].height(normal) + scene.solid_b[0].height(-normal), contact->depth,
               scene.error, "the signed overlap along the normal");
  check_points(scene, *found, margin);
}

template <int D, class T>
void check_overlaps_in_margin(const Scene<D, T>& scene, T margin) {
  std::vector<Manifold<D, T>> plain;
  std::vector<Manifold<D, T>> in_margin;
  manifolds(scene.a, scene.b, plain);
  manifolds(scene.a, scene.b, in_margin, margin);
  std::erase_if(in_margin, [](const Manifold<D, T>& each) { return each.depth < 0; });
  require(in_margin.size() == plain.size(), "a margin adds only gaps");
  for (std::size_t i = 0; i < plain.size(); ++i) {
    require(in_margin[i].normal == plain[i].normal, "a margin keeps the normal of an overlap");
    require_near(in_margin[i].depth, plain[i].depth, scene.error, "an overlap's depth in a margin");
  }
}

template <int D, class T>
void check_explanation(const Scene<D, T>& scene) {
  if (!scene.convex()) return;
  const Explanation<D, T> told = explain(scene.a, scene.b);
  const AxisTrial<D, T>& deciding = told.axes.at(told.deciding);
  if (told.contact)
    require_near(deciding.overlap, told.contact->depth, scene.error, "the deciding overlap");
  if (!told.contact)
    require_at_most(deciding.overlap, scene.error, "the overlap on the separating axis");
  for (const AxisTrial<D, T>& trial : told.axes) {
    if (trial.source == AxisSource::ParallelEdges) continue;
    const Spot axis = unit_normal(trial.axis);
    require_near(trial.a.max, scene.solid_a[0].height(axis), scene.error, "the end of a's shadow");
    require_near(trial.b.min, -scene.solid_b[0].height(-axis), scene.error,
                 "the start of b's shadow");
    require_at_most(deciding.overlap, trial.overlap + scene.error, "the least overlap");
  }
}

template <int D, class T>
void check_all(const Scene<D, T>& scene, T margin) {
  scene.described("", [&] {
    check_collide(scene);
    check_swapped(scene);
    check_push_out(scene);
    check_distance(scene);
    check_manifolds(scene);
    check_margin(scene, margin);
    check_overlaps_in_margin(scene, margin);
    if (scene.convex()) check_margin(scene, endless<T>);
    check_explanation(scene);
  });
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
void Trials<D, T>::pair_of(const Shape<D, T>& a, const Shape<D, T>& b, T margin) {
  check_all(Scene<D, T>(a, b), margin);
}

template <int D, class T>
  requires Space<D, T>
void Trials<D, T>::pair(Dice& dice, std::size_t kind_a, std::size_t kind_b, Tally& tally) {
  Stage<D, T> stage(dice);
  const auto scene = Scene<D, T>::draw(stage, kind_a, kind_b);
  if (scene.unbounded()) return;
  check_all(scene, stage.length());
  ++(scene.truth.length <= 0 ? tally.hits : tally.misses);
  tally.decided_by_edges += scene.truth.length < 0 && scene.truth.needs_edges ? 1 : 0;
}

/// Within rounding of touching either verdict is right, but every query must give the same one.
/// The gap is bisected, which leads to where the verdict changes.
template <int D, class T>
  requires Space<D, T>
void Trials<D, T>::verdicts(Dice& dice, std::size_t kind_a, std::size_t kind_b, Tally& tally) {
  Stage<D, T> stage(dice);
  const auto scene = Scene<D, T>::draw(stage, kind_a, kind_b);
  if (scene.unbounded()) return;
  const Shape<D, T>& a = scene.a;
  Real gap = scene.error;
  for (int step = 0; step < 20; ++step) {
    const Shape<D, T> b =
        shifted(scene.b, Vec<D, T>(scene.truth.normal * (gap - scene.truth.length)));
    const bool overlap = overlaps(a, b);
    const auto in_margin = collide(a, b, static_cast<T>(4 * scene.error));
    scene.described(" with b moved to a gap of " + text(gap), [&] {
      require(collide(a, b).has_value() == overlap, "overlaps agrees with collide");
      require((distance(a, b).distance == 0) == overlap, "distance agrees with overlaps");
      require((in_margin && in_margin->depth >= 0) == overlap, "only a gap has a negative depth");
    });
    ++(overlap ? tally.hits : tally.misses);
    gap += std::ldexp(overlap ? scene.error : -scene.error, -step);
  }
}

CHOQUE_TRIAL(pair, Dice&, std::size_t, std::size_t, Tally&);
template void Trials<3, float>::pair_of(const Shape<3, float>&, const Shape<3, float>&, float);
template void Trials<3, double>::pair_of(const Shape<3, double>&, const Shape<3, double>&, double);
CHOQUE_TRIAL(verdicts, Dice&, std::size_t, std::size_t, Tally&);

}  // namespace choque::test
