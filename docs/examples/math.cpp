#include <iostream>

#include "choque/io.hpp"

using namespace choque;

int main() {
  // [everyday]
  const Aabb<2> room{{0, 0}, {4, 3}};
  const Aabb<2> door = grown(Aabb<2>{{4, 1}, {4, 2}}, {0.25F, 0});
  std::cout << merged(room, door) << '\n' << *intersection(room, door) << '\n';

  const Pose<2> open{{4, 2}, Rotation<2>::between({1, 0}, {0, 1})};
  std::cout << transformed(Ray<2>{{1, 0}, {1, 0}}, open) << '\n';
  std::cout << *Circle::around(room.vertices()) << '\n';
  std::cout << *collide(room, door) << '\n';
  // [everyday]

  // [saving]
  const Convex<2> wedge = transformed(*Convex<2>::hull({{4, 0}, {0, 3}, {0, 0}}), open);
  const std::vector<Vec<2>> corners = unposed(wedge).vertices();
  const Mat<3> place = wedge.pose().matrix();

  const Convex<2> loaded = transformed(*Convex<2>::hull(corners), Pose<2>::from_matrix(place));
  const bool same = manifold(room, loaded) == manifold(room, wedge);
  // [saving]
  return same ? 0 : 1;
}
