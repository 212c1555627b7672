#include <sstream>
#include <vector>

#include "check.hpp"

using namespace choque;
using namespace released;

static_assert(ContactPoints<2>::capacity == 2 && ContactPoints<3, double>::capacity == 4);
static_assert(std::derived_from<Manifold<3>, Contact<3>>);

namespace {

template <int D, class T>
void contacts() {
  const Aabb<D, T> floor{at<D, T>(-5, -1, -5), at<D, T>(5, 0, 5)};
  const Capsule<D, T> log{at<D, T>(-1, 0.25), at<D, T>(1, 0.25), T(0.5)};
  const Sphere<D, T> resting{at<D, T>(0, 1), 1};
  CHECK(overlaps(floor, resting) && !penetrates(floor, resting) && penetrates(log, floor));
  CHECK(collide(floor, resting)->depth == 0 && !collide(floor, Sphere<D, T>{at<D, T>(0, 2), 1}));
  const auto [normal, depth, part_a, part_b] = *collide(floor, Shape<D, T>(log));
  CHECK(is(normal, 0, 1) && is(depth, 0.25) && part_a == 0 && part_b == 0);

  const std::optional<Manifold<D, T>> found = manifold(log, floor);
  CHECK(is(found->normal, 0, -1) && found->points.size() == 2 && !found->points.empty());
  CHECK(found->points[0].id != found->points[1].id && found->points.begin()->depth > 0);
  for (const auto& [position, sunk, id] : found->points)
    CHECK(is(position, position.x < 0 ? -1 : 1, -0.125) && is(sunk, 0.25));

  const Aabb<D, T> wall{at<D, T>(1.375, 0, -5), at<D, T>(2, 5, 5)};
  const Compound<D, T> corner = *Compound<D, T>::create({floor, wall});
  std::vector<Manifold<D, T>> all(7);
  manifolds(corner, log, all);
  CHECK(all.size() == 2 && is(all[0].normal, 0, 1) && all[1].part_a == 1 && all[1].part_b == 0);
  CHECK(is(all[1].normal, -1, 0) && is(all[1].depth, 0.125) && collide(log, corner)->part_b == 0);
}

template <int D, class T>
void distances_and_casts() {
  const Box<D, T> box{at<D, T>(0, 0), at<D, T>(1, 1, 1)};
  const Sphere<D, T> ball{at<D, T>(5, 0), 1};
  const auto [apart, on_a, on_b, part_a, part_b] = distance(box, ball);
  CHECK(is(apart, 3) && is(on_a, 1, 0) && is(on_b, 4, 0) && part_a == 0 && part_b == 0);
  const Separation<D, T> none = distance(ball, ball);
  CHECK(none.distance == 0 && none.point_a == none.point_b && none.part_a == none.part_b);
  CHECK(is(closest_point(box, at<D, T>(5, 0.5, 0.25)), 1, 0.5, 0.25));
  CHECK(contains(ball, at<D, T>(6, 0)) && !contains(box, at<D, T>(6, 0)));

  const auto [t, point, normal, part] = *raycast(ball, {at<D, T>(0, 0), at<D, T>(2, 0)});
  CHECK(is(t, 2) && is(point, 4, 0) && is(normal, -1, 0) && part == 0);
  const RayHit<D, T> inside = *raycast(box, {at<D, T>(0, 0), at<D, T>(2, 0)});
  CHECK(inside.t == 0 && is(inside.normal, -1, 0) && is(inside.point, 0, 0) && inside.part == 0);
  CHECK(!raycast(ball, {at<D, T>(0, 0), at<D, T>(2, 0), 1}));

  const auto [share, place, into, mover, struck] = *sweep(ball, at<D, T>(-6, 0), box);
  CHECK(is(share, 0.5) && is(place, 1, 0) && is(into, -1, 0) && mover == 0 && struck == 0);
  const Box<D, T> on_top{at<D, T>(-3, 2), at<D, T>(1, 1, 1)};
  CHECK(!sweep(on_top, at<D, T>(6, 0), box));
  const Sphere<D, T> sunk{at<D, T>(0, 1.5), 1};
  const std::optional<SweepHit<D, T>> deeper = sweep(sunk, at<D, T>(0, -1), box);
  CHECK(deeper->t == 0 && deeper->part_a == deeper->part_b && !sweep(sunk, at<D, T>(0, 1), box));
}

template <int D, class T>
void explanations() {
  const Box<D, T> box{at<D, T>(0, 0), at<D, T>(1, 1, 1)};
  const Explanation<D, T> told = explain(box, Box<D, T>{at<D, T>(1.5, 0), at<D, T>(1, 1, 1)});
  const auto& [a, b, contact, axes, deciding, omitted] = told;
  CHECK(a.kind() == ShapeKind::Box && b.kind() == ShapeKind::Box && is(contact->depth, 0.5));
  CHECK(axes.size() == (D == 2 ? 4 : 15) && omitted == 0);
  const AxisTrial<D, T>& trial = told.axes[told.deciding];
  const auto& [source, label, axis, shadow_a, shadow_b, overlap] = axes[deciding];
  CHECK(source == AxisSource::FaceOfA && label == "face 0 of a" && is(axis, 1, 0));
  CHECK(is(shadow_a.max, 1) && is(shadow_b.min, 0.5) && is(overlap, 0.5));
  CHECK(trial.source == source && trial.label == label && trial.axis == axis);
  CHECK(trial.a.max - trial.b.min == trial.overlap && told.contact && told.omitted == 0);

  std::ostringstream out;
  out << told;
  CHECK(out.str() == to_string(told) && out.str().find("face 0 of a") != std::string::npos);
  CHECK(to_svg(told).starts_with("<svg") &&
        to_svg(told, "a<b").find("a&lt;b") != std::string::npos);
}

void braced_arguments() {
  const Aabb<3> floor{{-5, -1, -5}, {5, 0, 5}};
  const Sphere<3> ball{{0, 4, 0}, 1};
  CHECK(is(sweep(ball, {0, -100, 0}, floor)->t, 0.03) && !sweep(Circle{}, {0, -1}, Circle{{5, 0}}));
  CHECK(is(raycast(ball, {{-9, 4, 0}, {2, 0, 0}})->t, 4));
  CHECK(!raycast(ball, {.origin = {-9, 4, 0}, .direction = {1, 0, 0}, .max_t = 7}));
  CHECK(contains(ball, {0, 5, 0}) && is(closest_point(floor, {7, 2, 1}), 5, 0, 1));
  const Sphere<3> broken{{std::nanf(""), 0, 0}, 1};
  CHECK(!overlaps(broken, floor) && std::isnan(distance(broken, ball).distance));
}

template <int D, class T>
void margins_and_pieces() {
  const Aabb<D, T> left{at<D, T>(-4, -1, -4), at<D, T>(0, 0, 4)};
  const Aabb<D, T> right{at<D, T>(0, -1, -4), at<D, T>(4, 0, 4)};
  const Compound<D, T> floor = *Compound<D, T>::create({left, right});
  const Box<D, T> crate{at<D, T>(0, 1.25), at<D, T>(1, 1, 1)};
  CHECK(!collide(floor, crate) && is(collide(floor, crate, T(0.5))->depth, -0.25));
  CHECK(is(manifold(left, crate, T(0.5))->points[0].depth, -0.25));

  std::vector<Manifold<D, T>> all;
  manifolds(floor, crate, all, T(0.5));
  CHECK(all.size() == 2);
  merged_manifolds(floor, crate, all, T(0.5));
  CHECK(all.size() == 1 && is(all[0].normal, 0, 1, 0));
  merged_manifolds(floor, crate, all);
  CHECK(all.empty() && !push_out(floor, crate));
  CHECK(is(*push_out(floor, transformed(crate, {at<D, T>(0, -0.5)})), 0, 0.25, 0));

  CHECK(is(signed_distance(crate, crate.center), -1));
  std::vector<RayHit<D, T>> hits;
  raycast_all(floor, {at<D, T>(-5, -0.5), at<D, T>(1, 0)}, hits);
  CHECK(hits.size() == 1 && is(hits[0].t, 1));

  const Capsule<D, T> blade{at<D, T>(0, 0), at<D, T>(4, 0), 0};
  const Sphere<D, T> post{at<D, T>(std::sqrt(2.0), std::sqrt(2.0)), 1};
  const auto hit = sweep_turning(blade, {}, {at<D, T>(0, 0), quarter_turn<D, T>()}, post);
  CHECK(hit && is(hit->t, 1.0 / 6));
}

}  // namespace

int main() {
  IN_EACH_SPACE(margins_and_pieces);
  IN_EACH_SPACE(contacts);
  IN_EACH_SPACE(distances_and_casts);
  IN_EACH_SPACE(explanations);
  braced_arguments();
  return exit_code();
}
