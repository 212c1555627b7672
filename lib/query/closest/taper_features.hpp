#pragma once

#include "query/closest/closest_features.hpp"

/// Where a point or a segment is nearest to a cylinder or a cone.
namespace choque::detail {

/// In the plane through the point and the axis, the solid is a trapezoid.
bool closest_features(const PointCore<3>& a, const TaperCore& b, Witness<3>& out);

/// The distance along the segment is convex, so this finds the zero of its slope.
bool closest_features(const SegmentCore<3>& a, const TaperCore& b, Witness<3>& out);

}  // namespace choque::detail
