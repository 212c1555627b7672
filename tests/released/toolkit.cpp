#include <choque/io.hpp>

#include "check.hpp"

using namespace choque;

int main() {
  const Aabb<2> room = merged(Aabb<2>{{0, 0}, {1, 1}}, grown(Aabb<2>{{3, 3}, {3, 3}}, 1));
  CHECK(room.center() == Vec<2>(2) && room.size() == Vec<2>(4) && intersection(room, room) == room);
  CHECK(to_string(converted<double>(grown(room, {1, 0}))) == "Aabb{min: (-1, 0), max: (5, 4)}");

  const Pose<3> pose{{1, 2, 3}, Rotation<3>::from_euler({0, 1, 0})};
  CHECK(Pose<3>::from_matrix(pose.matrix()) == interpolated(Pose<3>{}, pose, 1));
  CHECK(Rotation<3>::between({1, 0, 0}, {0, 1, 0}).to_euler().z > 1.5F);
  CHECK(transformed(Ray<3>{}, pose).origin == pose.position);
  CHECK(barycentric(Triangle<2>{{0, 0}, {2, 0}, {0, 2}}, {1, 1}) == Vec<3>(0, 0.5F, 0.5F));

  const auto points = room.vertices();
  const Convex<2> hull = *Convex<2>::hull(points);
  CHECK(*Aabb<2>::around(points) == room && unposed(hull).pose() == Pose<2>{});
  CHECK(encloses(*Circle::around(points), hull) && encloses(*Box<2>::around(points), hull));
  CHECK(encloses(*Capsule<2>::around(points), hull) && encloses(*simplified(hull, 3), hull));
  CHECK(encloses(HalfSpace<2>::through({0, 4}, {0, 1}), hull) &&
        triangulated(hull, 0.01F)->size() == 2);
  return released::exit_code();
}
