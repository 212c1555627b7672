#include "support/show.hpp"

using namespace choque;
using namespace docs;

int main() {
  // [step]
  const Box<2> room{{0, 0}, {5, 5}};
  const Box<2> crate{{1, 0}, {1, 1}};
  const Interval<float> a = project(room, {1, 0});
  const Interval<float> b = project(crate, {1, 0});
  const float shared = std::min(a.max, b.max) - std::max(a.min, b.min);
  const Contact<2> contact = *collide(room, crate);

  for (const float push : {shared, contact.depth}) {
    const Box<2> moved = transformed(crate, {contact.normal * push});
    say("pushed by ", push, ": still penetrates ", penetrates(room, moved));
  }
  // [step]
  save("contained.svg",
       to_svg(explain(room, crate), "The shadows share a length of 2, but the way out is 5"));
}
