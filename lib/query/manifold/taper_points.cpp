#include "query/manifold/taper_points.hpp"

#include "query/clip/clip.hpp"
#include "query/clip/segments.hpp"
#include "query/convex/pair.hpp"
#include "query/manifold/cap_overlap.hpp"

namespace choque::detail {
namespace {

/// A strip of the side that reaches this share of the radius each way counts as flat. It is then
/// off by 8e-6 of the radius.
constexpr double flat_width = 1.0 / 256;

std::optional<TaperCore> as_taper(const Core<3>& core) {
  const auto* form = std::get_if<TaperForm>(&core.form);
  return form != nullptr ? std::optional(TaperCore{core.position, core.radius, core.reach, *form})
                         : std::nullopt;
}

/// False if the core has no cap that faces the other.
bool rest_cap(const ClipContext<3>& context, const Core<3>& core, const Core<3>& other, bool of_b,
              ManifoldPoints<3>& out) {
  const Point<3> outwards = of_b ? -context.push.normal : context.push.normal;
  const std::optional<TaperCore> owner = as_taper(core);
  const std::optional<std::uint32_t> rim =
      owner ? resting_cap(owner->form, outwards) : std::nullopt;
  if (!owner || !rim) return false;
  CapOverlap overlap(context, *owner, *rim, of_b);
  const std::optional<TaperCore> second = as_taper(other);
  const std::optional<std::uint32_t> second_rim =
      second ? resting_cap(second->form, -outwards) : std::nullopt;
  if (second && second_rim) {
    overlap.cover_with(*second, *second_rim);
  } else if (const Face face = supporting_feature(other, -outwards, context.slack);
             face.facing >= resting_cosine) {
    overlap.cover_with(face);
  } else {
    overlap.cover_with(supporting_edge(face, -outwards));
  }
  overlap.add_points(out);
  return true;
}

/// The line up a side, and an edge that lies along it. The line is moved round to under the edge.
void rest_side(const ClipContext<3>& context, const TaperCore& owner,
               std::array<Segment<3>, 2> lines, std::size_t own, ManifoldPoints<3>& out) {
  const Point<3>& normal = context.push.normal;
  const Point<3> start = lines[own].ends[0];
  const Point<3> tangent = unit_or(rejection(lines[own].ends[1] - start, normal), Point<3>(0));
  const Point<3> sideways = glm::cross(normal, tangent);
  const auto& [from, to] = lines[1 - own].ends;
  const double run = glm::dot(to - from, tangent);
  if (!(std::abs(run) > resting_cosine * glm::length(to - from))) return;
  for (Point<3>& end : lines[own].ends)
    end += sideways *
           glm::dot(from - start + (to - from) * (glm::dot(end - from, tangent) / run), sideways);
  ManifoldPoints<3> ends;
  clip_segments(context, lines[0], lines[1], tangent, ends);
  const TaperForm& form = owner.form;
  for (const ManifoldPoint<3>& point : ends.span()) {
    const Point<3> on_side = point.position + normal * (point.depth * (own == 0 ? 0.5 : -0.5));
    const double share =
        clamped(0.5 + glm::dot(on_side - owner.position, form.axis) / (2 * form.half_height), 0, 1);
    const double radius = form.radii[0] + (form.radii[1] - form.radii[0]) * share;
    if (std::abs(glm::dot(on_side - start, sideways)) <= flat_width * radius + context.slack)
      out.add(point);
  }
}

}  // namespace

void clip_tapers(const ClipContext<3>& context, const Core<3>& a, const Core<3>& b,
                 ManifoldPoints<3>& out) {
  if (rest_cap(context, a, b, false, out) || rest_cap(context, b, a, true, out)) return;
  const Point<3>& normal = context.push.normal;
  const Face of_a = supporting_feature(a, normal, context.slack);
  const Face of_b = supporting_feature(b, -normal, context.slack);
  if (greater(of_a.facing, of_b.facing) >= resting_cosine)
    return clip_features(context, of_a, of_b, out);
  const std::array lines{supporting_edge(of_a, normal), supporting_edge(of_b, -normal)};
  const std::size_t own = a.is_curved() ? 0 : 1;
  if (const auto owner = as_taper(own == 0 ? a : b)) rest_side(context, *owner, lines, own, out);
  if (out.count == 0) add_crossing(context, lines[0], lines[1], out);
}

}  // namespace choque::detail
