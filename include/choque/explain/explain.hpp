#pragma once

#include <cstddef>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "choque/math/interval.hpp"
#include "choque/query/axis_source.hpp"
#include "choque/query/contact.hpp"

namespace choque {

/// One candidate axis and the shadows on it. For `ParallelEdges` the numbers are all zero.
template <int D, class T = float>
  requires Space<D, T>
struct AxisTrial {
  AxisSource source{};   ///< Where it came from.
  std::string label{};   ///< Such as "face 2 of a" or "edge 0 x edge 1".
  Vec<D, T> axis{T(0)};  ///< Unit. It points the way in which the second shape parts more easily.
  Interval<T> a{};       ///< The first shape's shadow.
  Interval<T> b{};       ///< The second shape's shadow.
  T overlap = 0;         ///< The push along `axis` that parts the shadows. Negative for a gap.
};

/// The separating axis test of one pair, step by step.
template <int D, class T = float>
  requires Space<D, T>
struct Explanation {
  Shape<D, T> a{};                         ///< The first shape, or its deciding piece.
  Shape<D, T> b{};                         ///< The second shape, or its deciding piece.
  std::optional<Contact<D, T>> contact{};  ///< What `collide` gives for those two.
  std::vector<AxisTrial<D, T>> axes{};     ///< Every candidate; none if a shape is not finite.
  std::size_t deciding = 0;                ///< The axis of least overlap, or of the widest gap.
  std::size_t omitted = 0;                 ///< Pairs of edges left out, beyond the first 65,536.
};

namespace detail {

template <int D, class T>
  requires Space<D, T>
struct Explainer {
  static Explanation<D, T> explain(ShapeRef<D, T> a, ShapeRef<D, T> b);
};

}  // namespace detail

/// Tries every axis, where `collide` skips most. For a compound or a mesh it explains the deepest
/// pair of pieces, or else the closest, as if the two stood alone. A cylinder or a cone has no
/// finite set of axes: its caps are listed, then the axis that `collide` found, and the table and
/// the picture say so.
template <ShapeArg A, ShapeArg B>
[[nodiscard]] Like<Explanation, A> explain(const A& a, const B& b) {
  return Like<detail::Explainer, A>::explain(detail::ref(a), detail::ref_like<A>(b));
}

/// A table with a row for each axis, and then the verdict.
template <int D, class T>
[[nodiscard]] std::string to_string(const Explanation<D, T>& explanation);

/// Writes that table.
template <int D, class T>
std::ostream& operator<<(std::ostream& out, const Explanation<D, T>& explanation);

/// An SVG picture: the shapes, their shadows on the deciding axis, the push, and a bar for each
/// axis. A 3D pair is seen from a side at which the deciding axis has its true length.
template <int D, class T>
[[nodiscard]] std::string to_svg(const Explanation<D, T>& explanation, std::string_view title = {});

}  // namespace choque
