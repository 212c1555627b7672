#pragma once

namespace choque {

/// Where a candidate axis came from. Later releases may add sources.
enum class AxisSource {
  FaceOfA,        ///< The normal of a face of the first shape.
  FaceOfB,        ///< The normal of a face of the second shape.
  EdgeByEdge,     ///< The cross product of an edge of each, in 3D.
  ParallelEdges,  ///< Two such edges that are parallel: skipped, since they give no axis.
  ClosestPoints,  ///< The line between the closest points, for round or flat shapes.
  Other,          ///< What `collide` chose when no listed axis does as well, as for one centre.
};

}  // namespace choque
