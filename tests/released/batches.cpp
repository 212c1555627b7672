#include <glm/gtc/matrix_transform.hpp>
#include <vector>

#include "check.hpp"

using namespace choque;
using namespace released;

static_assert(BatchShape<Circle> && BatchShape<Box<3, double>> && !BatchShape<Triangle<2>>);
static_assert(AnyBatch<BoxBatch<2>> && AnyBatch<AabbView<3>> && !AnyBatch<std::vector<Circle>>);
static_assert(std::same_as<SphereBatch<2>, Batch<Circle>> && BoxBatch<3>::column_count == 15);
static_assert(std::same_as<AabbBatch<2, double>::Scalar, double>);
static_assert(std::forward_iterator<HitMask::Iterator>);

namespace {

template <int D, class T>
void containers() {
  SphereBatch<D, T> balls;
  CHECK(balls.empty());
  balls.reserve(20);
  balls.resize(2);
  balls.push_back({at<D, T>(5, 6), 7});
  balls.set(0, {at<D, T>(1, 2), 3});
  CHECK(balls.size() == 3 && balls.capacity() >= 20 && balls[1].radius == 0);
  balls.swap_remove(1);
  balls.center(1)[0] += 1;
  balls.radius()[1] = 8;
  CHECK(is(balls[0].center, 1, 3) && is(balls[1].center, 5, 6) && balls.column(D)[1] == 8);
  CHECK(balls.data()[balls.capacity()] == 3 && std::as_const(balls).column(0).size() == 2);
  balls.pop_back();
  CHECK(throws(ErrorCode::BadIndex, [&] { CHECK(balls[1].radius == 8); }));
  balls.clear();
  CHECK(balls.empty() && balls.capacity() >= 20);

  AabbBatch<D, T> aligned(std::vector<Aabb<D, T>>{{at<D, T>(1, 2), at<D, T>(3, 4)}});
  CHECK(aligned.min(1)[0] == 2 && aligned.max(0)[0] == 3 && is(aligned[0].max, 3, 4));
  BoxBatch<D, T> boxes{{at<D, T>(1, 2), at<D, T>(3, 4), quarter_turn<D, T>()}};
  CHECK(boxes.half_extents(1)[0] == 4 && boxes[0].rotation == quarter_turn<D, T>());
}

template <int D, class T>
void queries() {
  const SphereBatch<D, T> balls{{at<D, T>(0, 0), 1}, {at<D, T>(5, 0), 1}, {at<D, T>(9, 0), 1}};
  const Sphere<D, T> blast{at<D, T>(7, 0), 2};
  HitMask hits;
  CHECK(overlaps(blast, balls, hits) == 2 && hits.size() == 3 && hits.count() == 2);
  const HitMask::Indices indices = hits.indices();
  CHECK(!hits[0] && hits[2] && !hits[99] && indices.size() == 2 && !indices.empty());
  CHECK(std::vector<std::size_t>(indices.begin(), indices.end()) == std::vector<std::size_t>{1, 2});
  for (const Isa isa : Isa::available()) {
    HitMask again;
    CHECK(overlaps(Shape<D, T>(blast), balls, again, isa) == 2 && again == hits);
    CHECK(contains(balls, at<D, T>(6, 0), again, isa) == 1 && again[1]);
    CHECK(*overlaps_each(balls, balls, again, isa) == 3);
    const BatchRayHit<D, T> hit = *raycast(balls, {at<D, T>(20, 0), at<D, T>(-1, 0)}, isa);
    CHECK(hit.index == 2 && is(hit.t, 10) && is(hit.point, 10, 0) && is(hit.normal, 1, 0));
  }
  CHECK(fails_with(overlaps_each(balls, BoxBatch<D, T>(), hits), ErrorCode::SizeMismatch));

  const std::vector<T> zeros(3, 0);
  const std::vector<T> far(3, 50);
  VecView<D, T> motions;
  motions.fill(zeros);
  motions[1] = far;
  CHECK(*overlaps_swept(Sphere<D, T>{at<D, T>(5, 20), 1}, balls, motions, hits) == 1 && hits[1]);
}

template <int D, class T>
void capsules_contacts_and_rays() {
  CapsuleBatch<D, T> posts{{at<D, T>(0, 0), at<D, T>(0, 2), 1},
                           {at<D, T>(5, 0), at<D, T>(5, 2), 1}};
  posts.b(1)[1] = 3;
  CHECK(posts.a(0)[1] == 5 && posts.radius()[0] == 1 && is(posts[1].b, 5, 3));
  std::vector<BatchContact<D, T>> contacts;
  CHECK(collide(Sphere<D, T>{at<D, T>(3.5, 1), 1}, posts, contacts) == 1 && contacts[0].index == 1);
  CHECK(is(contacts[0].normal, 1, 0) && is(contacts[0].depth, 0.5));
  CHECK(*collide_each(posts, posts, contacts) == 2 && is(contacts[1].depth, 2));

  const std::array rays{Ray<D, T>{at<D, T>(-9, 1), at<D, T>(1, 0)},
                        Ray<D, T>{at<D, T>(-9, 9), at<D, T>(1, 0)}};
  std::vector<std::optional<RayHit<D, T>>> hits;
  CHECK(raycast_each(posts[0], rays, hits) == 1 && is(hits[0]->t, 8) && !hits[1]);
}

void cameras() {
  const Frustum<> frustum = *Frustum<>::from_matrix(glm::perspectiveRH_NO(1.0F, 1.0F, 1.0F, 10.0F),
                                                    ClipDepth::MinusOneToOne);
  const std::vector<Aabb<3>> boxes{{{0, 0, 2}, {1, 1, 3}}, {{0, 0, -3}, {1, 1, -2}}};
  HitMask visible;
  CHECK(cull(frustum, AabbBatch<3>(boxes), visible) == 1 && visible[1]);
  const Bvh<3> tree = *Bvh<3>::create(boxes);
  std::uint32_t seen = 0;
  tree.overlapping(frustum, [&](std::uint32_t index) { seen += 1 + index; });
  CHECK(seen == 2 && frustum.planes.size() == 6 && is(tree.raycast(frustum.ray({0, 0}))->t, 1));
}

void views() {
  const std::vector<float> x{0, 0};
  const std::vector<float> y{1, 9};
  const std::vector<float> radius{0.1F, 0.1F};
  const std::vector<float> dx{500, 500};
  const std::vector<float> dy{0, 0};
  const SphereView<2> bullets{.center = {x, y}, .radius = radius};
  const Aabb<2> wall{{100, 0}, {100.01F, 5}};
  HitMask hits;
  CHECK(*overlaps_swept(wall, bullets, {dx, dy}, hits, Isa::scalar()) == 1 && hits[0]);
  const AabbView<2> strips{.min = {x, y}, .max = {dx, y}};
  CHECK(contains(strips, {7, 9}, hits) == 1 && hits[1]);
  CHECK(*overlaps_each(strips, bullets, hits) == 2 &&
        raycast(strips, {{3, 0}, {0, 1}})->index == 0);
  const auto [centres, radii] = bullets;
  const auto [lows, highs] = strips;
  CHECK(centres[1][1] == 9 && radii.size() == 2 && lows[0][0] == 0 && highs[0][0] == 500);
}

}  // namespace

int main() {
  IN_EACH_SPACE(containers);
  IN_EACH_SPACE(queries);
  IN_EACH_SPACE(capsules_contacts_and_rays);
  cameras();
  views();
  return exit_code();
}
