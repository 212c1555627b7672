#include "support/show.hpp"

using namespace choque;
using namespace docs;

int main() {
  // [step]
  say("radius 2, 3 apart: ", overlaps(Circle{{0, 0}, 2}, Circle{{3, 0}, 2}));
  say("radius 1, 3 apart: ", overlaps(Circle{{0, 0}, 1}, Circle{{3, 0}, 1}));

  const Sphere<3> a{{0, 0, 0}, 2};
  say("spheres 3 apart: ", collide(a, Sphere<3>{{1, 2, 2}, 2}));
  say("spheres 6 apart: ", collide(a, Sphere<3>{{2, 4, 4}, 2}));
  // [step]
  save("circles.svg", to_svg(explain(Circle{{0, 0}, 2}, Circle{{3, 0}, 2}),
                             "Two circles have one axis: the line through their centres"));
}
