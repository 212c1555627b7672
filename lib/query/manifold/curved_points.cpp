#include "query/manifold/curved_points.hpp"

#include "math/instantiate.hpp"
#include "piece/supporting_feature.hpp"
#include "query/convex/pair.hpp"
#include "query/manifold/probed_points.hpp"
#include "query/manifold/taper_points.hpp"

namespace choque::detail {
namespace {

/// `depth` is how far below the taper's farthest point a second one would still count.
std::optional<std::uint32_t> lone_rim_of(const TaperForm& form, const Point<3>& direction,
                                         double depth) {
  const Point<2> profile(glm::length(form.to_plane(direction)), glm::dot(direction, form.axis));
  const double along_side =
      2 * form.half_height * profile.y + (form.radii[1] - form.radii[0]) * profile.x;
  const std::uint32_t rim = along_side > 0 ? 1 : 0;
  const double to_next_corner = form.radii[rim] * profile.x * (1 - rim_bearing(1).x);
  const bool leaves_rim =
      form.radii[rim] == 0 || (profile.x > resting_sine && to_next_corner > depth);
  const bool leaves_side =
      glm::dot(profile, form.side_slope()) < resting_cosine && std::abs(along_side) > depth;
  return leaves_rim && leaves_side ? std::optional(rim) : std::nullopt;
}

}  // namespace

template <int D>
void clip_curved(const ClipContext<D>& context, const Core<D>& a, const Core<D>& b, Patch<D>& out) {
  if (a.template has_form<CustomForm<D>>() || b.template has_form<CustomForm<D>>())
    return probe_points(context, a, b, out);
  if constexpr (D == 3) clip_tapers(context, a, b, out);
}

template <int D>
std::optional<std::uint32_t> lone_rim([[maybe_unused]] const ClipContext<D>& context,
                                      [[maybe_unused]] const Core<D>& a,
                                      [[maybe_unused]] const Core<D>& b) {
  if constexpr (D == 3) {
    const Push<3>& push = context.push;
    for (const bool of_b : {false, true}) {
      const auto* form = std::get_if<TaperForm>(of_b ? &b.form : &a.form);
      if (form == nullptr) continue;
      if (const auto rim =
              lone_rim_of(*form, of_b ? -push.normal : push.normal, push.depth + context.margin))
        return vertex_id(of_b, *rim);
    }
  }
  return std::nullopt;
}

#define CHOQUE_CURVED_POINTS(D)                                                                \
  template void clip_curved(const ClipContext<D>&, const Core<D>&, const Core<D>&, Patch<D>&); \
  template std::optional<std::uint32_t> lone_rim(const ClipContext<D>&, const Core<D>&,        \
                                                 const Core<D>&);
CHOQUE_FOR_EACH_DIMENSION(CHOQUE_CURVED_POINTS)

}  // namespace choque::detail
