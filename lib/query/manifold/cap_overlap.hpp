#pragma once

#include <algorithm>

#include "piece/supporting_feature.hpp"
#include "query/clip/points.hpp"

namespace choque::detail {

/// The part of a cap that the other shape's feature covers, as seen along the normal.
///
/// It is never built. Its corners, and the points of its arcs that could be extreme, are offered
/// one by one; it keeps the farthest along each bearing of the compass, and the deepest.
class CapOverlap {
 public:
  CapOverlap(const ClipContext<3>& context, const TaperCore& owner, std::uint32_t rim, bool of_b)
      : context_(context),
        form_(owner.form),
        of_b_(of_b),
        outwards_(of_b ? -context.push.normal : context.push.normal),
        centre_(owner.position + form_.cap_normal(rim) * form_.half_height),
        slope_(form_.axis / glm::dot(form_.axis, outwards_)),
        radius_(form_.radii[rim]) {}

  void cover_with(const Segment<3>& edge) { offer_chord(seen(edge.ends[0]), seen(edge.ends[1])); }

  void cover_with(const Face& face) {
    std::array<Spot, Face::max_corners + 1> corners;
    for (std::size_t i = 0; i < face.count; ++i) corners[i] = seen(face.corners[i]);
    corners[face.count] = corners[0];
    const Ramp ramp = ramp_of(face.corners[0], face.normal);
    const double winding = glm::dot(face.normal, form_.axis) > 0 ? 1 : -1;
    offer_rim(ramp, Point<2>(0), radius_, [&](const Point<2>& point) {
      bool inside = true;
      for (std::size_t i = 0; i < face.count; ++i)
        inside &= cross(corners[i + 1].at - corners[i].at, point - corners[i].at) * winding >= 0;
      return inside;
    });
    for (std::size_t i = 0; i < face.count; ++i) offer_chord(corners[i], corners[i + 1]);
  }

  /// The other cap is seen as an ellipse. This takes the circle inside it.
  void cover_with(const TaperCore& other, std::uint32_t rim) {
    const Point<3> middle = other.position + other.form.cap_normal(rim) * other.form.half_height;
    const Ramp ramp = ramp_of(middle, other.form.axis);
    const Point<2> centre = seen(middle).at;
    const double radius = other.form.radii[rim] * std::abs(glm::dot(other.form.axis, outwards_));
    offer_rim(ramp, Point<2>(0), radius_,
              [&](const Point<2>& point) { return is_within(point - centre, radius); });
    offer_rim(ramp, centre, radius,
              [&](const Point<2>& point) { return is_within(point, radius_); });
    const double apart = glm::length(centre);
    const double along = (apart + (radius_ - radius) * (radius_ + radius) / apart) / 2;
    if (!(std::abs(along) < radius_)) return;
    const double aside = std::sqrt((radius_ - along) * (radius_ + along));
    for (const double side : {aside, -aside})
      offer(ramp.at((centre * along + perpendicular(centre) * side) / apart));
  }

  void add_points(ManifoldPoints<3>& out) {
    if (empty_) return;
    const Spot deepest_extreme = std::ranges::max(extremes_, {}, &Spot::rise);
    if (deepest_.rise > deepest_extreme.rise + context_.slack) {
      Spot& nearest = *std::ranges::min_element(
          extremes_, {}, [&](const Spot& spot) { return length_squared(spot.at - deepest_.at); });
      nearest = {deepest_.at, deepest_.rise, nearest.steady};
    }
    for (std::size_t quarter = 0; quarter < 4; ++quarter) {
      const Spot& spot = extremes_[quarter];
      if (std::ranges::any_of(std::span(extremes_).first(quarter), [&](const Spot& earlier) {
            return max_abs(earlier.at - spot.at) <= of_both(context_.slack);
          }))
        continue;
      const std::uint32_t id = vertex_id(of_b_, cap_vertex(quarter));
      const std::array places{centre_ + form_.from_plane(spot.at),
                              centre_ + form_.from_plane(spot.at) - outwards_ * spot.rise};
      out.add_if_within(context_.point(places[of_b_ ? 1 : 0], places[of_b_ ? 0 : 1],
                                       spot.steady ? id : id | crossing_flag),
                        context_.margin + context_.slack);
    }
  }

 private:
  /// A place on the cap, and how far the other feature is behind it there.
  struct Spot {
    Point<2> at;
    double rise;
    bool steady;  ///< Whether it is the same point of the cap over any piece of a flat floor.
  };

  /// That depth under a plane.
  struct Ramp {
    Point<2> gradient;
    double at_centre;
    [[nodiscard]] Spot at(const Point<2>& place) const {
      return {place, at_centre + glm::dot(gradient, place), true};
    }
  };

  [[nodiscard]] Spot seen(const Point<3>& point) const {
    const double rise = glm::dot(centre_ - point, slope_);
    return {form_.to_plane(point - centre_ + outwards_ * rise), rise, false};
  }
  [[nodiscard]] Ramp ramp_of(const Point<3>& point, const Point<3>& normal) const {
    const Point<3> slope = normal / glm::dot(normal, outwards_);
    return {form_.to_plane(slope), glm::dot(centre_ - point, slope)};
  }
  [[nodiscard]] bool is_within(const Point<2>& offset, double radius) const {
    return length_squared(offset) <= (radius + context_.slack) * (radius + context_.slack);
  }

  void offer(const Spot& spot) {
    for (std::size_t quarter = 0; quarter < 4; ++quarter) {
      if (empty_ || glm::dot(spot.at - extremes_[quarter].at, compass(quarter)) > 0)
        extremes_[quarter] = spot;
    }
    if (empty_ || spot.rise > deepest_.rise) deepest_ = spot;
    empty_ = false;
  }

  void offer_rim(const Ramp& ramp, const Point<2>& centre, double radius,
                 const std::predicate<Point<2>> auto& is_shared) {
    for (const Point<2>& bearing :
         {compass(0), compass(1), compass(2), compass(3), unit_or(ramp.gradient)}) {
      if (is_shared(centre + bearing * radius)) offer(ramp.at(centre + bearing * radius));
    }
  }

  /// The ends of the part of a segment that is over the cap.
  void offer_chord(const Spot& from, const Spot& to) {
    const Point<2> step = to.at - from.at;
    const double pace = 1 / length_squared(step);
    const double lead = -glm::dot(from.at, step) * pace;
    if (!is_within(from.at + step * clamped(lead, 0, 1), radius_)) return;
    const double half =
        std::sqrt(greater(0.0, radius_ * radius_ - length_squared(from.at + step * lead)) * pace);
    // A segment that is seen end on gives NaN, and then both its ends.
    for (const double share :
         {lesser(greater(0.0, lead - half), 1.0), greater(lesser(1.0, lead + half), 0.0)})
      offer({from.at + step * share, from.rise + (to.rise - from.rise) * share, false});
  }

  const ClipContext<3>& context_;
  TaperForm form_;
  bool of_b_;
  Point<3> outwards_;
  Point<3> centre_;
  Point<3> slope_;
  double radius_;
  std::array<Spot, 4> extremes_{};
  Spot deepest_{};
  bool empty_ = true;
};

}  // namespace choque::detail
