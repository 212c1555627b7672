#include "support/picture.hpp"
#include "support/show.hpp"

using namespace choque;
using namespace docs;

int main() {
  // [step]
  const Aabb<2> button{{-4, -2}, {0, 2}};
  const Circle disc{{4, 0}, 2.5F};
  const Box<2> diamond{{11, 0}, {2, 2}, Rotation<2>::from_angle(45 * degrees)};
  say("on the button's edge: ", contains(button, {0, 1}));
  say("on the disc's rim: ", contains(disc, {5.5F, 2}));
  say("in the diamond's bounds: ", contains(bounds(diamond), {13, 2}));
  say("in the diamond: ", contains(diamond, {13, 2}));
  say("in a ball: ", contains(Sphere<3>{{0, 0, 0}, 3}, {1, 2, 2}));
  // [step]

  Picture picture("The dark points are contained, those on the boundary included",
                  {{-5, -3}, {15, 3}});
  const auto all = *Compound<2>::create({button, disc, diamond});
  picture.shape(all, {colour::first, 2, 0.16});
  for (int x = -5; x <= 15; ++x) {
    for (int y = -3; y <= 3; ++y)
      picture.dot(Vec<2>(x, y), contains(all, Vec<2>(x, y)) ? colour::overlap : "#d0d7de");
  }
  save("points.svg", picture.svg());
}
