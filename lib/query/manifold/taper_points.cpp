#include "query/manifold/taper_points.hpp"

#include "query/clip/clip.hpp"
#include "query/clip/segments.hpp"
#include "query/convex/pair.hpp"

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

/// The line up a side, and an edge that lies along it. The line is moved round to under the edge.
void rest_side(const ClipContext<3>& context, const TaperCore& owner,
               std::array<Segment<3>, 2> lines, std::size_t own, Patch<3>& out) {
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
  Patch<3> ends(normal, context.slack);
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

void clip_tapers(const ClipContext<3>& context, const Core<3>& a, const Core<3>& b, Patch<3>& out) {
  const Point<3>& normal = context.push.normal;
  const Face of_a = supporting_feature(a, normal, context.slack);
  const Face of_b = supporting_feature(b, -normal, context.slack);
  if (greater(of_a.facing, of_b.facing) >= resting_cosine)
    return clip_features(context, of_a, of_b, out);
  // A tilted cap meets an edge or a side at one point of its rim.
  if ((a.is_curved() && of_a.count > 2) || (b.is_curved() && of_b.count > 2)) return;
  const std::array lines{supporting_edge(of_a, normal), supporting_edge(of_b, -normal)};
  const std::size_t own = a.is_curved() ? 0 : 1;
  if (const auto owner = as_taper(own == 0 ? a : b)) rest_side(context, *owner, lines, own, out);
  if (!out.empty()) return;
  if (const auto point = crossing_of(context, lines[0], lines[1])) out.add(*point);
}

}  // namespace choque::detail
