#include <algorithm>

#include "answers.hpp"
#include "lesson/gjk.hpp"
#include "outline.hpp"
#include "shapes.hpp"

namespace playground {
namespace {

using namespace choque;

template <int D>
bool is_edge_axis(const AxisTrial<D>& trial) {
  return trial.source == AxisSource::EdgeByEdge || trial.source == AxisSource::ParallelEdges;
}

template <int D>
val axis_of(const AxisTrial<D>& trial) {
  return object({{"label", trial.label},
                 {"fromEdges", is_edge_axis(trial)},
                 {"skipped", trial.source == AxisSource::ParallelEdges},
                 {"axis", trial.axis},
                 {"a", trial.a},
                 {"b", trial.b},
                 {"overlap", trial.overlap}});
}

/// What SAT would say if it forgot the edge axes.
template <int D>
val without_edges(const std::vector<AxisTrial<D>>& axes, float hair) {
  const auto least = std::ranges::min_element(axes, {}, [](const AxisTrial<D>& trial) {
    return std::pair(is_edge_axis(trial), trial.overlap);
  });
  return object({{"deciding", least - axes.begin()}, {"hit", least->overlap >= -hair}});
}

template <int D>
val contact_of(const std::optional<Manifold<D>>& found) {
  if (!found) return val::null();
  return object({{"depth", found->depth},
                 {"normal", found->normal},
                 {"points", list(found->points,
                                 [](const ContactPoint<D>& point) { return point.position; })}});
}

template <int D>
val separation_of(const Separation<D>& apart) {
  return object({{"distance", apart.distance}, {"from", apart.point_a}, {"to", apart.point_b}});
}

template <int D>
val drawing_of(const Shape<D>& a, const Shape<D>& b) {
  val pieces = val::array();
  if constexpr (D == 2) pieces = list(std::array{a, b}, pieces_of);
  return object({{"bounds", list(std::array{bounds(a), bounds(b)})}, {"pieces", pieces}});
}

/// The axes of two pieces miss that a neighbour may be in the way. If one is, the normal of the
/// whole shape joins them, and decides.
template <int D>
void add_whole_axis(const Contact<D>& contact, float hair, Explanation<D>& why) {
  if (contact.depth <= why.axes[why.deciding].overlap + hair) return;
  const Interval<float> b = project(why.b, contact.normal);
  const Interval<float> a{project(why.a, contact.normal).min, b.min + contact.depth};
  why.deciding = why.axes.size();
  why.axes.push_back({AxisSource::Other, "whole shape", contact.normal, a, b, contact.depth});
}

/// Whether `a` comes within a hair of `b` anywhere on its way.
bool brushes(const Shape<2>& a, const Vec<2>& motion, const Shape<2>& b, float hair) {
  return std::ranges::any_of(parts_of(a), [&](const Shape<2>& part) {
    const auto path = Custom<2>::create([&](const Vec<2>& way) {
      return support(part, way) + (glm::dot(way, motion) > 0 ? motion : Vec<2>(0));
    });
    return path && collide(*path, b, hair);
  });
}

}  // namespace

template <int D>
val pair_answer(const val& first, const val& second, float hair) {
  const Shape<D> a = shape_of<D>(first, "a");
  const Shape<D> b = shape_of<D>(second, "b");
  const std::optional<Manifold<D>> contact = manifold(a, b, hair);
  Explanation<D> why = explain(a, b);
  if (contact && (a.kind() == ShapeKind::Compound || b.kind() == ShapeKind::Compound))
    add_whole_axis(*contact, hair, why);
  return object({{"drawing", drawing_of(a, b)},
                 {"overlaps", contact.has_value()},
                 {"penetrates", contact && contact->depth > hair},
                 {"boundsOverlap", overlaps(grown(bounds(a), hair), bounds(b))},
                 {"contact", contact_of(contact)},
                 {"push", push_out(a, b).value_or(Vec<D>(0))},
                 {"apart", separation_of(distance(a, b))},
                 {"axes", list(why.axes, axis_of<D>)},
                 {"deciding", why.deciding},
                 {"withoutEdges", without_edges(why.axes, hair)}});
}

template val pair_answer<2>(const val&, const val&, float);
template val pair_answer<3>(const val&, const val&, float);

val pick_answer(const val& shape, const Vec<3>& origin, const Vec<3>& direction) {
  const auto hit = raycast(shape_of<3>(shape, "shape"), {origin, direction});
  return hit ? val(hit->t) : val::null();
}

val surface_answer(const val& shape) {
  const Shape<3> solid = shape_of<3>(shape, "shape");
  // Every round shape here is upright, so its width sets how smooth it looks.
  const float tolerance = std::max(bounds(solid).size().x / 300, limits::min_extent<float>);
  std::vector<Vec<3>> corners;
  for (const auto& [a, b, c] : triangulated(solid, tolerance).value())
    corners.insert(corners.end(), {a, b, c});
  return list(corners);
}

val gjk_answer(const val& first, const val& second) {
  const Shape<2> a = shape_of<2>(first, "a");
  const Shape<2> b = shape_of<2>(second, "b");
  const auto round_of = [](const Round& round) {
    const auto& [oldest, older, newest] = round.simplex;
    return object({{"simplex", list(std::array{oldest, older, newest})},
                   {"nearest", round.nearest},
                   {"bound", glm::length(round.nearest)}});
  };
  return object({{"drawing", drawing_of(a, b)},
                 {"apart", separation_of(distance(a, b))},
                 {"difference", list(difference(a, b))},
                 {"rounds", list(gjk(a, b), round_of)}});
}

val sweep_answer(const val& first, const val& second, const Vec<2>& motion, std::size_t frames,
                 float hair) {
  const Shape<2> a = shape_of<2>(first, "a");
  const Shape<2> b = shape_of<2>(second, "b");
  if (const Result<void> valid = validate(transformed(a, {motion})); !valid)
    throw Refusal("a, after its motion", valid.error());
  std::vector<val> steps;
  for (std::size_t frame = 1; frame <= frames; ++frame) {
    const Vec<2> offset = motion * (static_cast<float>(frame) / static_cast<float>(frames));
    steps.push_back(
        object({{"offset", offset}, {"overlaps", overlaps(transformed(a, {offset}), b)}}));
  }
  val swept = val::null();
  if (const auto hit = sweep(a, motion, b))
    swept = object({{"t", hit->t}, {"point", hit->point}, {"offset", motion * hit->t}});
  const std::optional<Contact<2>> at_start = collide(a, b);
  return object({{"drawing", drawing_of(a, b)},
                 {"steps", list(steps)},
                 {"hit", swept},
                 {"startsInside", at_start && at_start->depth > hair},
                 {"endsTouching", collide(transformed(a, {motion}), b, hair).has_value()},
                 {"brushes", brushes(a, motion, b, hair)}});
}

}  // namespace playground
