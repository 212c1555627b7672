#include "query/curved/epa.hpp"

#include "math/inlining.hpp"
#include "query/curved/closest.hpp"
#include "query/curved/polytope.hpp"
#include "shapes/features.hpp"

namespace choque::detail {
namespace {

/// A hull with more faces than a box leaves them to the search.
constexpr std::uint32_t most_faces_tried = 6;

class DepthSearch {
 public:
  DepthSearch(const Core<3>& a, const Core<3>& b)
      : a_(a),
        b_(b),
        noise_(noise(a, b)),
        size_(lesser(a.reach, b.reach)),
        finest_(1e-10 * size_ + 4 * noise_) {}

  /// It stops early once a direction shows a gap.
  CHOQUE_NOINLINE CHOQUE_FLATTEN void run() {
    try_own_axes(a_, b_, 1);
    try_own_axes(b_, a_, -1);
    if (exact_.depth < 0) return;
    const std::optional<std::array<Corner, 4>> first = tetrahedron();
    if (!first) return;
    ExpandingPolytope polytope(*first, noise_);
    Push<3> last{};
    while (best().depth >= 0) {
      const std::size_t face = polytope.nearest_face();
      lower_ = polytope.offset(face);
      last = {polytope.normal(face), lower_};
      if (exact_.depth <= lower_ + 4 * noise_) break;
      const Corner corner = corner_along(last.normal);
      last.depth = glm::dot(corner.at, last.normal);
      if (last.depth - lower_ <= tolerance(last.depth)) {
        found_ = last;
        break;
      }
      if (!polytope.expand(face, corner)) {
        // A whole ring of directions nearly ties. They lie on a side, whose slope is known.
        try_side(a_, b_, 1, found_.normal);
        try_side(b_, a_, -1, -found_.normal);
        return;
      }
    }
    // The last face gives the contact point only if its normal is the one that won.
    if (lower_ > 0 && lower_ * max_abs(best().normal - last.normal) <= tolerance(lower_)) {
      if (const auto on_a = polytope.nearest_on_a(lower_, last.normal * lower_))
        middle_ = *on_a - last.normal * (lower_ / 2);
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

  void try_side(const Core<3>& own, const Core<3>& other, double sign, const Point<3>& towards) {
    if (const auto* form = std::get_if<TaperForm>(&own.form))
      offer(own, other, sign, form->side_normal(unit_or(form->to_plane(towards))));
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
    try_side(own, other, sign, towards);
  }

  Corner corner_along(const Point<3>& normal) {
    const Point<3> on_a = a_.support(normal).point;
    const Point<3> at = on_a - b_.support(-normal).point;
    if (const double depth = glm::dot(at, normal); depth < found_.depth) found_ = {normal, depth};
    return {at, on_a};
  }

  /// Each corner is far from the line or the plane of those before. If none is, the difference is
  /// flat, and the direction across it has already been measured.
  std::optional<std::array<Corner, 4>> tetrahedron() {
    std::array<Corner, 4> corners{corner_along(exact_.normal)};
    const auto edge = [&](std::size_t i) { return corners[i].at - corners[0].at; };
    for (std::size_t i = 1; i < 4; ++i) {
      Point<3> direction = -exact_.normal;
      if (i == 2)
        direction = unit_or(common_normal(edge(1), glm::cross(edge(1), corners[0].at)),
                            unit_or(perpendicular(edge(1))));
      if (i == 3) direction = unit_or(common_normal(edge(1), edge(2)));
      if (i > 1 && glm::dot(direction, corners[0].at) > 0) direction = -direction;
      corners[i] = corner_along(direction);
      double height = glm::dot(edge(i), direction);
      if (height <= well_conditioned * size_) {
        const Corner opposite = corner_along(-direction);
        if (const double below = glm::dot(corners[0].at - opposite.at, direction); below > height) {
          corners[i] = opposite;
          height = below;
        }
      }
      if (!(height > 4 * noise_)) return std::nullopt;
    }
    return corners;
  }

  const Core<3>& a_;
  const Core<3>& b_;
  double noise_;
  double size_;
  double finest_;  ///< A rim's chords get too short to have a direction before they get nearer to
                   ///< it than this.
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
