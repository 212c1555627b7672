#pragma once

#include <optional>

#include "query/gjk/gjk.hpp"
#include "query/sat/polygons.hpp"
#include "query/sat/sat.hpp"
#include "query/tolerance.hpp"

/// The general path for two convex shapes. While the polytopes are apart GJK gives their distance;
/// once they meet, SAT gives their depth. A core that is not finite touches nothing.
namespace choque::detail {

template <int D>
inline bool are_finite(const Core<D>& a, const Core<D>& b) {
  return noise(a, b) < 1e60;
}

template <int D>
inline bool touch(const Core<D>& a, const Core<D>& b) {
  if (!are_finite(a, b)) return false;
  if constexpr (D == 2) {
    if (are_small_polygons(a, b)) return polygon_push(a, b).has_value();
  }
  return proximity(a, b, Stop::OnVerdict).overlap;
}

/// The shortest push, or the gap as a negative one, given how near the polytopes are.
template <int D>
inline Push<D> push_from(const Proximity<D>& near, const Core<D>& a, const Core<D>& b) {
  return near.gap > 0 ? Push<D>{near.normal, a.radius + b.radius - near.gap} : least_push(a, b);
}

/// The same from scratch, for finite cores.
template <int D>
inline Push<D> signed_push(const Core<D>& a, const Core<D>& b) {
  return push_from(proximity(a, b, Stop::Never), a, b);
}

/// A push for cores known to overlap, in which a depth lost in rounding is 0.
template <int D>
inline Push<D> settled(Push<D> push, const Core<D>& a, const Core<D>& b) {
  push.depth = push.depth > noise(a, b) ? push.depth : 0;
  return push;
}

template <int D>
inline std::optional<Push<D>> penetration(const Core<D>& a, const Core<D>& b) {
  if (!are_finite(a, b)) return std::nullopt;
  if constexpr (D == 2) {
    if (are_small_polygons(a, b)) {
      const std::optional<Push<D>> push = polygon_push(a, b);
      if (!push) return std::nullopt;
      return settled(*push, a, b);
    }
  }
  const Proximity<D> near = proximity(a, b, Stop::WhenApart);
  if (!near.overlap) return std::nullopt;
  return settled(push_from(near, a, b), a, b);
}

/// The closest points of two whole shapes.
template <int D>
struct Closest {
  double distance;
  Point<D> on_a;
  Point<D> on_b;
};

/// For finite cores. If a fast path has its own verdict on whether they overlap, that one holds.
template <int D>
inline Closest<D> closest(const Core<D>& a, const Core<D>& b,
                          std::optional<bool> verdict = std::nullopt) {
  if (!verdict && are_small_polygons(a, b)) verdict = touch(a, b);
  const Proximity<D> near = proximity(a, b, verdict == false ? Stop::Never : Stop::WhenOverlap);
  const double radii = a.radius + b.radius;
  if (verdict.value_or(near.overlap)) {
    const Point<D> shared =
        near.on_a + (near.on_b - near.on_a) * (radii > 0 ? a.radius / radii : 0.5);
    return {0, shared, shared};
  }
  return {std::max(near.gap - radii, std::numeric_limits<double>::min()),
          near.on_a + near.normal * a.radius, near.on_b - near.normal * b.radius};
}

/// The points of two polytopes that are last to touch as `push` parts them.
template <int D>
inline Proximity<D> last_to_touch(const Core<D>& a, const Core<D>& b, const Push<D>& push,
                                  double slack) {
  const Point<D> parting = push.normal * (push.depth + 8 * slack);
  Proximity<D> near = proximity(a, b.moved(parting), Stop::Never);
  near.on_b -= parting;
  return near;
}

}  // namespace choque::detail
