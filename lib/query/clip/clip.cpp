#include "query/clip/clip.hpp"

#include <algorithm>
#include <utility>

#include "math/inlining.hpp"
#include "query/clip/segments.hpp"

namespace choque::detail {
namespace {

/// Two faces of `max_corners` cross in twice as many, and one more is written ahead.
constexpr std::size_t max_clipped = 2 * Face::max_corners + 1;

/// A corner of the clipped polygon, named by the sides that meet there. Sides are numbered from 0
/// on the incident face and from `Face::max_corners` on the reference face.
struct Clipped {
  Point<3> at;
  std::uint32_t side_in;
  std::uint32_t side_out;
};

/// One pass of Sutherland and Hodgman: keeps what has a `height` of at most `tolerance`.
std::size_t clip_to_side(std::span<const Clipped> polygon, const Point<3>& origin,
                         const Point<3>& outwards, double tolerance, std::uint32_t side,
                         Clipped* out) {
  std::size_t count = 0;
  const Clipped* from = &polygon.back();
  double from_height = glm::dot(from->at - origin, outwards);
  for (const Clipped& to : polygon) {
    const double to_height = glm::dot(to.at - origin, outwards);
    const bool to_inside = to_height <= tolerance;
    // A corner that is on the side, within the tolerance, is itself the crossing.
    if (lesser(-lesser(from_height, to_height), greater(from_height, to_height)) > tolerance &&
        count + 1 < max_clipped) {
      const Point<3> at = from->at + (to.at - from->at) * (from_height / (from_height - to_height));
      out[count++] = {at, to_inside ? side : to.side_in, to_inside ? to.side_in : side};
    }
    out[count] = to;
    if (lesser(from_height - tolerance, to_height + tolerance) > 0) out[count].side_in = side;
    count = lesser(count + (to_inside ? 1 : 0), max_clipped - 1);
    from = &to;
    from_height = to_height;
  }
  return count;
}

/// One bit for each side of the reference face that cuts the part of `polygon` which is deep enough
/// to touch. Most often that part is one corner, and few sides cut it.
std::uint32_t cutting_sides(std::span<const Clipped> polygon, const Face& reference,
                            const Point<3>& outwards,
                            const std::invocable<Clipped> auto& depth_of) {
  // The part is spanned by its corners and by at most two points where edges rise out of it. Every
  // loop here has a length that does not depend on which, since that would be mispredicted.
  std::array<double, Face::max_corners + 1> depths;
  for (std::size_t i = 0; i < polygon.size(); ++i) depths[i] = depth_of(polygon[i]);
  std::size_t down = 0;
  std::size_t up = 0;
  for (std::size_t i = 0, previous = polygon.size() - 1; i < polygon.size(); previous = i++) {
    const auto deep = static_cast<std::size_t>(depths[i] >= 0);
    const auto was_deep = static_cast<std::size_t>(depths[previous] >= 0);
    down += (i - down) * (deep & ~was_deep);
    up += (previous - up) * (was_deep & ~deep);
  }
  const auto rim = [&](std::size_t deep, std::size_t other) {
    return polygon[deep].at +
           (polygon[other].at - polygon[deep].at) *
               (depths[deep] / (depths[deep] - lesser(depths[other], 0.0) + least_safe_square));
  };
  const Point<3> first = rim(down, (down == 0 ? polygon.size() : down) - 1);
  const Point<3> last = rim(up, up + 1 == polygon.size() ? 0 : up + 1);

  std::uint32_t sides = 0;
  for (std::size_t i = 0; i < reference.count; ++i) {
    const Point<3> side = reference.side_normal(i, outwards);
    double most = greater(glm::dot(first - reference.corners[i], side),
                          glm::dot(last - reference.corners[i], side));
    for (std::size_t k = 0; k < polygon.size(); ++k)
      most = greater(most, lesser(glm::dot(polygon[k].at - reference.corners[i], side),
                                  std::copysign(infinity, depths[k])));
    sides |= static_cast<std::uint32_t>(most > 0) << i;
  }
  return sides;
}

/// The side of a face whose middle is farthest along `direction`.
Segment<3> highest_side(const Face& face, const Point<3>& direction) {
  std::size_t to = 0;
  double most = -infinity;
  for (std::size_t i = 0, previous = face.count - 1; i < face.count; previous = i++) {
    const double height = glm::dot(face.corners[previous] + face.corners[i], direction);
    to += (i - to) * static_cast<std::size_t>(height > most);
    most = greater(most, height);
  }
  const std::size_t from = (to == 0 ? face.count : to) - 1;
  return {{face.corners[from], face.corners[to]}, {face.vertices[from], face.vertices[to]}};
}

/// The face that clips, and the one that is clipped.
struct Roles {
  const Face& reference;
  const Face& incident;
  bool reference_is_b;

