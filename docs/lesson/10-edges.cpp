#include "support/show.hpp"

using namespace choque;
using namespace docs;

int main() {
  // [step]
  const Box<3> a{{0, 0, 0}, {1, 1, 1}, Rotation<3>::from_axis_angle({1, 0, 0}, 45 * degrees)};
  const Box<3> b{{0, 3.2F, 0}, {1, 1, 1}, Rotation<3>::from_axis_angle({0, 0, 1}, 45 * degrees)};
  std::cout << explain(a, b);
  // [step]
  save("edges.svg", to_svg(explain(a, b), "Two crossed edges: every face axis overlaps"));
}
