#include "query/manifold/curved_points.hpp"

#include "math/instantiate.hpp"
#include "piece/supporting_feature.hpp"
#include "query/convex/pair.hpp"
#include "query/manifold/probed_points.hpp"
#include "query/manifold/taper_points.hpp"

namespace choque::detail {
namespace {

/// The rim or the tip of a taper, if only one point of it is anywhere near the plane
/// that faces a direction.
template <int D>
std::optional<std::uint32_t> rim_met([[maybe_unused]] const Core<D>& core,
                                     [[maybe_unused]] const Point<D>& direction) {
  if constexpr (D == 3) {
    if (const auto* form = std::get_if<TaperForm>(&core.form)) {
      const Point<2> profile(glm::length(form->to_plane(direction)),
                             glm::dot(direction, form->axis));
      if (!resting_cap(*form, direction) && glm::dot(profile, form->side_slope()) < resting_cosine)
        return form->support_rim(direction);
    }
  }
  return std::nullopt;
}

/// Puts the deepest point in place of the nearest of the others, if that is close by
/// or they are full.
template <int D>
void add_deepest(ManifoldPoint<D> point, double close_by, ManifoldPoints<D>& out) {
  const std::span others(out.points.data(), out.count);
  const auto apart = [&](const ManifoldPoint<D>& other) {
    return max_abs(other.position - point.position);
  };
  const auto nearest = std::ranges::min_element(others, {}, apart);
  if (nearest == others.end() || (out.count < out.points.size() && apart(*nearest) > close_by))
    return out.add(point);
  *nearest = {point.position, point.depth, nearest->id};
}

}  // namespace

template <int D>
void clip_curved(const ClipContext<D>& context, const Core<D>& a, const Core<D>& b,
                 ManifoldPoints<D>& out) {
  if (a.template has_form<CustomForm<D>>() || b.template has_form<CustomForm<D>>())
    return probe_points(context, a, b, out);
  if constexpr (D == 3) clip_tapers(context, a, b, out);
}

template <int D>
void curved_points(const ClipContext<D>& context, const Core<D>& a, const Core<D>& b,
                   const std::optional<Point<D>>& middle, ManifoldPoints<D>& out) {
  const Push<D>& push = context.push;
  std::optional<std::uint32_t> rim_id;
  for (const bool of_b : {true, false}) {
    if (const auto rim = rim_met(of_b ? b : a, of_b ? -push.normal : push.normal))
      rim_id = vertex_id(of_b, *rim);
  }
  if (!rim_id) clip_curved(context, a, b, out);
  const double least = lesser(-context.margin, push.depth);
  double deepest = -infinity;
  for (ManifoldPoint<D>& point : std::span(out.points.data(), out.count)) {
    deepest = greater(deepest, point.depth);
    point.depth = clamped(point.depth, least, push.depth);
  }
  if (deepest >= push.depth - of_both(context.slack)) return;
  ManifoldPoint<D> point{middle.value_or(Point<D>(0)), push.depth, rim_id.value_or(~0U)};
  if (!middle) {
    const auto [on_a, on_b] = last_to_touch(a, b, push, clear_of_rounding * context.slack);
    point.position = context.point(on_a, on_b, 0).position;
  }
  add_deepest(point, id_snap * lesser(a.reach, b.reach), out);
}

#define CHOQUE_CURVED_POINTS(D)                                                      \
  template void clip_curved(const ClipContext<D>&, const Core<D>&, const Core<D>&,   \
                            ManifoldPoints<D>&);                                     \
  template void curved_points(const ClipContext<D>&, const Core<D>&, const Core<D>&, \
                              const std::optional<Point<D>>&, ManifoldPoints<D>&);
CHOQUE_FOR_EACH_DIMENSION(CHOQUE_CURVED_POINTS)

}  // namespace choque::detail
