#pragma once

#include <cstddef>
#include <string>

#include "reply.hpp"

/// One function for each question that the page asks. A `val` that comes in is a shape of
/// src/scene.ts, and src/engine.ts has the types of the replies.
namespace playground {

/// Shapes that are within `hair` of each other count as touching.
template <int D>
val pair_answer(const val& first, const val& second, float hair);
/// The faces that clipping works on, or null if there are none.
template <int D>
val clipping_answer(const val& first, const val& second);
/// Where a ray meets a 3D shape, or null.
val pick_answer(const val& shape, const choque::Vec<3>& origin, const choque::Vec<3>& direction);
/// The corners of a 3D shape's triangles.
val surface_answer(const val& shape);
val gjk_answer(const val& first, const val& second);
val sweep_answer(const val& first, const val& second, const choque::Vec<2>& motion,
                 std::size_t frames, float hair);

val broadphase_answer(std::size_t count);
/// Keeps the sphere and `count` others for `race_answer`.
val lanes_answer(const val& sphere, std::size_t count);
val race_answer(const std::string& isa_name, std::size_t repeats);
/// Starts the platformer afresh.
val level_answer();
val frame_answer(float run, bool jump);

}  // namespace playground
