#include "support/show.hpp"

using namespace choque;
using namespace docs;

int main() {
  // [step]
  const Box<2> square{{0, 0}, {1, 1}};
  const auto diamond = [](float x, float y) {
    return Box<2>{{x, y}, {1, 1}, Rotation<2>::from_angle(45 * degrees)};
  };
  for (const Box<2>& b : {diamond(2, 0), diamond(3, 0), diamond(2, 2)}) {
    say("at ", b.center, ": bounds overlap ", overlaps(bounds(square), bounds(b)),
        "; SAT: ", collide(square, b));
  }
  // [step]
  save("rotated.svg",
       to_svg(explain(square, diamond(2, 0)), "The diamond's tip is inside the square"));
  save("rotated-apart.svg",
       to_svg(explain(square, diamond(2, 2)), "Only an axis of b separates these"));
}
