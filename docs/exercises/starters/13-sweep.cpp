#include "exercises.hpp"

/// Exercise 13: the share of `motion`, from 0 to 1, after which `a` first touches `b`; or nothing
/// if it never does. The boxes start apart. A path that only grazes may go either way.
namespace student {

std::optional<float> sweep_aabb(const Aabb<3>& a, vec3 motion, const Aabb<3>& b) {
  return std::nullopt;
}

}  // namespace student
