#include "examples/level.hpp"
#include "support/model.hpp"
#include "support/picture.hpp"
#include "support/show.hpp"

using namespace choque;
using namespace docs;

namespace {

const Capsule<3> figure{{0, 0.3F, 0}, {0, 1.5F, 0}, 0.3F};

Vec<3> area_of(const Triangle<3>& triangle) {
  return glm::cross(triangle.b - triangle.a, triangle.c - triangle.a);
}

/// Whether a triangle is level enough, whichever way it is wound.
bool is_level(const Triangle<3>& triangle, float least_cosine) {
  return std::abs(area_of(triangle).y) > least_cosine * glm::length(area_of(triangle));
}

/// Above the largest level triangle that has room. Of equal ones it takes the highest, which is not
/// the underside of a slab.
Vec<3> find_start(const Mesh<>& level) {
  std::optional<Vec<3>> start;
  float largest = 0;
  for (std::size_t i = 0; i < level.triangle_count(); ++i) {
    const Triangle<3> triangle = level.triangle(i);
    const float area = std::abs(area_of(triangle).y);
    const Vec<3> place = (triangle.a + triangle.b + triangle.c) / 3.0F + Vec<3>(0, 0.25F, 0);
    const bool better = !start || std::pair(area, place.y) > std::pair(largest, start->y);
    if (!better || !is_level(triangle, 0.9F) || overlaps(transformed(figure, {place}), level))
      continue;
    largest = area;
    start = place;
  }
  if (!start)
    throw std::runtime_error(
        "no level floor has room for a character 1.8 high: try --up z or --scale");
  return *start;
}

void describe(const Mesh<>& level) {
  double area = 0;
  for (std::size_t i = 0; i < level.triangle_count(); ++i)
    area += glm::length(area_of(level.triangle(i))) / 2;
  const Vec<3> size = bounds(level).max - bounds(level).min;
  say(level.triangle_count(), " triangles; size ", size, "; area ", std::round(area * 100) / 100);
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
    for (int turns = 0; turns < 3; ++turns) {
      if (raycast(level, {moved.position + heading * 0.2F + Vec<3>(0, 1, 0), {0, -1, 0}, 3})) break;
      heading = Vec<3>(heading.z, 0, -heading.x);
    }
    if (frame % 6 == 0) path.emplace_back(moved.position.x, -moved.position.z);
  }
  say("on the floor in ", on_floor, " of 3600 frames");
  // [walk]
  return path;
}

void draw(const Mesh<>& level, const std::vector<Vec<2>>& path) {
  const auto from_above = [](const Vec<3>& point) { return Vec<2>(point.x, -point.z); };
  const auto [low, high] = bounds(level);
  Picture picture("A minute's walk, seen from above", {{low.x, -high.z}, {high.x, -low.z}});
  for (std::size_t i = 0; i < level.triangle_count(); ++i) {
    const Triangle<3> triangle = level.triangle(i);
    if (!is_level(triangle, 0.7F)) continue;
    picture.shape(
        Triangle<2>{from_above(triangle.a), from_above(triangle.b), from_above(triangle.c)},
        {colour::first, 0.3, 0.08});
  }
  picture.line(path, {colour::overlap, 1.5});
  picture.dot(path.front(), colour::gap);
  save("walk.svg", picture.svg());
}

struct Request {
  Path folder;  ///< What the name of the file is relative to.
  Path file;
  Mat<3> up{1};
  float scale = 1;
};

Request read_request(std::span<char*> words) {
  Request request;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string word = words[i];
    const std::string value = word.starts_with("--") && ++i < words.size() ? words[i] : "";
    if (word == "--from") {
      request.folder = value;
    } else if (word == "--up") {
      if (value != "y" && value != "z") throw std::runtime_error("--up takes y or z");
      request.up = value == "z" ? Mat<3>(1, 0, 0, 0, 0, -1, 0, 1, 0) : Mat<3>(1);
    } else if (word == "--scale") {
      std::istringstream number(value);
      if (!(number >> request.scale) || !number.eof() || request.scale <= 0)
        throw std::runtime_error("--scale takes a positive number, such as 0.01");
    } else if (word.starts_with("--") || !request.file.empty()) {
      throw std::runtime_error(word + " is not understood: give FILE, --up z and --scale FACTOR");
    } else {
      request.file = word;
    }
  }
  if (request.file.empty() && request.up * request.scale != Mat<3>(1))
    throw std::runtime_error("--up and --scale are for a file, and none is named");
  return request;
}

}  // namespace

int main(int count, char** arguments) {
  Request request;
  try {
    request = read_request({arguments + 1, arguments + count});
    const Mesh<> level = request.file.empty() ? yard()
                                              : read_model((request.folder / request.file).string(),
                                                           request.up * request.scale);
    describe(level);
    draw(level, walk(level));
  } catch (const std::runtime_error& error) {
    std::cerr << (request.file.empty() ? "walk" : request.file.string()) << ": " << error.what()
              << '\n';
    return 1;
  }
}
