#pragma once

#include <string>

#include "choque/explain/explain.hpp"
#include "math/checks.hpp"

namespace choque::detail {

/// A length below this share of a picture is only rounding.
inline constexpr double invisible = 1e-6;

/// Four digits of a length, with the rounding noise of a picture of that `size` shown as 0.
inline std::string length_text(double value, double size) {
  return to_text(std::abs(value) < invisible * size ? 0 : value, 4);
}

/// The length of the two shadows on an axis together. An endless one is left out.
template <int D, class T>
double size_of(const AxisTrial<D, T>& trial) {
  const auto length = [](const Interval<T>& shadow) {
    return std::isfinite(shadow.max - shadow.min) ? shadow.max - shadow.min : 0;
  };
  return length(trial.a) + length(trial.b);
}

/// A line for a pair whose listed axes cannot be all that there are; otherwise empty.
template <int D, class T>
std::string caveat(const Explanation<D, T>& explanation) {
  for (const ShapeKind kind : {explanation.a.kind(), explanation.b.kind()}) {
    if (kind == ShapeKind::Cylinder || kind == ShapeKind::Cone)
      return std::string(kind == ShapeKind::Cone ? "a cone" : "a cylinder") +
             " has no finite set of axes: the best was found by a search";
    if (kind == ShapeKind::Custom)
      return "a custom shape has no list of axes: the best was found by a search";
  }
  return {};
}

template <int D, class T>
std::string verdict(const Explanation<D, T>& explanation) {
  if (explanation.deciding >= explanation.axes.size()) return "no hit: a shape is not finite";
  const AxisTrial<D, T>& trial = explanation.axes[explanation.deciding];
  if (!explanation.contact)
    return "apart: a gap of " + to_text(-trial.overlap, 4) + " on " + trial.label;
  if (explanation.contact->depth == 0) return "touching: depth 0 on " + trial.label;
  return "overlapping: depth " + to_text(explanation.contact->depth, 4) + " on " + trial.label;
}

}  // namespace choque::detail