  /// The ids of the two vertices that a side joins.
  [[nodiscard]] std::array<std::uint32_t, 2> ends(std::uint32_t side) const {
    const bool clipping = side >= Face::max_corners;
    const Face& face = clipping ? reference : incident;
    const std::size_t first = side % Face::max_corners;
    const std::size_t second = first + 1 == face.count ? 0 : first + 1;
    return {vertex_id(clipping == reference_is_b, face.vertices[first]),
            vertex_id(clipping == reference_is_b, face.vertices[second])};
  }

  /// A vertex where both sides share one, and otherwise a hash of the two edges that cross.
  [[nodiscard]] std::uint32_t id_of(const Clipped& corner) const {
    const auto [p, q] = ends(corner.side_in);
    const auto [r, s] = ends(corner.side_out);
    if (q == r) return q;
    return crossing_id({p, q}, {r, s});
  }
};

/// The id of a vertex of `face` within `snap` of `point`, or else `otherwise`.
std::uint32_t id_near(const Face& face, bool of_b, const Point<3>& point, double snap,
                      std::uint32_t otherwise) {
  for (std::size_t i = 0; i < face.count; ++i)
    otherwise = length_squared(face.corners[i] - point) <= snap * snap
                    ? vertex_id(of_b, face.vertices[i])
                    : otherwise;
  return otherwise;
}

/// Clips the incident face against the sides of the reference face, as Gregorius describes in
/// "Robust Contact Creation for Physics Simulations" (2015).
class FaceClipper {
 public:
  FaceClipper(const ClipContext<3>& context, const Roles& roles)
      : context_(context),
        roles_(roles),
        outwards_(context.push.normal * (roles.reference_is_b ? -1.0 : 1.0)),
        slope_(roles.reference.normal / roles.reference.facing),
        // Faces that do not rest on each other meet only at their deepest.
        least_rise_((roles.reference.facing >= resting_cosine
                         ? -lesser(context.margin, greatest_safe_length)
                         : context.push.depth) -
                    context.radius_a - context.radius_b - of_both(context.slack)),
        snap_(id_snap * lesser(roles.reference.shortest_side, roles.incident.shortest_side)),
        faces_rest_(roles.incident.facing >= resting_cosine || roles.incident.count == 2) {}

  void add_points(Patch<3>& out) {
    const std::span<const Clipped> polygon = clip();
    out.align_with(roles_.reference.corners[1] - roles_.reference.corners[0]);
    std::uint64_t touching = 0;
    for (std::size_t i = 0; i < polygon.size(); ++i)
      touching |= static_cast<std::uint64_t>(rise(polygon[i]) >= least_rise_) << i;
    std::uint64_t dropped = 0;
    for (; touching != 0; touching &= touching - 1) {
      const auto i = static_cast<std::size_t>(std::countr_zero(touching));
      ManifoldPoint<3> point = point_of(polygon[i]);
      if (faces_rest_ && (point.id & crossing_flag) != 0) {
        std::size_t previous = (i == 0 ? polygon.size() : i) - 1;
        while (previous > 0 && (dropped >> previous & 1U) != 0) --previous;
        if (adds_nothing(polygon[previous], polygon[i],
                         polygon[i + 1 == polygon.size() ? 0 : i + 1])) {
          dropped |= std::uint64_t{1} << i;
          continue;
        }
      }
      // A segment is clipped as a polygon of two sides, which gives each crossing twice.
      out.add_or_deepen(point, of_both(context_.slack));
    }
  }

 private:
  /// How far a corner is behind the reference face, along the normal.
  [[nodiscard]] double rise(const Clipped& corner) const {
    return glm::dot(roles_.reference.corners[0] - corner.at, slope_);
  }

