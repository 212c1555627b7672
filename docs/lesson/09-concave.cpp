#include "support/picture.hpp"
#include "support/show.hpp"

using namespace choque;
using namespace docs;

int main() {
  // [step]
  const std::vector<Vec<2>> cup{{0, 0}, {8, 0}, {8, 5}, {6, 5}, {6, 2}, {2, 2}, {2, 5}, {0, 5}};
  const Circle ball{{4, 4}, 1};

  say(Convex<2>::from_outline(cup).error().message);
  const Convex<2> wrapped = *Convex<2>::hull(cup);
  const Compound<2> pieces = *Compound<2>::from_outline(cup);
  say("as its hull: ", collide(wrapped, ball));
  say("as ", pieces.part_count(), " pieces: ", collide(pieces, ball));
  say("dropped, the ball lands at ", sweep(ball, {0, -9}, pieces)->point);
  // [step]

  const Pose<2> beside{{11, 0}};
  Picture picture("The hull fills the cup; convex pieces do not", {{-1, -1.5F}, {20, 5.5F}});
  picture.shape(wrapped, {colour::first, 2, 0.16});
  picture.shape(pieces, {colour::faint, 0.6, 0, true});
  picture.shape(transformed(pieces, beside), {colour::first, 2, 0.16});
  for (const Circle& each : {ball, transformed(ball, beside)})
    picture.shape(each, {colour::second, 2, 0.16});
  picture.label({4, -1}, "a false hit", colour::overlap);
  picture.label({15, -1}, "no hit", colour::gap);
  save("concave.svg", picture.svg());
}
