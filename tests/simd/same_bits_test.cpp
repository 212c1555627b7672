#include <bit>
#include <cstdint>

#include "support/generators.hpp"
#include "support/testing.hpp"

namespace choque::test {
namespace {

/// FNV-1a over the bits of results. Zero's sign is left out.
class Hash {
 public:
  template <class N>
    requires std::is_arithmetic_v<N>
  void add(N number) {
    const auto bits = std::bit_cast<std::uint64_t>(static_cast<double>(number) + 0.0);
    for (unsigned shift = 0; shift < 64; shift += 8)
      value = (value ^ (bits >> shift & 0xffU)) * 0x100000001b3U;
  }

  template <int D, class T>
  void add(const Vec<D, T>& v) {
    for (int axis = 0; axis < D; ++axis) add(v[axis]);
  }

  void operator()(const std::copyable auto&... values) { (add(values), ...); }

  std::uint64_t value = 0xcbf29ce484222325U;
};

/// Rotations come from quaternions and from one angle, so that the C library has little say.
template <int D, class T>
Shape<D, T> fixed_shape(Dice& dice) {
  Pose<D, T> pose{dice.point<D, T>(-2, 2)};
  if constexpr (D == 3) pose.rotation = dice.rotation<D, T>();
  for (std::size_t turns = dice.below(12); turns > 0; --turns)
    pose.rotation = pose.rotation * turn<D, T>(0.5);
  std::vector<Vec<D, T>> points(dice.pick<std::size_t>({6, 30, 100}));
  for (Vec<D, T>& point : points) point = dice.direction<D, T>();
  const Vec<D, T> half = dice.point<D, T>(0.2, 1);
  const Box<D, T> box{points[0], half};
  const Capsule<D, T> capsule{points[0], points[1], half.x};
  std::vector<Shape<D, T>> shapes{Aabb<D, T>{-half, half},
                                  Sphere<D, T>{points[0], half.x},
                                  box,
                                  capsule,
                                  Triangle<D, T>{points[0], points[1], points[2]},
                                  Convex<D, T>::hull(points).value(),
                                  Compound<D, T>::create({box, capsule}).value()};
  if constexpr (D == 3) {
    shapes.push_back(Cylinder<T>{points[0], points[1], half.x});
    shapes.push_back(Cone<T>{points[0], points[1], half.x});
  }
  return transformed(shapes[dice.below(shapes.size())], pose);
}

template <int D, class T>
void hash_pairs(Dice& dice, Hash& hash) {
  for (int i = 0; i < 400; ++i) {
    const Shape<D, T> a = fixed_shape<D, T>(dice);
    const Shape<D, T> b = fixed_shape<D, T>(dice);
    const Ray<D, T> ray{dice.point<D, T>(-3, 3), dice.point<D, T>(-3, 3)};
    const Separation<D, T> apart = distance(a, b);
    hash(overlaps(a, b), apart.distance, apart.point_a, measure(a), bounds(a).min);
    if (const auto found = manifold(a, b)) {
      hash(found->normal, found->depth);
      for (const ContactPoint<D, T>& point : found->points)
        hash(point.position, point.depth, point.id);
    }
    if (const auto hit = raycast(a, ray)) hash(hit->t, hit->normal);
    if (const auto hit = sweep(a, ray.direction, b)) hash(hit->t, hit->normal, hit->point);
  }
}

template <int D, class T>
void hash_scene(Dice& dice, Hash& hash) {
  std::vector<Aabb<D, T>> boxes(3000);
  for (Aabb<D, T>& box : boxes)
    box = Aabb<D, T>::from_corner(dice.point<D, T>(0, 30), Vec<D, T>(T(0.7)));
  for (const Pair pair : *find_pairs(boxes)) hash(pair.a, pair.b);
  HitMask hits;
  overlaps(ball<D, T>(9, 9, 8), AabbBatch<D, T>(boxes), hits);
  for (const std::size_t index : hits.indices()) hash(index);

  World<D, T> world;
  for (int i = 0; i < 40; ++i) {
    const Shape<D, T> shape = fixed_shape<D, T>(dice);
    const Id id = world.add(shape, {dice.point<D, T>(-5, 5)}).value();
    if (i % 4 == 0) hash(world.move_and_slide(id, dice.point<D, T>())->position);
  }
  const Id lift = world.add(block<D, T>(-9, -7, 9, -6)).value();
  CharacterController<D, T> hero(world.add(ball<D, T>(0, 0, 0.5), {vec<D, T>(0, -5.5)}).value());
  for (int frame = 0; frame < 40; ++frame) {
    world.set_position(lift, vec<D, T>(0.02 * frame, 0.1 * frame)).value();
    hash(hero.move(world, dice.point<D, T>(-0.3, 0.2))->position);
  }
  world.update();
  for (const BodyContact<D, T>& contact : world.contacts())
    hash(contact.a.index, contact.b.index, contact.depth);
}

template <std::floating_point T>
void hash_meshes(Dice& dice, Hash& hash) {
  const Mesh<T> ground = terrain<T>(12, [&](double, double) { return dice.uniform(); });
  for (int i = 0; i < 100; ++i) {
    const Pose<3, T> pose{dice.point<3, T>(-3, 3), dice.rotation<3, T>()};
    const Mesh<T> placed = transformed(ground, pose);
    const Shape<3, T> shape = shifted(fixed_shape<3, T>(dice), pose * vec<3, T>(6, 0, 6));
    const Ray<3, T> ray{pose * vec<3, T>(6, 5, 6), dice.point<3, T>(-9, 9)};
    hash(bounds(placed).max, distance(ground, placed).distance, distance(shape, placed).distance);
    if (const auto hit = raycast(placed, ray)) hash(hit->t, hit->normal, hit->part);
    if (const auto hit = sweep(shape, ray.direction, placed)) hash(hit->t, hit->normal);
    if (const auto found = collide(placed, shape)) hash(found->depth, found->normal, found->part_a);
    if (const auto push = push_out(placed, shape)) hash(*push);
    std::vector<Manifold<3, T>> merged;
    merged_manifolds(shape, placed, merged, T(0.1));
    for (const Manifold<3, T>& each : merged)
      hash(each.normal, each.points[0].position, each.points[0].id);
  }
}

template <std::floating_point T>
void hash_grounds(Dice& dice, Hash& hash) {
  std::vector<T> heights(144);
  for (T& height : heights) height = static_cast<T>(dice.uniform());
  const HeightField<T> field = HeightField<T>::create(heights, 12, {1, 1}).value();
  const Shape<3, T> grounds[] = {field, scaled(field, vec<3, T>(1.5, -2, 0.9)).value(),
                                 HalfSpace<3, T>{vec<3, T>(0.1, 1, -0.2), 0}};
  for (std::size_t i = 0; i < 150; ++i) {
    const Shape<3, T>& ground = grounds[i % 3];
    const Shape<3, T> shape = shifted(fixed_shape<3, T>(dice), vec<3, T>(6, 0, 6));
    const Ray<3, T> ray{vec<3, T>(6, 5, 6), dice.point<3, T>(-9, 9)};
    hash(distance(shape, ground).distance);
    if (const auto hit = raycast(ground, ray)) hash(hit->t, hit->normal, hit->part);
    if (const auto hit = sweep(shape, ray.direction, ground)) hash(hit->t, hit->normal);
    if (const auto found = manifold(ground, shape)) hash(found->depth, found->points[0].position);
  }
}

template <int D, class T>
void hash_space(Hash& hash) {
  Dice dice(2026);
  hash_pairs<D, T>(dice, hash);
  hash_scene<D, T>(dice, hash);
  if constexpr (D == 3) {
    hash_meshes<T>(dice, hash);
    hash_grounds<T>(dice, hash);
  }
}

/// A change to the library's arithmetic may change this value. A change of instruction set,
/// compiler or CPU may not: CTest runs it on each instruction set, and so does every preset.
TEST(SameBits, AFixedSceneHasOneHashEverywhere) {
  Hash hash;
  hash_space<2, float>(hash);
  hash_space<2, double>(hash);
  hash_space<3, float>(hash);
  hash_space<3, double>(hash);
  EXPECT_EQ(hash.value, 13879566338797845998U);
}

}  // namespace
}  // namespace choque::test
