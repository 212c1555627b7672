#pragma once

#include <vector>

#include "piece/core.hpp"

namespace choque::detail {

using Outline = std::vector<Point<2>>;

/// A parallel projection onto the page.
template <int D>
struct Camera {
  Point<D> right = unit_axis<D>(0);
  Point<D> up = unit_axis<D>(1);

  /// In 3D, one that has `axis` pointing right, turned about it to show the cores' depth best.
  [[nodiscard]] static Camera showing(const Point<D>& axis, const Core<D>& a, const Core<D>& b);

  [[nodiscard]] Point<2> operator()(const Point<D>& point) const {
    return {glm::dot(point, right), glm::dot(point, up)};
  }

  [[nodiscard]] Outline silhouette(const Core<D>& core) const;

  /// A face that looks at the camera, and how much, from 0 to 1, it is turned from the light.
  struct Facet {
    Outline outline;
    double shade;
  };

  /// None in 2D, or when there are too many to make out.
  [[nodiscard]] std::vector<Facet> facets(const Core<D>& core) const;
};

}  // namespace choque::detail
