#include "query/epa/epa.hpp"

#include <numbers>
#include <span>

#include "math/inlining.hpp"
#include "piece/features.hpp"
#include "piece/supporting_feature.hpp"
#include "query/closest/taper_features.hpp"
#include "query/epa/expanding_polytope.hpp"

namespace choque::detail {
namespace {

/// A hull with more faces than a box leaves them to the search.
constexpr std::uint32_t most_faces_tried = 6;

/// Starts that are this many radians apart cover a ring with twelve searches.
constexpr double descent_radius = 0.5;
constexpr std::size_t max_descents = 12;

/// Each step shrinks the ellipse's sides by an eighth, so these reach `curved_accuracy`.
constexpr int descent_steps = 96;

/// By then the best direction mostly has the right tip.
constexpr int steps_to_second_look = 4;

/// How deep a point is in a form, and the way out for it, where a closed form tells.
std::optional<Push<3>> depth_in(const Core<3>& core, const Point<3>& point) {
  return core.visit([&]<AnyCore C>(const C& concrete) -> std::optional<Push<3>> {
    if constexpr (std::same_as<C, HullCore<3>>) {
      const auto& [axes, hull] = concrete.form;
      const auto [height, plane] = hull->highest_plane((point - core.position) * axes);
      return {{unit_or(axes * hull->planes[plane].normal), -height}};
    } else if constexpr (std::same_as<C, BoxCore<3>> || std::same_as<C, TaperCore>) {
      Witness<3> found;
      if (closest_features(PointCore<3>{point, 0, 0, {}}, concrete, found))
        return {{-found.normal, -found.gap}};
    }
    return std::nullopt;
  });
}

class DepthSearch {
 public:
  DepthSearch(const Core<3>& a, const Core<3>& b)
      : a_(a),
        b_(b),
        noise_(noise(a, b)),
        size_(lesser(a.reach, b.reach)),
        finest_(curved_noise(a, b) + clear_of(noise_)) {}

  /// It stops early once a direction shows a gap.
  CHOQUE_NOINLINE CHOQUE_FLATTEN void run() {
    try_own_axes(a_, b_, 1);
    try_own_axes(b_, a_, -1);
    if (exact_.depth < 0 || settled_by_tips()) return;
    const std::optional<std::array<MinkowskiPoint<3>, 4>> first = tetrahedron();
    if (!first) return;
    ExpandingPolytope polytope(*first, noise_);
    Push<3> last{};
    for (int step = 1; best().depth >= 0; ++step) {
      if (step == steps_to_second_look && settled_by_tips()) return;
      const std::size_t face = polytope.nearest_face();
      lower_ = polytope.offset(face);
      last = {-polytope.normal(face), lower_};
      if (exact_.depth <= lower_ + clear_of(noise_)) break;
      const MinkowskiPoint<3> corner = corner_along(-last.normal);
      last.depth = -glm::dot(corner.at, last.normal);
      if (last.depth - lower_ <= tolerance(last.depth)) {
        found_ = last;
        break;
      }
      if (!polytope.expand(face, corner)) return descend_from_faces(polytope);
    }
    // The last face gives the contact point only if its normal is the one that won.
    if (lower_ > 0 && lower_ * max_abs(best().normal - last.normal) <= tolerance(lower_)) {
      if (const auto on_b = polytope.nearest_on_b(lower_, last.normal * -lower_))
        middle_ = *on_b + last.normal * (lower_ / 2);
    }
  }

  [[nodiscard]] const Push<3>& best() const {
    return exact_.depth <= found_.depth + noise_ ? exact_ : found_;
  }

  /// A sliver of a face can put the lower bound above 0 across a gap. So a depth within the
  /// search's accuracy proves nothing, and is left to GJK.
  [[nodiscard]] bool surely_overlap() const {
    return lower_ > greater(curved_accuracy * size_, finest_);
  }
  [[nodiscard]] double finest() const { return finest_; }

  /// Radii would move the point, and are left to the general search for it.
  [[nodiscard]] PairContact<3> contact() const {
    const double radii = a_.radius + b_.radius;
    return {{best().normal, best().depth + radii}, {}, {}, radii == 0 ? middle_ : std::nullopt};
  }

