#include "choque/explain/explain.hpp"

#include <algorithm>

#include "choque/query/distance.hpp"
#include "choque/shapes/projection.hpp"
#include "math/instantiate.hpp"
#include "piece/features.hpp"
#include "query/convex/pair.hpp"
#include "query/gjk/gjk.hpp"
#include "query/half_space/half_space.hpp"
#include "query/sat/sat.hpp"
#include "shapes/visit.hpp"

namespace choque::detail {
namespace {

constexpr std::size_t max_edge_pairs = 65536;

template <int D, class T>
Shape<D, T> piece_of(ShapeRef<D, T> shape, std::uint32_t part) {
  return visit(shape, [&](const auto& concrete) -> Shape<D, T> {
    if constexpr (requires { concrete.part(part); }) {
      return concrete.part(part);
    } else if constexpr (requires { concrete.triangle(part); }) {
      return std::optional<Triangle<D, T>>(concrete.triangle(part))
          .value_or(Triangle<D, T>{Vec<D, T>(std::numeric_limits<T>::quiet_NaN())});
    } else {
      return concrete;
    }
  });
}

template <int D, class T>
std::pair<std::uint32_t, std::uint32_t> deciding_parts(ShapeRef<D, T> a, ShapeRef<D, T> b) {
  std::optional<Contact<D, T>> contact;
  ContactQueries<D, T>::collide(a, b, 0, contact);
  if (contact) return {contact->part_a, contact->part_b};
  Separation<D, T> nearest;
  DistanceQueries<D, T>::distance(a, b, nearest);
  return {nearest.part_a, nearest.part_b};
}

/// The faces and edges of a core, with parallel ones once.
template <int D>
struct Directions {
  static constexpr int dimension = D;

  Directions(const Core<D>& core, double angle) : edges(distinct_edges(core, angle)) {
    for_each_face_normal(core, [&](const Point<D>& normal) { normals.push_back(normal); });
    normals = without_parallels(normals, angle);
  }

  [[nodiscard]] std::size_t face_count() const { return normals.size(); }
  [[nodiscard]] Point<D> face_normal(std::size_t index) const { return normals[index]; }
  [[nodiscard]] std::size_t edge_count() const { return edges.size(); }
  [[nodiscard]] Point<D> edge(std::size_t index) const { return edges[index]; }

  std::vector<Point<D>> normals;
  std::vector<Point<D>> edges;
};

/// Fills in the axes of an explanation whose shapes and contact are set.
template <int D, class T>
class Tracer {
 public:
  explicit Tracer(Explanation<D, T>& explanation)
      : out_(explanation),
        origin_(anchor_of(ref(out_.a))),
        a_(core_of(ref(out_.a), origin_)),
        b_(core_of(ref(out_.b), origin_)),
        slack_(Rounding::of<T>(Point<D>(0)).slack(a_, b_)) {}

  void run() {
    if (!are_finite(a_, b_)) return;
    try_faces_and_edges();

    const Proximity<D> near = proximity(a_, b_, Stop::Never);
    const bool gap_unseen = !out_.contact && least_ >= 0;
    if (near.gap > 0 &&
        (a_.radius + b_.radius > 0 || a_.is_curved() || b_.is_curved() || gap_unseen))
      try_axis(AxisSource::ClosestPoints, "closest points", near.normal);
    const Push<D> push = signed_push(a_, b_);
    if (out_.axes.empty() || least_ > greater(push.depth, 0.0) + clear_of(slack_))
      try_axis(AxisSource::Other, "other", push.normal);
  }

 private:
  void try_faces_and_edges() {
    const Directions<D> of_a(a_, parallel_angle<T>);
    const Directions<D> of_b(b_, parallel_angle<T>);
    const std::size_t edge_pairs = D == 3 ? of_a.edge_count() * of_b.edge_count() : 0;
    out_.omitted = edge_pairs - std::min(edge_pairs, max_edge_pairs);
    for_each_axis(
        of_a, of_b, [&](AxisSource source, std::size_t i, std::size_t j, const Point<D>& axis) {
          if (source == AxisSource::FaceOfA)
            try_axis(source, "face " + std::to_string(i) + " of a", axis);
          if (source == AxisSource::FaceOfB)
            try_axis(source, "face " + std::to_string(j) + " of b", axis);
          if (source != AxisSource::EdgeByEdge) return true;
          std::string label = "edge " + std::to_string(i) + " x edge " + std::to_string(j);
          if (glm::length(axis) > parallel_angle<T>) {
            try_axis(source, std::move(label), unit_or(axis));
          } else {
            out_.axes.push_back({AxisSource::ParallelEdges, std::move(label)});
          }
          return i * of_b.edge_count() + j + 1 < max_edge_pairs;
        });
  }

  void try_axis(AxisSource source, std::string label, const Point<D>& axis) {
    const Push<D> push = shorter_push(axis, a_.project(axis), b_.project(axis));
    const auto shadow = [&](const Core<D>& core) {
      const Interval<double> world = core.moved(origin_).project(push.normal);
      return Interval<T>{static_cast<T>(world.min), static_cast<T>(world.max)};
    };
    // Between axes that differ only by rounding, the earlier and simpler one decides.
    if (push.depth < least_ - well_within(slack_) ||
        (!out_.contact && least_ >= 0 && push.depth < 0)) {
      least_ = push.depth;
      out_.deciding = out_.axes.size();
    }
    out_.axes.push_back({source, std::move(label), Vec<D, T>(push.normal), shadow(a_), shadow(b_),
                         static_cast<T>(push.depth)});
  }

  Explanation<D, T>& out_;
  Point<D> origin_;
  Core<D> a_;
  Core<D> b_;
  double slack_;
  double least_ = infinity;
};

/// A half-space has one axis, on which its shadow has no lower end.
template <int D, class T>
void trace_half_space(Explanation<D, T>& out) {
  const HalfSpacePair<D, T> pair(ref(out.a), ref(out.b));
  if (std::isnan(pair.depth())) return;
  const bool of_a = out.a.kind() == ShapeKind::HalfSpace;
  const Contact<D, T> push = pair.contact();
  out.axes.push_back({of_a ? AxisSource::FaceOfA : AxisSource::FaceOfB,
                      of_a ? "face 0 of a" : "face 0 of b", push.normal,
                      project(out.a, push.normal), project(out.b, push.normal), push.depth});
}

}  // namespace

template <int D, class T>
  requires Space<D, T>
Explanation<D, T> Explainer<D, T>::explain(ShapeRef<D, T> a, ShapeRef<D, T> b) {
  const auto [part_a, part_b] = deciding_parts(a, b);
  Explanation<D, T> explanation{piece_of(a, part_a), piece_of(b, part_b)};
  explanation.contact = collide(explanation.a, explanation.b);
  if (explanation.contact) {
    explanation.contact->part_a = part_a;
    explanation.contact->part_b = part_b;
  }
  if (has_half_space(a, b)) {
    trace_half_space(explanation);
  } else {
    Tracer<D, T>(explanation).run();
  }
  return explanation;
}

CHOQUE_INSTANTIATE(struct Explainer);

}  // namespace choque::detail
