#pragma once

#include <Jolt/Jolt.h>
// Jolt.h must come first.
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/Shape.h>

#include "peers/contest.hpp"

/// The neutral inputs as Jolt's own. Shapes have no convex radius, so they are the same as ours.
namespace choque::bench {

using JoltShape = JPH::RefConst<JPH::Shape>;
using JPH::Mat44;
using JPH::Vec3;

inline Vec3 vec(const Vec<3>& v) { return {v.x, v.y, v.z}; }
inline JPH::Quat quat(const glm::quat& q) { return {q.x, q.y, q.z, q.w}; }
inline JPH::RayCast ray_of(const Segment& s) { return {vec(s.origin), vec(s.motion)}; }

const JPH::Shape* jolt_shape(const Form* form);
const JPH::Shape* jolt_mesh(const Model* model);

}  // namespace choque::bench
