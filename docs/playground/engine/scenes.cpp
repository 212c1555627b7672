#include <algorithm>
#include <optional>
#include <stdexcept>

#include "answers.hpp"
#include "examples/platformer.hpp"
#include "lesson/scatter.hpp"
#include "outline.hpp"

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

Json broadphase_answer(Request& request) {
  const std::vector<Box<2>> shapes = scatter(request.count(10'000), {100, 100});
  std::vector<Aabb<2>> boxes(shapes.size());
  std::ranges::transform(shapes, boxes.begin(), bounds<Box<2>>);
  const auto pair_of = [&](Pair pair) {
    return Json::object({{"from", shapes[pair.a].center},
                         {"to", shapes[pair.b].center},
                         {"hit", overlaps(shapes[pair.a], shapes[pair.b])}});
  };
  return Json::object(
      {{"shapes", Json::list(shapes, [](const Box<2>& box) { return Json::list(box.vertices()); })},
       {"pairs", Json::list(find_pairs(boxes).value(), pair_of)}});
}

Json lanes_answer(Request& request) {
  const Shape<3> query = request.shape<3>("a");
  if (query.kind() != ShapeKind::Sphere) throw std::invalid_argument("a is not a sphere");
  const std::size_t count = request.count(1U << 22U);
  race.query = *query.get_if<Sphere<3>>();
  race.spheres.clear();
  for (std::size_t i = 0; i < count; ++i) {
    const int lane = static_cast<int>(i % 8);
    race.spheres.push_back({Vec<3>(lane - 3, lane % 3 * 2, 1), 1});
  }
  const auto path_of = [](Isa isa) {
    return Json::object({{"name", std::string(isa.name())},
                         {"hits", overlaps(race.query, race.spheres, race.hits, isa)}});
  };
  const Json paths = Json::list(Isa::available(), path_of);
  std::vector<Json> lanes;
  for (std::size_t i = 0; i < std::min<std::size_t>(count, 8); ++i) {
    const Sphere<3> sphere = race.spheres[i];
    lanes.push_back(Json::object(
        {{"centre", sphere.center}, {"radius", sphere.radius}, {"hit", race.hits[i]}}));
  }
  return Json::object({{"paths", paths}, {"lanes", Json::list(lanes)}});
}

Json race_answer(Request& request) {
  const Isa isa = Isa::named(request.word()).value();
  std::size_t hits = 0;
  for (std::size_t repeats = request.count(1U << 24U); repeats > 0; --repeats)
    hits = overlaps(race.query, race.spheres, race.hits, isa);
  return hits;
}

Json level_answer(Request& /*request*/) {
  const Platformer& level = game.emplace();
  return Json::object({{"ground", pieces_of(level.ground)},
                       {"lift", level.lift},
                       {"shelf", level.shelf},
                       {"coin", bounds(level.coin)},
                       {"figure", bounds(level.figure)}});
}

Json frame_answer(Request& request) {
  Platformer& playing = game.value();
  const float run = request.number();
  playing.step(run, request.count(1) == 1);
  return Json::object({{"position", playing.moved.position},
                       {"onFloor", playing.moved.on_floor},
                       {"onWall", playing.moved.on_wall},
                       {"hasCoin", playing.has_coin()},
                       {"lifted", playing.lifted}});
}

}  // namespace playground
