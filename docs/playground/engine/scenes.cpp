#include <algorithm>
#include <optional>
#include <stdexcept>

#include "answers.hpp"
#include "examples/platformer.hpp"
#include "lesson/scatter.hpp"
#include "outline.hpp"
#include "shapes.hpp"

namespace playground {
namespace {

using namespace choque;

struct Race {
  Sphere<3> query;
  SphereBatch<3> spheres;
  HitMask hits;
};

Race race;
std::optional<Platformer> game;

}  // namespace

val broadphase_answer(std::size_t count) {
  const std::vector<Box<2>> shapes = scatter(count, {100, 100});
  std::vector<Aabb<2>> boxes(shapes.size());
  std::ranges::transform(shapes, boxes.begin(), bounds<Box<2>>);
  const auto pair_of = [&](Pair pair) {
    return object({{"from", shapes[pair.a].center},
                   {"to", shapes[pair.b].center},
                   {"hit", overlaps(shapes[pair.a], shapes[pair.b])}});
  };
  return object({{"shapes", list(shapes, [](const Box<2>& box) { return list(box.vertices()); })},
                 {"pairs", list(find_pairs(boxes).value(), pair_of)}});
}

val lanes_answer(const val& sphere, std::size_t count) {
  const Shape<3> query = shape_of<3>(sphere, "a");
  if (query.kind() != ShapeKind::Sphere) throw std::invalid_argument("a is not a sphere");
  race.query = *query.get_if<Sphere<3>>();
  race.spheres.clear();
  for (std::size_t i = 0; i < count; ++i) {
    const int lane = static_cast<int>(i % 8);
    race.spheres.push_back({Vec<3>(lane - 3, lane % 3 * 2, 1), 1});
  }
  const auto path_of = [](Isa isa) {
    return object({{"name", std::string(isa.name())},
                   {"hits", overlaps(race.query, race.spheres, race.hits, isa)}});
  };
  const val paths = list(Isa::available(), path_of);
  std::vector<val> lanes;
  for (std::size_t i = 0; i < std::min<std::size_t>(count, 8); ++i) {
    const Sphere<3> lane = race.spheres[i];
    lanes.push_back(
        object({{"centre", lane.center}, {"radius", lane.radius}, {"hit", race.hits[i]}}));
  }
  return object({{"paths", paths}, {"lanes", list(lanes)}});
}

val race_answer(const std::string& isa_name, std::size_t repeats) {
  const Isa isa = Isa::named(isa_name).value();
  std::size_t hits = 0;
  for (; repeats > 0; --repeats) hits = overlaps(race.query, race.spheres, race.hits, isa);
  return val(hits);
}

val level_answer() {
  const Platformer& level = game.emplace();
  return object({{"ground", pieces_of(level.ground)},
                 {"lift", level.lift},
                 {"shelf", level.shelf},
                 {"coin", bounds(level.coin)},
                 {"figure", bounds(level.figure)}});
}

val frame_answer(float run, bool jump) {
  Platformer& playing = game.value();
  playing.step(run, jump);
  return object({{"position", playing.moved.position},
                 {"onFloor", playing.moved.on_floor},
                 {"onWall", playing.moved.on_wall},
                 {"hasCoin", playing.has_coin()},
                 {"lifted", playing.lifted}});
}

}  // namespace playground
