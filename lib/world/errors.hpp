#pragma once

#include <string>

#include "choque/world/types.hpp"
#include "math/checks.hpp"

namespace choque::detail {

inline Error stale_id_error(Id id) {
  return {ErrorCode::StaleId,
          "the id {index " + std::to_string(id.index) + ", generation " +
              std::to_string(id.generation) + "} is stale: no body in this world has it",
          id.index};
}

inline Result<void> check_room_for_body(std::size_t bodies) {
  return check_count("bodies", bodies + 1, limits::max_elements, "max_elements");
}

}  // namespace choque::detail
