#include "../1.0/check.hpp"

using namespace choque;
using namespace released;

template <int D, class T>
void queries() {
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

int main() {
  IN_EACH_SPACE(queries);
  return exit_code();
}
