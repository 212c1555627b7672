#pragma once

namespace choque::detail {

/// Whether a normal of one piece is also a normal of the whole shape. It is hidden where a
/// neighbour rises from the same point, above the plane that the normal stands on.
///
///     hidden   \\          open  |  /  open
///       ------o------      -----o
///        piece  neighbour       |
enum class Exposure {
  Open,
  Hidden,
  Unknown,  ///< The build did not tell. The pieces around the point of contact will.
};

}  // namespace choque::detail
