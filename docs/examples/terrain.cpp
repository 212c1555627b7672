#include "choque/choque.hpp"
#include "support/show.hpp"

using namespace choque;
using namespace docs;

int main() {
  // [edit]
  HeightField<> field =
      *HeightField<>::create(std::vector<float>(10'000), 100, {1, 1}, {.solid = true});
  World<3> world;
  const Id ground = *world.add(field, {}, {.kind = BodyKind::Static});
  CharacterController<3> hero(*world.add(Sphere<3>{{0, 0.5F, 0}, 0.5F}, {{41, 0, 61}}));

  field = *field.with_heights(40, 60, std::vector<float>(9, 2), 3);  // a mound of 3 by 3 samples
  world.set_shape(ground, field).value();
  say("the hero is lifted to ", hero.move(world, {0, -0.1F, 0})->position);
  // [edit]
}
