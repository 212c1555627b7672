#pragma once

#include "query/clip/clip.hpp"
#include "query/clip/segments.hpp"
#include "query/convex/pair.hpp"
#include "query/sweep/impact.hpp"

/// SAT with a span of time on each axis: two polytopes overlap while all the spans do.
namespace choque::detail {

/// The time that the spans of the axes so far have in common.
class CommonSpan {
 public:
  CommonSpan(double limit, double slack) : limit_(limit), slack_(slack), near_{0, limit} {}

  /// The overlap along an axis is `forwards + speed * t` one way, and `backwards - speed * t` the
  /// other. All three are times the axis' length, which is within a factor of 3 below `length`.
  void narrow(int axis, double forwards, double backwards, double speed, double length) {
    const double reach = (forwards + backwards) / 2;
    const double lead = (backwards - forwards) * std::copysign(0.5, speed);
    narrow_between(axis, reach - lead, reach + lead, speed, length);
  }

  /// For a unit normal, along which only one way counts.
  void narrow(int axis, double overlap, double speed) {
    const double open = std::copysign(infinity, speed);
    narrow_between(axis, greater(overlap, -open), greater(overlap, open), speed, 1);
  }

  /// Flat pieces overlap for an instant, which rounding could lose. So it is a miss only if the
  /// padded time intervals do not intersect, or one axis never overlaps by more than the slack.
  [[nodiscard]] bool misses() const {
    return near_.min > near_.max || start_ > limit_ || most_spare_ > 0;
  }

  /// Once every axis is in: they start apart, and sink in by more than the slack.
  [[nodiscard]] bool hits() const { return start_ > 0 && sunk_.min < sunk_.max; }

  [[nodiscard]] double start() const { return start_; }
  [[nodiscard]] int last_axis() const { return last_axis_; }

 private:
  void narrow_between(int axis, double growing, double shrinking, double speed, double length) {
    const double pace = 1 / std::abs(speed);
    const double depth = slack_ * length;
    most_spare_ = greater(most_spare_, depth / 3 - lesser(growing + std::abs(speed), shrinking));
    near_ = {greater(near_.min, -(depth + growing) * pace),
             lesser(near_.max, (shrinking + depth) * pace)};
    sunk_ = {greater(sunk_.min, (depth - growing) * pace),
             lesser(sunk_.max, (shrinking - depth) * pace)};
    last_axis_ += (axis - last_axis_) * static_cast<int>(-growing * pace > start_);
    start_ = greater(start_, -growing * pace);
  }

  double limit_;
  double slack_;
  Interval<double> near_;
  Interval<double> sunk_{0, 1};
  double most_spare_ = 0;
  double start_ = 0;
  int last_axis_ = 0;
};

/// Where two polytopes just touch, if the features that won show it.
template <int D, AnyCore B>
inline std::optional<Point<D>> meeting_point(const BoxCore<D>& a, const B& b, PairContact<D>& pair,
                                             double slack) {
  const auto if_on = [&](const AnyCore auto& core,
                         const Point<D>& vertex) -> std::optional<Point<D>> {
    const Point<D> near = vertex - core.position;
    if constexpr (requires { core.form.half; }) {
      const Point<D> excess = abs_each(core.form.to_local(near)) - core.form.half;
      if (greater(greater(excess[0], excess[1]), excess[D - 1]) <= slack) return vertex;
    } else if constexpr (D == 3) {
      if (TrianglePlane(core).covers(near)) return vertex;
    }
    return std::nullopt;
  };
  if (pair.of_a.kind == Feature::Kind::Vertex) return if_on(b, a.vertex(pair.of_a.from));
  if (pair.of_b.kind == Feature::Kind::Vertex) return if_on(a, b.vertex(pair.of_b.from));
  if constexpr (D == 3) {
    const auto point = crossing_of({pair.push, 0, 0, 0, slack}, segment_of(a, pair.of_a),
                                   segment_of(b, pair.of_b));
    if (point && b.clearance(pair.of_b, -pair.push.normal) >= 0) return point->position;
  }
  return std::nullopt;
}

template <int D, AnyCore B>
  requires std::same_as<B, BoxCore<D>> || std::same_as<B, TriangleCore<3>>
inline Verdict try_sweep(const BoxCore<D>& a, const B& b, const Sweep<D>& sweep, Impact<D>& out) {
  BoxAxes<B> axes(a, b);
  if (!axes.well_conditioned() || a.radius + b.radius != 0) return Verdict::Undecided;
  const Point<D> motion = a.form.to_local(sweep.motion);
  const double slack = sweep.rounding.slack(a, b);
  CommonSpan span(sweep.limit, slack);
  const auto narrow = [&](int index, const Point<D>& axis, double forwards, double backwards) {
    span.narrow(index, forwards, backwards, glm::dot(axis, motion), sum_abs(axis));
  };
  axes.faces(narrow);
  if (span.misses()) return Verdict::Miss;
  axes.edges(narrow);
  if (span.misses()) return Verdict::Miss;
  if (!span.hits()) return Verdict::Undecided;

  const Point<D> axis = axis_of(a, axes, span.last_axis());
  PairContact<D> pair = contact_on_axis(a, b, axes, span.last_axis(),
                                        axis * std::copysign(1.0, glm::dot(axis, sweep.motion)));
  if (!sweep.leads_into(pair.push.normal)) return Verdict::Undecided;
  out = {span.start(), pair.push.normal,
         meeting_point(a.moved(sweep.motion * span.start()), b, pair, slack)};
  return Verdict::Hit;
}

inline Verdict try_sweep(const HullCore<2>& a, const HullCore<2>& b, const Sweep<2>& sweep,
                         Impact<2>& out) {
  if (!are_small(a, b) || a.radius + b.radius != 0) return Verdict::Undecided;
  const double reach = (a.reach + b.reach) * rotation_stretch;
  if (length_squared(rejection(b.position - a.position, sweep.motion)) >
      reach * reach + noise(a, b) * b.scale())
    return Verdict::Miss;
  std::array<double, 2 * max_small_polygon> gaps;
  simd::best_kernels<simd::PolygonKernels>().edge_gaps(columns_of(a, b), gaps.data());
  const double slack = sweep.rounding.slack(a, b);
  CommonSpan span(sweep.limit, slack);
  const auto narrow = [&](const HullForm<2>& form, std::uint32_t first, const Point<2>& motion) {
    const Point<2> local = form.to_local(motion);
    for (std::uint32_t i = 0; i < form.face_count(); ++i)
      span.narrow(static_cast<int>(first + i), -gaps[first + i],
                  glm::dot(form.hull->planes[i].normal, local));
  };
  const std::uint32_t first_of_b = a.form.hull->scan_count;
  narrow(a.form, 0, sweep.motion);
  if (span.misses()) return Verdict::Miss;
  narrow(b.form, first_of_b, -sweep.motion);
  if (span.misses()) return Verdict::Miss;
  if (!span.hits()) return Verdict::Undecided;

  const auto edge = static_cast<std::uint32_t>(span.last_axis());
  const Point<2> normal =
      edge < first_of_b ? a.face_normal(edge) : -b.face_normal(edge - first_of_b);
  if (!sweep.leads_into(normal)) return Verdict::Undecided;
  Patch<2> points(normal, slack);
  clip_segments({{normal, 0}, 0, 0, 0, slack},
                supporting_feature(a.moved(sweep.motion * span.start()), normal),
                supporting_feature(b, -normal), perpendicular(normal), points);
  out = {span.start(), normal, std::nullopt};
  if (!points.empty()) out.point = points.span()[0].position;
  return Verdict::Hit;
}

}  // namespace choque::detail
