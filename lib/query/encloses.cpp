#include "choque/query/encloses.hpp"

#include <numbers>

#include "math/instantiate.hpp"
#include "query/convex/pair.hpp"
#include "source/source.hpp"

// A convex shape encloses a piece if it encloses the balls, of the piece's radius, at its corners.
namespace choque::detail {
namespace {

/// A polygon of this many sides is within `curved_accuracy` of its circle.
constexpr int rim_corners = 704;

template <int D>
class Container {
 public:
  Container(const Core<D>& outer, double slack) : outer_(outer), slack_(slack) {}

  [[nodiscard]] bool holds(const Core<D>& piece) const {
    return holds_ball(piece.position, piece.reach + piece.radius) ||
           piece.visit([&](const auto& concrete) { return holds_piece(concrete); });
  }

 private:
  [[nodiscard]] bool holds_ball(const Point<D>& center, double radius) const {
    return signed_push(outer_, point_core(center)).depth >= radius - slack_;
  }

  template <Polytope<D> Form>
  [[nodiscard]] bool holds_piece(const BasicCore<D, Form>& piece) const {
    for (std::uint32_t i = 0; i < piece.vertex_count(); ++i) {
      if (!holds_ball(piece.vertex(i), piece.radius)) return false;
    }
    return true;
  }

  [[nodiscard]] bool holds_piece(const TaperCore& piece) const {
    for (int i = 0; i < rim_corners; ++i) {
      const double angle = 2 * std::numbers::pi * i / rim_corners;
      for (std::uint32_t rim = 0; rim < 2; ++rim) {
        const Point<3> corner = piece.form.rim_point(rim, {std::cos(angle), std::sin(angle)});
        if (!holds_ball(piece.position + corner, 0)) return false;
      }
    }
    return true;
  }

  /// A custom form has no corners. It is enclosed if it reaches no farther in any direction, and
  /// those are searched by branch and bound, from the quadrants or octants down.
  [[nodiscard]] bool holds_piece(const CustomCore<D>& piece) const {
    std::vector<Basis<D>> cones;
    for (const Point<D>& signs : Aabb<D, double>{Point<D>(-1), Point<D>(1)}.vertices()) {
      Basis<D>& cone = cones.emplace_back(0);
      for (int axis = 0; axis < D; ++axis) cone[axis][axis] = signs[axis];
    }
    const auto height = [&](const Point<D>& unit) {
      return piece.support_height(unit) + piece.radius - slack_;
    };
    while (!cones.empty()) {
      Basis<D> cone = cones.back();
      cones.pop_back();
      const Point<D> middle = unit_or(cone * Point<D>(1));
      const Point<D> tip = tip_along(middle);
      if (!(height(middle) <= glm::dot(tip, middle) + slack_)) return false;

      // A height is convex in its direction, so what holds on a cone's edges holds within it.
      bool is_covered = true;
      for (int i = 0; i < D; ++i) is_covered &= height(cone[i]) <= glm::dot(tip, cone[i]);
      if (!is_covered) split(cone, cones);
    }
    return true;
  }

  [[nodiscard]] Point<D> tip_along(const Point<D>& unit) const {
    return outer_.support(unit) + unit * outer_.radius;
  }

  /// Cuts a cone where the outer shape's tips at two of its edges tie, so that the cuts follow the
  /// normals of flat sides. If the tips hardly differ, it halves the widest side.
  void split(const Basis<D>& cone, std::vector<Basis<D>>& cones) const {
    Basis<D> tips(0);
    for (int i = 0; i < D; ++i) tips[i] = tip_along(cone[i]);
    const auto width = [&](int i) { return glm::length(cone[i] - cone[(i + 1) % D]); };
    int side = 0;
    for (int i = 1; i < D; ++i) side = width(i) > width(side) ? i : side;
    if (width(side) < curved_accuracy) return;
    double share = 0.5;
    double most_lost = well_within(slack_);
    for (int i = 0; i < D; ++i) {
      const int next = (i + 1) % D;
      const double here = glm::dot(tips[i] - tips[next], cone[i]);
      const double there = glm::dot(tips[next] - tips[i], cone[next]);
      if (lesser(here, there) <= most_lost || width(i) < curved_accuracy) continue;
      most_lost = lesser(here, there);
      side = i;
      share = here / (here + there);
    }
    const Point<D> cut = unit_or(cone[side] * (1 - share) + cone[(side + 1) % D] * share);
    for (const int replaced : {side, (side + 1) % D}) cones.emplace_back(cone)[replaced] = cut;
  }

  Core<D> outer_;
  double slack_;
};

template <int D, class T>
bool half_space_encloses(const HalfSpace<D, T>& outer, ShapeRef<D, T> inner) {
  const Point<D> origin = anchor_of(inner);
  const Plane<D> plane = plane_of(outer, origin);
  const double rounding = Rounding::weld<T>(0, max_abs(origin));
  if (inner.kind == ShapeKind::HalfSpace)
    return is_along_normal<T>(plane, Point<D>(as<HalfSpace>(inner).normal)) &&
           plane.offset >= -rounding;
  const Source<D, T> pieces(inner, origin);
  const double size = pieces.enclosure().scale();
  return std::isfinite(size) && pieces[pieces.extreme(plane.normal)].project(plane.normal).max <=
                                    plane.offset + rounding + Rounding::weld<T>(size, 0);
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
bool Enclosure<D, T>::encloses(ShapeRef<D, T> outer, ShapeRef<D, T> inner) {
  if (!is_convex(outer))
    throw_error({ErrorCode::Unsupported, "the outer shape of encloses must be convex"});
  if (outer.kind == ShapeKind::HalfSpace) return half_space_encloses(as<HalfSpace>(outer), inner);
  if (inner.kind == ShapeKind::HalfSpace) return false;
  if (outer.kind == ShapeKind::Aabb && inner.kind == ShapeKind::Aabb)
    return choque::encloses(as<Aabb>(outer), as<Aabb>(inner));

  const Point<D> origin = anchor_of(outer);
  const Core<D> core = core_of(outer, origin);
  const Source<D, T> pieces(inner, origin);
  if (!are_finite(core, pieces.enclosure())) return false;
  const auto holds = [&](const Core<D>& piece) {
    const bool is_custom =
        core.template has_form<CustomForm<D>>() || piece.template has_form<CustomForm<D>>();
    const double slack = Rounding::of<T>(origin).slack(core, piece);
    return Container<D>(core,
                        slack + (is_custom ? curved_accuracy * (core.reach + core.radius) : 0))
        .holds(piece);
  };
  bool all = holds(pieces.enclosure());
  if (!all && pieces.is_composite())
    pieces.for_each([&](PieceId id) { return all = holds(pieces[id]); });
  return all;
}

CHOQUE_INSTANTIATE(struct Enclosure);

}  // namespace choque::detail
