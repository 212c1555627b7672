#include <choque/choque.hpp>
#include <cstdio>

/// Prints answers to the last bit, so that builds with different flags can be compared.
namespace {

using namespace choque;

void print(std::floating_point auto value) { std::printf("%a\n", static_cast<double>(value)); }

template <int D, class T>
void print(const Vec<D, T>& vector) {
  for (int axis = 0; axis < D; ++axis) print(vector[axis]);
}

/// Every call that returns a struct small enough for registers on some CPU.
template <int D, class T>
void print_small_results(const Rotation<D, T>& turn) {
  const Vec<D, T> point(Vec<3, T>(5, T(0.5), T(0.25)));
  const Box<D, T> box{Vec<D, T>(T(0)), Vec<D, T>(T(1)), turn};
  const Sphere<D, T> ball{point, 2};
  const Pose<D, T> pose{point, turn};
  print(closest_point(box, point));
  print(support(box, point));
  print(bounds(ball).max);
  print(bounds(ball).vertices()[1]);
  print(box.vertices()[2]);
  print(transformed(ball, pose).center);
  print(transformed(bounds(ball), pose).center);
  print(inverse(turn * turn).matrix()[0]);
  print(inverse(pose * pose).position);
  print(SphereBatch<D, T>{ball}[0].center);
  print(distance(box, ball).point_a);
  print(collide(box, box)->normal);
  print(sweep(ball, -point, box)->point);
}

#ifdef CATCHES
bool catches_an_error() {
  try {
    validate(Circle{{0, 0}, -1}).value();
  } catch (const ResultError& error) {
    return error.code() == ErrorCode::NegativeSize;
  }
  return false;
}
#endif

}  // namespace

int main() {
#ifdef CATCHES
  if (!catches_an_error()) return 1;
#endif

  // By name, since GLM's macros reorder the arguments of its constructor.
  glm::quat quat;
  quat.w = 0.9F;
  quat.x = 0.1F;
  quat.y = 0.2F;
  quat.z = 0.3F;
  const auto turn = Rotation<3>::from_quat(quat);
  print_small_results(turn);
  print_small_results(Rotation<3, double>::from_axis_angle({1, 2, 3}, 1));
  print_small_results(Rotation<2>::from_angle(1));
  print_small_results(Rotation<2, double>::from_angle(1));

  const Box<3> box{{0, 0, 0}, {1, 2, 3}, turn};
  const Convex<3> wedge = *Convex<3>::hull({{1, 0, 0}, {4, 0, 1}, {2, 3, 0}, {0, 1, 2}});
  const Sphere<3> ball{{9, 0.3F, 0}, 1};
  const auto contact = manifold(box, wedge);
  const auto hit = raycast(wedge, {ball.center, {-1, 0.1F, 0.1F}});
  if (!contact || !hit) return 1;
  print(contact->depth);
  print(contact->points[0].position);
  print(hit->t);
  print(Mesh<>::create(wedge.vertices(), {0, 1, 2})->triangle(0).c);

  World<3> world;
  world.add(box).value();
  print(world.raycast({ball.center, {-1, 0, 0}})->normal);
  print(world.move_and_slide(*world.add(ball), {-9, 0, 0})->position);
  HitMask hits;
  const bool batch_works = overlaps(ball, SphereBatch<3>{ball, {}}, hits) == 1;
  return batch_works && find_pairs(std::array{bounds(box), bounds(wedge)})->size() == 1 ? 0 : 1;
}