 private:
  /// A contact that is only a few roundings deep, as a character's is, is measured in proportion.
  [[nodiscard]] double tolerance(double depth) const {
    return greater(lesser(curved_accuracy * size_, depth / 64), finest_);
  }

  /// `sign` is 1 if `own` is the first shape, and otherwise -1.
  void offer(const Core<3>& own, const Core<3>& other, double sign, const Point<3>& outwards) {
    const double depth = own.support_height(outwards) + other.support_height(-outwards);
    if (depth < exact_.depth - noise_) exact_ = {outwards * sign, depth};
  }

  /// No push is shorter than the depth of one shape's tip in the other. So if that tip's own way
  /// out parts the two shapes, it is the answer. This settles a rim on a face and a
  /// corner on a side.
  bool settled_by_tips() {
    const auto settles = [&](const Core<3>& own, const Core<3>& other, double sign) {
      Point<3> tip = other.support(best().normal * -sign);
      std::optional<Push<3>> out = depth_in(own, tip);
      if (!out) return false;
      // Along that way out, the tip may be another.
      tip = other.support(-out->normal);
      out = depth_in(own, tip);
      // A rounded rotation bends the closed forms, so a shallow depth proves nothing.
      if (!out || !(out->depth > curved_accuracy * own.reach)) return false;
      const double depth = own.support_height(out->normal) + other.support_height(-out->normal);
      if (depth - out->depth > tolerance(depth)) return false;
      exact_ = found_ = {out->normal * sign, depth};
      lower_ = out->depth;
      middle_ = tip + out->normal * (depth / 2);
      return true;
    };
    return settles(a_, b_, 1) || settles(b_, a_, -1);
  }

  void try_own_axes(const Core<3>& own, const Core<3>& other, double sign) {
    if (own.face_count() <= most_faces_tried)
      for_each_face_normal(own, [&](const Point<3>& normal) { offer(own, other, sign, normal); });
    const auto* form = std::get_if<TaperForm>(&own.form);
    if (form == nullptr) return;
    Point<3> towards = other.position - own.position;
    if (const auto* second = std::get_if<TaperForm>(&other.form)) {
      const Point<3> u = form->axis * form->half_height;
      const Point<3> v = second->axis * second->half_height;
      towards = SegmentShares<3>(2.0 * u, towards + u - v, 2.0 * v).between;
    }
    offer(own, other, sign, form->side_normal(unit_or(form->to_plane(towards))));
  }

  /// The support of the Minkowski difference. Moving b against `outwards` parts the shapes.
  MinkowskiPoint<3> corner_along(const Point<3>& outwards) {
    const MinkowskiPoint<3> corner = lowest_difference(a_, b_, -outwards);
    if (const double depth = glm::dot(corner.at, outwards); depth < found_.depth)
      found_ = {-outwards, depth};
    return corner;
  }

  /// The polytope is full, since a whole ring or cap of directions nearly ties. This searches round
  /// the best direction, and round the faces elsewhere that could still hide a better one.
  CHOQUE_NOINLINE void descend_from_faces(const ExpandingPolytope& polytope) {
    std::array<Point<3>, max_descents> starts{-found_.normal};
    descend_from(starts[0]);
    search_side(a_, -1);
    search_side(b_, 1);
    std::size_t count = 1;
    for (std::size_t face = 0; face < polytope.face_count() && count < starts.size(); ++face) {
      const Point<3>& outwards = polytope.normal(face);
      const auto is_near = [&](const Point<3>& start) {
        return length_squared(start - outwards) < descent_radius * descent_radius;
      };
      if (polytope.offset(face) < best().depth - tolerance(best().depth) &&
          std::ranges::none_of(std::span(starts).first(count), is_near))
        descend_from(starts[count++] = outwards);
    }
  }

