#include "support/show.hpp"

using namespace choque;
using namespace docs;

// [step]
void colision(const char* what, const Shape<2>& a, const Shape<2>& b) {
  say(what, ": ", collide(a, b));
}

int main() {
  const auto square = *Convex<2>::hull(Box<2>{{0, 0}, {0.5F, 0.5F}}.vertices());
  colision("squares 0.5 apart", square, transformed(square, {{0.5F, 0}}));
  colision("squares 2 apart", square, transformed(square, {{2, 0}}));
  colision("circles 1.5 apart", Circle{{0, 0}, 1}, Circle{{1.5F, 0}, 1});
  colision("square and circle", square, Circle{{0.8F, 0.9F}, 0.6F});
  colision("circle and AABB", Circle{{0, 0}, 1}, Aabb<2>{{0.75F, -1}, {3, 1}});
  // [step]
  save("dispatch.svg", to_svg(explain(square, Circle{{0.8F, 0.9F}, 0.6F}),
                              "A circle at a corner needs one more axis"));
  // [step]
}
// [step]
