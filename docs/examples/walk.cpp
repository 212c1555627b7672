#include "examples/level.hpp"
#include "support/picture.hpp"
#include "support/show.hpp"

using namespace choque;
using namespace docs;

namespace {

const Capsule<3> figure{{0, 0.3F, 0}, {0, 1.5F, 0}, 0.3F};

Vec<3> area_of(const Triangle<3>& triangle) {
  return glm::cross(triangle.b - triangle.a, triangle.c - triangle.a);
}

/// Above the largest triangle that faces up, and has room.
Vec<3> find_start(const Mesh<>& level) {
  std::optional<Vec<3>> start;
  float largest = 0;
  for (std::size_t i = 0; i < level.triangle_count(); ++i) {
    const Triangle<3> triangle = level.triangle(i);
    const Vec<3> area = area_of(triangle);
    const Vec<3> place = (triangle.a + triangle.b + triangle.c) / 3.0F + Vec<3>(0, 0.25F, 0);
    if (area.y <= std::max(largest, 0.9F * glm::length(area)) ||
        overlaps(transformed(figure, {place}), level))
      continue;
    largest = area.y;
    start = place;
  }
  if (!start) throw std::runtime_error("no floor faces +y and has room for a character 1.8 high");
  return *start;
}

std::vector<Vec<2>> walk(const Mesh<>& level) {
  std::vector<Vec<2>> path;
  // [walk]
  World<3> world;
  world.add(level, {}, {.kind = BodyKind::Static}).value();
  CharacterController<3> hero(*world.add(figure, {find_start(level)}), {.step_height = 0.3F});

  constexpr float tick = 1.0F / 60;
  Vec<3> heading(-0.96F, 0, -0.28F);
  float rising = 0;
  int on_floor = 0;
  for (int frame = 0; frame < 3600; ++frame) {
    rising -= 10 * tick;
    const CharacterMove<3> moved =
        *hero.move(world, (heading * 4.0F + Vec<3>(0, rising, 0)) * tick);
    rising = moved.remaining.y / tick;
    on_floor += moved.on_floor ? 1 : 0;

    // It turns away from walls, and from drops of more than 2.
    const Vec<3> wall = moved.wall_normal * Vec<3>(1, 0, 1);
    if (glm::dot(wall, heading) < 0) heading = glm::reflect(heading, glm::normalize(wall));
    const Ray<3> ahead{moved.position + heading * 0.2F + Vec<3>(0, 1, 0), {0, -1, 0}, 3};
    if (!raycast(level, ahead)) heading = Vec<3>(heading.z, 0, -heading.x);
    if (frame % 6 == 0) path.emplace_back(moved.position.x, -moved.position.z);
  }
  say(level.triangle_count(), " triangles; on the floor in ", on_floor, " of 3600 frames");
  // [walk]
  return path;
}

void draw(const Mesh<>& level, const std::vector<Vec<2>>& path) {
  const auto from_above = [](const Vec<3>& point) { return Vec<2>(point.x, -point.z); };
  const auto [low, high] = bounds(level);
  Picture picture("A minute's walk, seen from above", {{low.x, -high.z}, {high.x, -low.z}});
  for (std::size_t i = 0; i < level.triangle_count(); ++i) {
    const Triangle<3> triangle = level.triangle(i);
    if (area_of(triangle).y <= 0.7F * glm::length(area_of(triangle))) continue;
    picture.shape(
        Triangle<2>{from_above(triangle.a), from_above(triangle.b), from_above(triangle.c)},
        {colour::first, 0.3, 0.08});
  }
  picture.line(path, {colour::overlap, 1.5});
  picture.dot(path.front(), colour::gap);
  save("walk.svg", picture.svg());
}

}  // namespace

int main(int count, char** arguments) {
  try {
    const Mesh<> level = count > 1 ? read_obj(arguments[1]) : yard();
    draw(level, walk(level));
  } catch (const std::runtime_error& error) {
    std::cerr << (count > 1 ? arguments[1] : "the yard") << ": " << error.what() << '\n';
    return 1;
  }
}
