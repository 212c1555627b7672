#pragma once

#include "peers/contest.hpp"
#include "peers/models.hpp"

/// Draws bodies and puts them in place. choque is used only to bring shapes to rest on each other.
namespace choque::bench {

inline const Form ball{Kind::Sphere, 0.5F}, person{Kind::Capsule, 0.3F, {0, 0.6F, 0}},
    crate{Kind::Box, 0, Vec<3>(0.5F)}, pillar{Kind::Box, 0, {0.4F, 0.9F, 0.4F}};

Vec<3> ground(Random& random);

/// 256 by 256 rays.
std::vector<Segment> camera(Vec<3> eye, Vec<3> target, float half_width);

/// Dropped on the hills, then sunk. A box is first laid along the slope.
Body resting(const Form& form, const Model* hills, Random& random, float sunk);

/// In the clear, just above a level triangle, and about to walk at 4 a second for 60 frames.
Body walker(const Form& form, const Model* model, Random& random);

/// From a pool of 64 forms: "sphere", "capsule", "cylinder", "box", "triangle", "hull16" or
/// "slab32". A slab is a hull that is long and flat, which no ball bounds well.
Body any_of(const std::string& name, int d, Random& random);

/// Two shapes that overlap by 0.01. A triangle faces the other shape, for peers that see one side.
TwoBodies touching(const std::string& a, const std::string& b, int d, Random& random);

/// 100,000 bodies, each with about one contact, which move up to 0.1 a frame.
const Scene* crowd(const Form& form);

}  // namespace choque::bench
