#include "lesson/gjk.hpp"
#include "support/picture.hpp"
#include "support/show.hpp"

using namespace choque;
using namespace docs;

int main() {
  // [step]
  const auto a = *Convex<2>::hull({{0, 0}, {4, 0}, {0, 3}});
  const auto b = *Convex<2>::hull({{4, 3}, {7, 2}, {8, 4}, {6, 6}, {3, 6}});
  const std::vector<Round> rounds = gjk(a, b);
  for (const Round& round : rounds)
    say("corner ", round.simplex.c, ": no farther than ", glm::length(round.nearest));
  const Separation<2> apart = distance(a, b);
  say("the library: ", apart.distance, ", from ", apart.point_a, " to ", apart.point_b);
  // [step]

  Picture picture("Two shapes are as far apart as b - a is from the origin",
                  {{-1, -1.5F}, {21, 6.5F}});
  picture.shape(a, {colour::first, 2, 0.16});
  picture.shape(b, {colour::second, 2, 0.16});
  picture.label({1, 1}, "a", colour::first);
  picture.label({5.7F, 4.2F}, "b", colour::second);
  picture.arrow(apart.point_a, apart.point_b, colour::gap);
  const Pose<2> beside{{12, 0}};
  picture.shape(transformed(*Convex<2>::hull(difference(a, b)), beside), {colour::faint, 1, 0.1});
  for (std::size_t i = 0; i < rounds.size(); ++i) {
    picture.shape(transformed(rounds[i].simplex, beside), {colour::ink, 1, 0, true});
    picture.dot(beside * rounds[i].simplex.c, colour::ink);
    picture.label(beside * rounds[i].simplex.c + Vec<2>(0.4F, 0.4F), text(i + 1));
  }
  picture.label(beside * Vec<2>(4, 5), "b - a");
  picture.label(beside * Vec<2>(-0.4F, -0.5F), "origin");
  picture.arrow(beside.position, beside * rounds.back().nearest, colour::gap);
  save("gjk.svg", picture.svg());
}
