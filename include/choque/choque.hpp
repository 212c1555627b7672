#pragma once

/// @file
/// The whole library.

#include "choque/batch/batch.hpp"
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
#include "choque/shapes/projection.hpp"
#include "choque/shapes/properties.hpp"
#include "choque/shapes/shape.hpp"
#include "choque/simd/isa.hpp"
#include "choque/world/world.hpp"
