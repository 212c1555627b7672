#include "query/convex/pair.hpp"

#include "math/inlining.hpp"
#include "math/instantiate.hpp"
#include "piece/supporting_feature.hpp"
#include "query/sat/sat.hpp"

namespace choque::detail {
namespace {

template <int D>
CHOQUE_FLATTEN CHOQUE_NOINLINE Outcome dispatch(const Core<D>& a, const Core<D>& b, double margin,
                                                PairContact<D>& out) {
  return visit_pair(a, b, [&](const auto& first, const auto& second) {
    return try_fast_path(first, second, margin, out);
  });
}

/// What a fast path says of their overlap. EPA is left out: it agrees with GJK, which is quicker.
template <int D>
Outcome quick_verdict(const Core<D>& a, const Core<D>& b) {
  const auto has_closed_forms = [](const Core<D>& core) {
    return core.is_point() || core.is_segment();
  };
  if ((a.is_curved() || b.is_curved()) && !has_closed_forms(a) && !has_closed_forms(b))
    return Outcome::Undecided;
  PairContact<D> unused;
  return dispatch(a, b, 0, unused);
}

/// The normal of the face that a piece turns towards a direction, or some other direction.
template <int D>
Point<D> supporting_normal(const Core<D>& piece, const Point<D>& direction) {
  if constexpr (D == 3) {
    return unit_or(supporting_feature(piece, direction, 0).normal, -direction);
  } else {
    const auto [from, to] = supporting_feature(piece, direction).ends;
    const Point<2> normal = unit_or(perpendicular(to - from), Point<2>(0));
    return glm::dot(normal, direction) < 0 ? -normal : normal;
  }
}

/// The closest points of the polytopes, if a closed form finds them apart.
template <AnyCore A, AnyCore B, int D = A::dimension>
std::optional<Proximity<D>> in_closed_form(const A& a, const B& b) {
  if constexpr (HasClosestFeatures<A, B>) {
    Witness<D> found;
    if (!closest_features(a, b, found)) return std::nullopt;
    const double gap = greater(found.gap, 0.0);
    return {{a.radius + b.radius - found.gap >= -noise(a, b), gap, found.normal, found.on_a,
             found.on_a + found.normal * gap}};
  } else if constexpr (HasClosestFeatures<B, A>) {
    const auto found = in_closed_form(b, a);
    if (found) return {{found->overlap, found->gap, -found->normal, found->on_b, found->on_a}};
  }
  return std::nullopt;
}

}  // namespace

template <int D>
bool general_contact(const Core<D>& a, const Core<D>& b, double margin, bool apart,
                     PairContact<D>& out) {
  assert(are_finite(a, b) && margin >= 0);
  if (apart && margin == 0) return false;
  const Proximity<D> near = proximity(a, b, Stop::WhenBeyond, margin);
  const double depth = a.radius + b.radius - near.gap;
  if (!near.overlap && (margin == 0 || depth < -margin - noise(a, b))) return false;
  out = near.gap > 0 ? PairContact<D>{{near.normal, depth}, {}, {}} : least_push(a, b, near.on_b);
  if (near.gap > 0 && (a.is_curved() || b.is_curved()))
    out.middle = near.on_a + near.normal * (a.radius - depth / 2);
  out.push.depth =
      near.overlap && !apart ? settled(out.push.depth, noise(a, b)) : as_gap(out.push.depth);
  return true;
}

template <int D>
bool contact(const Core<D>& a, const Core<D>& b, double margin, PairContact<D>& out) {
  const Outcome outcome = are_finite(a, b) ? dispatch(a, b, margin, out) : Outcome::Beyond;
  if (outcome == Outcome::Found || outcome == Outcome::Beyond) return outcome == Outcome::Found;
  return general_contact(a, b, margin, outcome == Outcome::Apart, out);
}

template <int D>
bool touch(const Core<D>& a, const Core<D>& b) {
  const Outcome outcome = are_finite(a, b) ? quick_verdict(a, b) : Outcome::Beyond;
  return outcome == Outcome::Undecided ? proximity(a, b, Stop::OnVerdict).overlap
                                       : outcome == Outcome::Found;
}

template <int D>
void settle_on_face(const Core<D>& a, const Core<D>& b, Proximity<D>& near) {
  const double lost = noise(a, b);
  for (const bool of_b : {false, true}) {
    const Core<D>& flat = of_b ? b : a;
    const Core<D>& curved = of_b ? a : b;
    const Point<D> outwards = of_b ? -near.normal : near.normal;
    if (!curved.is_curved() || flat.face_count() == 0) continue;
    const Point<D> normal = supporting_normal(flat, outwards);
    if (!same_normal(normal, outwards)) continue;
    const Point<D> tip = curved.support(-normal);
    const double gap = glm::dot(tip, normal) - flat.support_height(normal);
    Core<D> bare = flat;
    bare.radius = 0;
    if (PairContact<D> unused; !contact(bare, point_core(tip - normal * gap), lost, unused))
      continue;
    near = {near.overlap, greater(gap, 0.0), of_b ? -normal : normal,
            of_b ? tip : tip - normal * gap, of_b ? tip - normal * gap : tip};
    return;
  }
}

template <int D>
Closest<D> closest(const Core<D>& a, const Core<D>& b, std::optional<bool> verdict) {
  assert(are_finite(a, b));
  const std::optional<Proximity<D>> quick =
      visit_pair(a, b, [](const auto& x, const auto& y) { return in_closed_form(x, y); });
  if (!quick && !verdict) {
    if (const Outcome outcome = quick_verdict(a, b); outcome != Outcome::Undecided)
      verdict = outcome == Outcome::Found;
  }
  Proximity<D> near =
      quick ? *quick : proximity(a, b, verdict == false ? Stop::Never : Stop::WhenOverlap);
  if (!quick && !verdict.value_or(near.overlap)) settle_on_face(a, b, near);
  const double radii = a.radius + b.radius;
  if (verdict.value_or(near.overlap)) {
    const Point<D> shared =
        near.on_a + (near.on_b - near.on_a) * (radii > 0 ? a.radius / radii : 0.5);
    return {0, shared, shared};
  }
  return {greater(near.gap - radii, std::numeric_limits<double>::min()),
          near.on_a + near.normal * a.radius, near.on_b - near.normal * b.radius};
}

template <int D>
std::array<Point<D>, 2> last_to_touch(const Core<D>& a, const Core<D>& b, const Push<D>& push,
                                      double clearance) {
  const Point<D> parting = push.normal * (push.depth + clearance);
  const Proximity<D> near = proximity(a, b.moved(parting), Stop::Never);
  return {near.on_a, near.on_b - parting};
}

#define CHOQUE_PAIR(D)                                                                           \
  template bool general_contact(const Core<D>&, const Core<D>&, double, bool, PairContact<D>&);  \
  template bool contact(const Core<D>&, const Core<D>&, double, PairContact<D>&);                \
  template void settle_on_face(const Core<D>&, const Core<D>&, Proximity<D>&);                   \
  template bool touch(const Core<D>&, const Core<D>&);                                           \
  template Closest<D> closest(const Core<D>&, const Core<D>&, std::optional<bool>);              \
  template std::array<Point<D>, 2> last_to_touch(const Core<D>&, const Core<D>&, const Push<D>&, \
                                                 double);
CHOQUE_FOR_EACH_DIMENSION(CHOQUE_PAIR)

}  // namespace choque::detail
