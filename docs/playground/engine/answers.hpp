#pragma once

#include "json.hpp"
#include "request.hpp"

/// One function for each question that the page asks. src/engine.ts has the types of the replies.
namespace playground {

/// Of two shapes.
template <int D>
Json pair_answer(Request& request);
/// Of two shapes: the faces that clipping works on, or null if there are none.
template <int D>
Json clipping_answer(Request& request);
/// Of a 3D shape and a ray: where the ray meets it, or null.
Json pick_answer(Request& request);
/// Of a 3D shape: the corners of its triangles.
Json surface_answer(Request& request);
/// Of two 2D shapes.
Json gjk_answer(Request& request);
/// Of two 2D shapes, a motion and a count of frames.
Json sweep_answer(Request& request);

/// Of a count of boxes.
Json broadphase_answer(Request& request);
/// Of a sphere and a count of spheres. It keeps them for `race_answer`.
Json lanes_answer(Request& request);
/// Of an instruction set and a count of repeats.
Json race_answer(Request& request);
/// Starts the platformer afresh.
Json level_answer(Request& request);
/// Of a direction to run in, and whether to jump.
Json frame_answer(Request& request);

}  // namespace playground
