#include <algorithm>

#include "checker/checker.hpp"

namespace checker {
namespace {

constexpr float tolerance = 1e-3F;

/// What SAT gives with only the axes up to `last`, and perhaps with the wrong measure of overlap.
template <int D>
float least_overlap(const Explanation<D>& told, AxisSource last, bool shared_length = false) {
  float least = INFINITY;
  for (const AxisTrial<D>& trial : told.axes) {
    if (trial.source > last || trial.source == AxisSource::ParallelEdges) continue;
    least = std::min(least, shared_length ? std::min(trial.a.max, trial.b.max) -
                                                std::max(trial.a.min, trial.b.min)
                                          : trial.overlap);
  }
  return least;
}

template <int D>
std::string hint_for(const Explanation<D>& told, const student::Push<D>& got, Asks asks,
                     float truth) {
  if (!got.hit)
    return "You found a gap where there is none. Shadows are apart only if one ends before the "
           "other starts; and normalising a zero axis gives NaN.";
  const auto gives_that = [&](float least) {
    return asks < Asks::Depth ? least >= 0 : std::abs(least - got.depth) < tolerance;
  };
  if (asks == Asks::Push && !(std::abs(glm::length(got.normal) - 1) < tolerance))
    return "Your axes are not unit. Normalise each one before you project on it.";
  if (truth >= 0 && gives_that(truth))
    return "The depth is right, but the normal is not. It must point from a to b: of an axis and "
           "its opposite, take the one along which the push is shorter.";
  if (gives_that(least_overlap(told, AxisSource::FaceOfB))) {
    return D == 3 ? "The face axes give your answer, so the edge axes are missing: add the cross "
                    "product of each edge of a with each edge of b."
                  : "A circle needs an axis of its own: from its centre to the nearest corner.";
  }
  if (gives_that(least_overlap(told, AxisSource::FaceOfA)))
    return "The first shape's axes give your answer, so the second shape's axes are missing.";
  if (asks >= Asks::Depth && gives_that(least_overlap(told, AxisSource::Other, true))) {
    return "One shadow contains the other, and the length that they share is too short a push. "
           "Take the lesser of a.max - b.min and b.max - a.min.";
  }
  return "Compare your overlap on each axis with the picture's. If all are off by a factor, "
         "normalise the axes before you project.";
}

template <int D>
std::string answer_text(const student::Push<D>& push, Asks asks) {
  if (asks == Asks::FaceGap) return text(!push.hit);
  if (asks == Asks::Hit) return text(push.hit);
  if (!push.hit) return "no hit";
  return "depth " + text(push.depth) + (asks == Asks::Push ? " along " + text(push.normal) : "");
}

}  // namespace

template <int D>
Outcome judge_sat(const Shape<D>& a, const Shape<D>& b, const std::string& input,
                  const student::Push<D>& got, Asks asks) {
  const Explanation<D> told = explain(a, b);
  const float truth =
      least_overlap(told, asks == Asks::FaceGap ? AxisSource::FaceOfB : AxisSource::Other);
  // With rotations and square roots, rounding may decide a touch either way.
  if (std::abs(truth) < tolerance) return std::nullopt;
  bool right = got.hit == (truth > 0);
  if (got.hit && asks >= Asks::Depth) right = right && std::abs(got.depth - truth) < tolerance;
  // Several normals may be equally good, so it is judged by the push along it.
  if (got.hit && asks == Asks::Push) {
    right = right && std::abs(glm::length(got.normal) - 1) < tolerance &&
            std::abs(project(a, got.normal).max - project(b, got.normal).min - truth) < tolerance;
  }
  if (right) return std::nullopt;
  const student::Push<D> expected{truth > 0, truth, told.axes[told.deciding].axis};
  return Failure{input, answer_text(expected, asks), answer_text(got, asks),
                 hint_for(told, got, asks, truth), [told] { return to_svg(told); }};
}

template Outcome judge_sat(const Shape<2>&, const Shape<2>&, const std::string&,
                           const student::Push<2>&, Asks);
template Outcome judge_sat(const Shape<3>&, const Shape<3>&, const std::string&,
                           const student::Push<3>&, Asks);

}  // namespace checker
