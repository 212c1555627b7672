#include <algorithm>
#include <stdexcept>

#include "answers.hpp"
#include "lesson/gjk.hpp"
#include "outline.hpp"

namespace playground {
namespace {

using namespace choque;

template <int D>
bool is_edge_axis(const AxisTrial<D>& trial) {
  return trial.source == AxisSource::EdgeByEdge || trial.source == AxisSource::ParallelEdges;
}

template <int D>
Json axis_of(const AxisTrial<D>& trial) {
  return Json::object({{"label", trial.label},
                       {"fromEdges", is_edge_axis(trial)},
                       {"skipped", trial.source == AxisSource::ParallelEdges},
                       {"axis", trial.axis},
                       {"a", trial.a},
                       {"b", trial.b},
                       {"overlap", trial.overlap}});
}

/// What SAT would say if it forgot the edge axes.
template <int D>
Json without_edges(const std::vector<AxisTrial<D>>& axes) {
  const auto least = std::ranges::min_element(axes, {}, [](const AxisTrial<D>& trial) {
    return std::pair(is_edge_axis(trial), trial.overlap);
  });
  return Json::object({{"deciding", least - axes.begin()}, {"hit", least->overlap >= 0}});
}

template <int D>
Json contact_of(const std::optional<Manifold<D>>& found) {
  if (!found) return {};
  return Json::object({{"depth", found->depth},
                       {"normal", found->normal},
                       {"points", Json::list(found->points, [](const ContactPoint<D>& point) {
                          return point.position;
                        })}});
}

template <int D>
Json separation_of(const Separation<D>& apart) {
  return Json::object(
      {{"distance", apart.distance}, {"from", apart.point_a}, {"to", apart.point_b}});
}

template <int D>
Json drawing_of(const Shape<D>& a, const Shape<D>& b) {
  Json pieces = Json::list(std::vector<Json>());
  if constexpr (D == 2) pieces = Json::list(std::array{a, b}, pieces_of);
  return Json::object(
      {{"bounds", Json::list(std::array{bounds(a), bounds(b)})}, {"pieces", pieces}});
}

}  // namespace

template <int D>
Json pair_answer(Request& request) {
  const Shape<D> a = request.shape<D>("a");
  const Shape<D> b = request.shape<D>("b");
  const Explanation<D> why = explain(a, b);
  return Json::object({{"drawing", drawing_of(a, b)},
                       {"overlaps", overlaps(a, b)},
                       {"penetrates", penetrates(a, b)},
                       {"boundsOverlap", overlaps(bounds(a), bounds(b))},
                       {"contact", contact_of(manifold(a, b))},
                       {"apart", separation_of(distance(a, b))},
                       {"axes", Json::list(why.axes, axis_of<D>)},
                       {"deciding", why.deciding},
                       {"withoutEdges", without_edges(why.axes)}});
}

template Json pair_answer<2>(Request&);
template Json pair_answer<3>(Request&);

Json pick_answer(Request& request) {
  const Shape<3> shape = request.shape<3>("shape");
  const auto hit = raycast(shape, {request.vector<3>(), request.vector<3>()});
  return hit ? Json(hit->t) : Json();
}

Json surface_answer(Request& request) {
  const Shape<3> shape = request.shape<3>("shape");
  // Every round shape here is upright, so its width sets how smooth it looks.
  const float tolerance = std::max(bounds(shape).size().x / 300, limits::min_extent<float>);
  std::vector<Vec<3>> corners;
  for (const auto& [a, b, c] : triangulated(shape, tolerance).value())
    corners.insert(corners.end(), {a, b, c});
  return Json::list(corners);
}

Json gjk_answer(Request& request) {
  const Shape<2> a = request.shape<2>("a");
  const Shape<2> b = request.shape<2>("b");
  const auto round_of = [](const Round& round) {
    const auto& [first, second, newest] = round.simplex;
    return Json::object({{"simplex", Json::list(std::array{first, second, newest})},
                         {"nearest", round.nearest},
                         {"bound", glm::length(round.nearest)}});
  };
  return Json::object({{"drawing", drawing_of(a, b)},
                       {"apart", separation_of(distance(a, b))},
                       {"difference", Json::list(difference(a, b))},
                       {"rounds", Json::list(gjk(a, b), round_of)}});
}

Json sweep_answer(Request& request) {
  const Shape<2> a = request.shape<2>("a");
  const Shape<2> b = request.shape<2>("b");
  const Vec<2> motion = request.vector<2>();
  if (const Result<void> valid = validate(transformed(a, {motion})); !valid)
    throw std::invalid_argument("a, after its motion: " + valid.error().message);
  const std::size_t frames = request.count(1000);
  std::vector<Json> steps;
  for (std::size_t frame = 1; frame <= frames; ++frame) {
    const Vec<2> offset = motion * (static_cast<float>(frame) / static_cast<float>(frames));
    steps.push_back(
        Json::object({{"offset", offset}, {"overlaps", overlaps(transformed(a, {offset}), b)}}));
  }
  Json swept;
  if (const auto hit = sweep(a, motion, b))
    swept = Json::object({{"t", hit->t}, {"point", hit->point}, {"offset", motion * hit->t}});
  return Json::object(
      {{"drawing", drawing_of(a, b)}, {"steps", Json::list(steps)}, {"hit", swept}});
}

}  // namespace playground
