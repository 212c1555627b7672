#include "support/picture.hpp"
#include "support/show.hpp"

using namespace choque;
using namespace docs;

// [step]
using Edge = std::array<Vec<2>, 2>;

/// Keeps the part of an edge where dot(normal, point) <= offset. One end at least must be there.
Edge clipped(Edge edge, const Vec<2>& normal, float offset) {
  const float first = glm::dot(normal, edge[0]) - offset;
  const float second = glm::dot(normal, edge[1]) - offset;
  if (first > 0 || second > 0)
    edge[first > 0 ? 0 : 1] = glm::mix(edge[0], edge[1], first / (first - second));
  return edge;
}

int main() {
  const Box<2> table{{0, -1}, {2, 1}};
  const Box<2> plank{{1.5F, 0.3F}, {1.5F, 0.5F}};
  const Edge incident{plank.vertices()[0], plank.vertices()[1]};
  const Edge kept = clipped(clipped(incident, {1, 0}, 2), {-1, 0}, 2);
  say("the incident edge: ", incident[0], " to ", incident[1]);
  say("clipped: ", kept[0], " to ", kept[1]);
  const Manifold<2> found = *manifold(table, plank);
  for (const auto& point : found.points)
    say("the library: ", point.position, ", depth ", point.depth);
  // [step]

  Picture picture("The plank's lower edge, clipped to the sides of the table's top",
                  {{-5, -2.2F}, {6, 1.4F}});
  picture.shape(table, {colour::first, 2, 0.16});
  picture.shape(plank, {colour::second, 2, 0.16});
  for (const float x : {-2.0F, 2.0F})
    picture.line(Edge{{{x, -2.2F}, {x, 1.4F}}}, {colour::ink, 1, 0, true});
  picture.line(kept, {colour::overlap, 4});
  for (const auto& point : found.points) picture.dot(point.position, colour::ink);
  picture.label({-1, 0.25F}, "reference face", colour::first);
  picture.label({1, -0.5F}, "kept", colour::overlap);
  picture.label({2.6F, -0.5F}, "cut off", colour::second);
  save("clipping.svg", picture.svg());
  // [step]
}
// [step]