  std::span<const Clipped> clip() {
    const Face& reference = roles_.reference;
    Clipped* polygon = buffers_[0].data();
    Clipped* spare = buffers_[1].data();
    std::size_t count = roles_.incident.count;
    for (std::uint32_t i = 0; i < count; ++i)
      polygon[i] = {roles_.incident.corners[i],
                    i == 0 ? static_cast<std::uint32_t>(count - 1) : i - 1, i};

    std::uint32_t sides =
        cutting_sides({polygon, count}, reference, outwards_,
                      [&](const Clipped& corner) { return rise(corner) - least_rise_; });
    for (; sides != 0 && count > 0; sides &= sides - 1) {
      const auto i = static_cast<std::uint32_t>(std::countr_zero(sides));
      const Point<3> side = reference.side_normal(i, outwards_);
      count = clip_to_side({polygon, count}, reference.corners[i], side,
                           context_.slack * reference.aspect_ratio * max_abs(side) / 2,
                           Face::max_corners + i, spare);
      std::swap(polygon, spare);
    }
    return {polygon, count};
  }

  /// A point near a vertex takes its id, and a's vertices come first.
  [[nodiscard]] ManifoldPoint<3> point_of(const Clipped& corner) const {
    const bool flip = roles_.reference_is_b;
    std::array places{corner.at + outwards_ * rise(corner), corner.at};
    const std::array faces{&roles_.reference, &roles_.incident};
    const std::size_t a = flip ? 1 : 0;
    std::uint32_t id = roles_.id_of(corner);
    const bool is_vertex_of_a = (id & (crossing_flag | vertex_id(true, 0))) == 0;
    if (!faces_rest_ || is_vertex_of_a) return context_.point(places[a], places[1 - a], id);
    if ((id & crossing_flag) != 0) id = id_near(*faces[1 - a], true, places[1 - a], snap_, id);
    // A's vertex snaps from twice as far, so that the id does not flicker.
    const double range = (id & crossing_flag) != 0 ? snap_ : 2 * snap_;
    return context_.point(places[a], places[1 - a],
                          id_near(*faces[a], false, places[a], range, id));
  }

  /// Sides that nearly coincide cross anywhere along their length, on a line between two points.
  [[nodiscard]] bool adds_nothing(const Clipped& previous, const Clipped& corner,
                                  const Clipped& next) const {
    const Point<3> back = previous.at - corner.at;
    const Point<3> ahead = next.at - corner.at;
    return glm::dot(back, ahead) < 0 &&
           length_squared(glm::cross(back, ahead)) <=
               snap_ * snap_ * length_squared(ahead - back) &&
           rise(corner) <= greater(rise(previous), rise(next)) + context_.slack;
  }

  const ClipContext<3>& context_;
  const Roles& roles_;
  Point<3> outwards_;
  Point<3> slope_;
  double least_rise_;
  double snap_;
  /// Only resting faces can have corners that stay nearly coincident, whose ids must be held still.
  bool faces_rest_;
  std::array<std::array<Clipped, max_clipped>, 2> buffers_;
};

/// Two edges share more than a point only if they lie side by side.
void clip_edges(const ClipContext<3>& context, const Segment<3>& a, const Segment<3>& b,
                Patch<3>& out) {
  const Point<3>& normal = context.push.normal;
  const Point<3> tangent =
      unit_or(rejection(a.ends[1] - a.ends[0], normal), unit_or(perpendicular(normal)));
  const Point<3> sideways = glm::cross(normal, tangent);
  const double width = context.slack + (context.radius_a + context.radius_b) / 64;
  for (const Point<3>& end : b.ends) {
    if (std::abs(glm::dot(end - a.ends[0], sideways)) <= width) continue;
    if (const auto point = crossing_of(context, a, b)) out.add(*point);
    return;
  }
  clip_segments(context, a, b, tangent, out);
}

}  // namespace

CHOQUE_FLATTEN void clip_features(const ClipContext<3>& context, const Face& of_a, const Face& of_b,
                                  Patch<3>& out) {
  const Point<3>& normal = context.push.normal;
  const double facing = greater(of_a.facing, of_b.facing);
  if (facing == 0)
    return clip_edges(context, supporting_edge(of_a, normal), supporting_edge(of_b, -normal), out);
  if (facing < resting_cosine) {
    // Most faces that do not rest on each other meet where two sides cross.
    if (const auto point =
            crossing_of(context, highest_side(of_a, normal), highest_side(of_b, -normal)))
      return out.add(*point);
  }
  // b must be clearly the better reference, or the roles would swap with every jolt.
  const bool use_b = of_b.facing > of_a.facing + (1 - resting_cosine) / 2;
  const Roles roles{use_b ? of_b : of_a, use_b ? of_a : of_b, use_b};
  FaceClipper(context, roles).add_points(out);
}

}  // namespace choque::detail
