#pragma once

/// @file
/// The whole library, except for printing, which is in `choque/io.hpp`.

// The `min` and `max` macros of windows.h break the standard headers. GLM removes them when it is
// first included. If that was earlier, they are the user's wish, and are put back at the end.
#ifdef GLM_VERSION
#define CHOQUE_RESTORE_MIN_MAX
#pragma push_macro("min")
#pragma push_macro("max")
#endif
#undef min
#undef max

#include "choque/batch/batch.hpp"
#include "choque/batch/frustum.hpp"
#include "choque/batch/hit_mask.hpp"
#include "choque/batch/queries.hpp"
#include "choque/batch/views.hpp"
#include "choque/broad/bvh.hpp"
#include "choque/broad/pairs.hpp"
#include "choque/explain/explain.hpp"
#include "choque/math/aabb.hpp"
#include "choque/math/interval.hpp"
#include "choque/math/limits.hpp"
#include "choque/math/pose.hpp"
#include "choque/math/ray.hpp"
#include "choque/math/result.hpp"
#include "choque/math/rotation.hpp"
#include "choque/math/vec.hpp"
#include "choque/query/cast.hpp"
#include "choque/query/contact.hpp"
#include "choque/query/distance.hpp"
#include "choque/query/encloses.hpp"
#include "choque/shapes/converted.hpp"
#include "choque/shapes/mass.hpp"
#include "choque/shapes/projection.hpp"
#include "choque/shapes/properties.hpp"
#include "choque/shapes/scaled.hpp"
#include "choque/shapes/shape.hpp"
#include "choque/shapes/triangulated.hpp"
#include "choque/simd/isa.hpp"
#include "choque/world/character.hpp"
#include "choque/world/world.hpp"

#ifdef CHOQUE_RESTORE_MIN_MAX
#undef CHOQUE_RESTORE_MIN_MAX
#pragma pop_macro("min")
#pragma pop_macro("max")
#endif
