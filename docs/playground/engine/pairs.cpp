#include <algorithm>

#include "answers.hpp"
#include "lesson/gjk.hpp"
#include "outline.hpp"

namespace playground {
namespace {

using namespace choque;

/// Half of the last digit that the page shows. Decimals that touch on paper are this near in
/// `float`, so the page calls that touching. src/format.ts has the same number.
constexpr float hair = 5e-5F;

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
  return Json::object({{"deciding", least - axes.begin()}, {"hit", least->overlap >= -hair}});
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

/// The axes of two pieces miss that a neighbour may be in the way. If one is, the normal of the
/// whole shape joins them, and decides.
template <int D>
void add_whole_axis(const Contact<D>& contact, Explanation<D>& why) {
  if (contact.depth <= why.axes[why.deciding].overlap + hair) return;
  const Interval<float> b = project(why.b, contact.normal);
  const Interval<float> a{project(why.a, contact.normal).min, b.min + contact.depth};
  why.deciding = why.axes.size();
  why.axes.push_back({AxisSource::Other, "whole shape", contact.normal, a, b, contact.depth});
}

/// Whether `a` comes within a hair of `b` anywhere on its way.
bool brushes(const Shape<2>& a, const Vec<2>& motion, const Shape<2>& b) {
  return std::ranges::any_of(parts_of(a), [&](const Shape<2>& part) {
    const auto path = Custom<2>::create([&](const Vec<2>& way) {
      return support(part, way) + (glm::dot(way, motion) > 0 ? motion : Vec<2>(0));
    });
    return path && collide(*path, b, hair);
  });
}

}  // namespace

template <int D>
Json pair_answer(Request& request) {
  const Shape<D> a = request.shape<D>("a");
  const Shape<D> b = request.shape<D>("b");
  const std::optional<Manifold<D>> contact = manifold(a, b, hair);
  Explanation<D> why = explain(a, b);
  if (contact && (a.kind() == ShapeKind::Compound || b.kind() == ShapeKind::Compound))
    add_whole_axis(*contact, why);
  return Json::object({{"drawing", drawing_of(a, b)},
                       {"overlaps", contact.has_value()},
                       {"penetrates", contact && contact->depth > hair},
                       {"boundsOverlap", overlaps(grown(bounds(a), hair), bounds(b))},
                       {"contact", contact_of(contact)},
                       {"push", push_out(a, b).value_or(Vec<D>(0))},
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
    throw Refusal("a, after its motion", valid.error());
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
  const std::optional<Contact<2>> at_start = collide(a, b);
  return Json::object({{"drawing", drawing_of(a, b)},
                       {"steps", Json::list(steps)},
                       {"hit", swept},
                       {"startsInside", at_start && at_start->depth > hair},
                       {"endsTouching", collide(transformed(a, {motion}), b, hair).has_value()},
                       {"brushes", brushes(a, motion, b)}});
}

}  // namespace playground
