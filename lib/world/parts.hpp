#pragma once

#include <optional>

#include "query/composite/piece_pairs.hpp"
#include "world/scene/scene.hpp"

namespace choque::detail {

/// The free queries, on those parts of a body that a filter accepts.
template <int D, class T>
  requires Space<D, T>
class AcceptedParts {
 public:
  /// `Body::passes` settles any other body as a whole.
  static bool are_needed(const Body<D, T>& body, const QueryFilter& filter) {
    return !filter.accept_part.empty() && !is_convex(ref(body.placed));
  }

  AcceptedParts(const Body<D, T>& body, const QueryFilter& filter) : body_(body), filter_(filter) {}

  /// Calls `use` with a shape that will go no farther than `travel`, and those parts.
  void with_shape(const Shape<D, T>& shape, double travel,
                  Callback<bool, const TwoShapes<D, T>&> use) const;

  [[nodiscard]] bool overlap(const Shape<D, T>& shape) const;
  /// The inside of a closed mesh belongs to the nearest triangle.
  [[nodiscard]] bool contain(const Vec<D, T>& point) const;
  /// NaN if there are none.
  [[nodiscard]] Separation<D, T> distance(const Shape<D, T>& shape) const;
  [[nodiscard]] std::optional<RayHit<D, T>> raycast(const Ray<D, T>& ray) const;
  [[nodiscard]] std::optional<SweepHit<D, T>> sweep(const Shape<D, T>& shape,
                                                    const Vec<D, T>& motion) const;

 private:
  /// A buried shape belongs to the nearest triangle.
  [[nodiscard]] std::optional<Burial<D, T>> burial(const Shape<D, T>& shape) const;
  void with_source(const Point<D>& origin, Callback<bool, const Source<D, T>&> use) const;

  const Body<D, T>& body_;
  const QueryFilter& filter_;
};

}  // namespace choque::detail
