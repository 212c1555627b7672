#pragma once

namespace choque::detail {

/// What a fast path made of a sweep or a ray. It leaves the delicate cases to the general one.
enum class Verdict { Hit, Miss, Undecided };

}  // namespace choque::detail
