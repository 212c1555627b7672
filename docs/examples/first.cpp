#include <choque/choque.hpp>
#include <cstdio>

int main() {
  const choque::Box<3> crate{{0, 0, 0}, {1, 1, 1}};  // centre, half extents
  const choque::Sphere<3> ball{{1.25F, 0, 0}, 0.5F};
  if (const auto contact = collide(crate, ball)) {
    std::printf("move the ball %g along x\n", contact->normal.x * contact->depth);
  }
}
