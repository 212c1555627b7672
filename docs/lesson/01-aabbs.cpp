#include "support/show.hpp"

using namespace choque;
using namespace docs;

int main() {
  // [step]
  const auto square = [](float x, float y) { return Aabb<2>::from_corner({x, y}, {4, 4}); };
  for (const Aabb<2>& b : {square(3, 3), square(5, 0), square(4, 0)}) {
    say("corner ", b.min, ": overlaps ", overlaps(square(0, 0), b), ", penetrates ",
        penetrates(square(0, 0), b));
  }
  say("in 3D: ", overlaps(Aabb<3>{{0, 0, 0}, {4, 4, 4}}, Aabb<3>{{3, 3, 5}, {7, 7, 9}}));
  // [step]
  save("aabbs.svg", to_svg(explain(square(0, 0), square(5, 1)),
                           "They overlap on y, but the gap on x settles it"));
}