  /// The normals of a cone's side make a curved crease, which a descent cannot follow far. So they
  /// are sampled all round, and then by halving steps from the best.
  void search_side(const Core<3>& core, double sign) {
    const auto* form = std::get_if<TaperForm>(&core.form);
    if (form == nullptr) return;
    Point<2> best(1, 0);
    double least = infinity;
    const auto offer_bearing = [&](const Point<2>& bearing) {
      const Point<3> outwards = form->side_normal(unit_or(bearing)) * sign;
      if (const double depth = glm::dot(corner_along(outwards).at, outwards); depth < least)
        std::tie(least, best) = std::pair(depth, unit_or(bearing));
    };
    for (const Point<2>& quarter : {Point<2>(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
      for (const double aside : {-0.75, -0.5, -0.25, 0.0, 0.25, 0.5, 0.75, 1.0})
        offer_bearing(quarter + perpendicular(quarter) * aside);
    }
    for (int halvings = 3; std::ldexp(1, -halvings) > curved_accuracy; ++halvings) {
      const double step = std::ldexp(1, -halvings);
      const Point<2> from = best;
      for (const double aside : {step, -step}) offer_bearing(from + perpendicular(from) * aside);
    }
  }

  /// The ellipsoid method of Shor, in the plane of directions around `start`. It needs no
  /// smoothness, so it follows the crease that an edge or a straight side makes in the depth.
  void descend_from(const Point<3>& start) {
    const Point<3> u = unit_or(perpendicular(start));
    const Point<3> v = glm::cross(start, u);
    Point<2> centre(0);
    Basis<2> ellipse(2 * descent_radius);
    for (int step = 0; step < descent_steps; ++step) {
      const Point<3> outwards = unit_or(start + u * centre.x + v * centre.y);
      const Point<3> uphill = rejection(corner_along(outwards).at, outwards);
      const Point<2> cut = unit_or(Point<2>(glm::dot(uphill, u), glm::dot(uphill, v)) * ellipse);
      // The least ellipse around the downhill half of this one.
      centre -= ellipse * cut / 3.0;
      ellipse = ellipse * Basis<2>(cut * (2.0 / 3), perpendicular(cut) * (2 / std::numbers::sqrt3));
    }
  }

  /// Each corner is far from the line or the plane of those before. If none is, the difference is
  /// flat, and the direction across it has already been measured.
  std::optional<std::array<MinkowskiPoint<3>, 4>> tetrahedron() {
    std::array<MinkowskiPoint<3>, 4> corners{corner_along(-exact_.normal)};
    const auto edge = [&](std::size_t i) { return corners[i].at - corners[0].at; };
    for (std::size_t i = 1; i < 4; ++i) {
      Point<3> direction = exact_.normal;
      if (i == 2)
        direction = unit_or(common_normal(edge(1), glm::cross(edge(1), corners[0].at)),
                            unit_or(perpendicular(edge(1))));
      if (i == 3) direction = unit_or(common_normal(edge(1), edge(2)));
      if (i > 1 && glm::dot(direction, corners[0].at) > 0) direction = -direction;
      corners[i] = corner_along(direction);
      double height = glm::dot(edge(i), direction);
      if (height <= well_conditioned * size_) {
        const MinkowskiPoint<3> opposite = corner_along(-direction);
        if (const double below = glm::dot(corners[0].at - opposite.at, direction); below > height) {
          corners[i] = opposite;
          height = below;
        }
      }
      if (!(height > clear_of(noise_))) return std::nullopt;
    }
    return corners;
  }

  const Core<3>& a_;
  const Core<3>& b_;
  double noise_;
  double size_;
  double finest_;
  Push<3> exact_{unit_axis<3>(0), infinity};  ///< The best of the shapes' own axes.
  Push<3> found_{unit_axis<3>(0), infinity};  ///< The best of the rest.
  double lower_ = -infinity;
  std::optional<Point<3>> middle_;
};

}  // namespace

PairContact<3> least_curved_push(const Core<3>& a, const Core<3>& b) {
  DepthSearch depth(a, b);
  depth.run();
  return depth.contact();
}

Outcome try_curved_push(const Core<3>& a, const Core<3>& b, double margin, PairContact<3>& out) {
  DepthSearch depth(a, b);
  depth.run();
  const double gap = -depth.best().depth - depth.finest();
  if (gap > 0) return gap > margin ? Outcome::Beyond : Outcome::Apart;
  if (!depth.surely_overlap()) return Outcome::Undecided;
  out = depth.contact();
  return Outcome::Found;
}

}  // namespace choque::detail
