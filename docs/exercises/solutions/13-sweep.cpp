#include <algorithm>

#include "exercises.hpp"

namespace student {

std::optional<float> sweep_aabb(const Aabb<3>& a, vec3 motion, const Aabb<3>& b) {
  float latest_meeting = 0;
  float earliest_parting = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const float low = b.min[axis] - a.max[axis];
    const float high = b.max[axis] - a.min[axis];
    if (motion[axis] == 0) {
      if (low > 0 || high < 0) return std::nullopt;
      continue;
    }
    float meeting = low / motion[axis];
    float parting = high / motion[axis];
    if (motion[axis] < 0) std::swap(meeting, parting);
    latest_meeting = std::max(latest_meeting, meeting);
    earliest_parting = std::min(earliest_parting, parting);
  }
  if (latest_meeting > earliest_parting) return std::nullopt;
  return latest_meeting;
}

}  // namespace student
