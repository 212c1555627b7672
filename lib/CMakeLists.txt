add_library(choque STATIC
  math/checks.cpp math/exact.cpp math/simplices.cpp math/transforms.cpp
  simd/isa.cpp simd/isa_neon.cpp simd/isa_scalar.cpp
  broad/bvh.cpp broad/cut_planner.cpp broad/dynamic_tree.cpp broad/huge_pages.cpp
  broad/pair_search.cpp broad/pairs.cpp broad/tree.cpp
  hull/hub.cpp hull/hull.cpp hull/polygon.cpp hull/wrap.cpp
  shapes/compound.cpp shapes/convex.cpp shapes/custom.cpp shapes/scaled.cpp
  source/body_store.cpp source/frame.cpp source/pair_descent.cpp source/piece_descent.cpp
  source/source.cpp
  query/contact.cpp query/distance.cpp query/encloses.cpp query/manifold.cpp query/mass.cpp
  query/projection.cpp query/properties.cpp query/raycast.cpp query/raycast_all.cpp
  query/sweep.cpp query/sweep_turning.cpp
  query/closest/closest_features.cpp query/closest/taper_features.cpp
  query/composite/contact_set.cpp query/composite/contact_set_points.cpp query/composite/merge.cpp
  query/composite/piece_contacts.cpp query/composite/piece_sweep.cpp query/composite/point_depth.cpp
  query/composite/way_out.cpp
  query/clip/patch.cpp query/convex/pair.cpp
  query/gjk/gjk.cpp
  query/half_space/half_space.cpp
  query/manifold/curved_points.cpp
  query/ray/planes.cpp query/ray/rims.cpp
  query/sat/box_axes.cpp query/sat/gauss_map.cpp query/sat/sat.cpp
  query/surface/surface.cpp
  query/sweep/gjk_ray_cast.cpp query/sweep/impact.cpp query/sweep/turning.cpp
  fit/around.cpp fit/ball.cpp fit/box.cpp fit/rod.cpp fit/simplified.cpp fit/triangulated.cpp
  batch/batch.cpp batch/contacts.cpp batch/queries.cpp batch/rays.cpp
  world/bodies.cpp world/candidates.cpp world/cell_sweep.cpp world/collide.cpp
  world/lasting_pairs.cpp world/narrow_phase.cpp world/parts.cpp world/previous.cpp
  world/queries.cpp world/scene/scene.cpp world/update.cpp
  world/character/separating_plane.cpp world/character/cast.cpp world/controller.cpp
  world/character/gather.cpp world/character/memory.cpp world/character/move.cpp
  world/character/recovery.cpp world/slide.cpp
  world/character/slopes.cpp world/character/steps.cpp world/character/walk.cpp
  explain/camera.cpp explain/canvas.cpp explain/explain.cpp explain/svg.cpp explain/table.cpp
  explain/xml.cpp)
if(CHOQUE_SPACES MATCHES 2D)
  target_sources(choque PRIVATE
    shapes/outline/boundary.cpp shapes/outline/decompose.cpp shapes/outline/triangulate.cpp
    query/epa/epa_2d.cpp)
endif()
if(CHOQUE_SPACES MATCHES 3D)
  target_sources(choque PRIVATE
    shapes/height_field.cpp shapes/mesh.cpp piece/supporting_feature.cpp
    shapes/field/grid_exposure.cpp shapes/field/grid_search.cpp
    shapes/field/height_grid.cpp
    hull/faces.cpp hull/polyhedron.cpp hull/quickhull.cpp
    shapes/shells/closed_shells.cpp shapes/shells/interior.cpp shapes/shells/stitch.cpp
    shapes/surface/mesh_exposure.cpp shapes/surface/mesh_links.cpp
    query/composite/fill.cpp query/epa/epa.cpp query/manifold/taper_points.cpp
    query/clip/clip.cpp query/ray/mesh_ray.cpp query/ray/triangle.cpp
    batch/cull.cpp batch/frustum.cpp
    world/volumes.cpp)
endif()
add_library(choque::choque ALIAS choque)

choque_set_options(choque)
set_target_properties(choque PROPERTIES POSITION_INDEPENDENT_CODE ON INTERPROCEDURAL_OPTIMIZATION OFF
                                        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_features(choque PUBLIC cxx_std_20)
target_include_directories(choque PRIVATE . PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                   $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
                                                   $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(choque SYSTEM PRIVATE ${CHOQUE_XSIMD_INCLUDES})

# For the project's own programs that include private headers, and must read them as the library does.
add_library(choque_internals INTERFACE)
target_link_libraries(choque_internals INTERFACE choque)
target_include_directories(choque_internals INTERFACE .)
target_include_directories(choque_internals SYSTEM INTERFACE ${CHOQUE_XSIMD_INCLUDES})

# The installed package finds GLM afresh, since the name of its target differs between versions.
if(CHOQUE_GLM_TARGET)
  target_link_libraries(choque PUBLIC $<BUILD_INTERFACE:${CHOQUE_GLM_TARGET}>)
else()
  target_include_directories(choque SYSTEM PUBLIC $<BUILD_INTERFACE:${CHOQUE_GLM_SOURCE}>)
endif()

# See include/choque/math/linkage.hpp: the library calls no copy of an inline function that a user's
# flags may have compiled. And a parent's GLM macros are for its own code.
target_compile_definitions(choque PRIVATE CHOQUE_COMPILING)
foreach(macro ALIGNED_GENTYPES AVX AVX2 CTOR_INIT CXX03 CXX11 CXX14 CXX98 CXX_UNKNOWN
              DEFAULT_ALIGNED_GENTYPES COMPILER_UNKNOWN EXPLICIT_CTOR FMA INLINE
              INTRINSICS MESSAGES NEON SINGLE_ONLY SSE2
              SSE3 SSE41 SSE42 SSSE3 SWIZZLE XYZW_ONLY)
  target_compile_options(choque PRIVATE -UGLM_FORCE_${macro})
endforeach()
# Without its unions, a vector has the same layout, and GCC keeps it in registers when it is copied.
target_compile_options(choque PRIVATE -DGLM_FORCE_INLINE -DGLM_FORCE_XYZW_ONLY)

if(NOT MSVC)
  # A parent project that names no build type still gets an optimised library, and one that turns
  # exceptions off does not turn them off here, where `Result::value` throws.
  target_compile_options(choque PRIVATE "$<$<CONFIG:>:-O3;-DNDEBUG>" -Werror=switch)
  # Emscripten has several kinds of exception, which do not link together. There the parent chooses.
  if(NOT EMSCRIPTEN)
    target_compile_options(choque PRIVATE -fexceptions)
  endif()
  # A linker that drops unused sections then keeps only the functions that a program reaches.
  target_compile_options(choque PRIVATE -ffunction-sections -fdata-sections)
  if(NOT CHOQUE_SPACES MATCHES 3D)
    # Files that serve both dimensions keep their helpers for 3D.
    target_compile_options(choque PRIVATE -Wno-unused-function)
  endif()
  # Numbers that are stored singly and then loaded in pairs stall the CPU.
  target_compile_options(choque PRIVATE -fno-tree-slp-vectorize
                         $<$<CXX_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=256>)
  if(CHOQUE_TARGETS_X86 AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # Otherwise a manifold is zeroed by an instruction that takes 30 cycles to start.
    target_compile_options(choque PRIVATE -mmemset-strategy=unrolled_loop:256:noalign,libcall:-1:noalign)
  endif()
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_compile_options(choque PRIVATE -fno-semantic-interposition)
  endif()
endif()

# Several configurations can then be installed side by side.
foreach(configuration ${CMAKE_CONFIGURATION_TYPES})
  string(TOUPPER ${configuration}_POSTFIX property)
  string(TOLOWER -${configuration} postfix)
  if(NOT configuration STREQUAL "Release" AND NOT DEFINED CMAKE_${property})
    set_target_properties(choque PROPERTIES ${property} ${postfix})
  endif()
endforeach()

choque_precompile(choque PRIVATE <algorithm> <bit> <cmath> <numbers> <numeric> <choque/choque.hpp>)

if(NOT MSVC)
  # No frame of a game runs these, so they are not worth the time that full optimisation takes.
  set_source_files_properties(shapes/compound.cpp shapes/convex.cpp shapes/custom.cpp shapes/scaled.cpp query/mass.cpp
                              fit/simplified.cpp fit/triangulated.cpp
                              explain/camera.cpp explain/canvas.cpp explain/explain.cpp explain/svg.cpp explain/table.cpp
                              PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
endif()

# One unit for each instruction set. Only these get its flags.
if(NOT MSVC)
  # Otherwise what depends on the query alone is computed again in each branch of a kernel's loop.
  set_source_files_properties(simd/isa_avx2.cpp simd/isa_neon.cpp simd/isa_scalar.cpp simd/isa_simd128.cpp
                              simd/isa_sse2.cpp PROPERTIES COMPILE_FLAGS -fno-trapping-math)
endif()
set_source_files_properties(simd/isa_avx2.cpp simd/isa_neon.cpp simd/isa_scalar.cpp simd/isa_sse2.cpp
                            PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
set_source_files_properties(simd/isa_scalar.cpp PROPERTIES COMPILE_OPTIONS "${CHOQUE_NO_VECTORIZE_FLAGS}")
if(CHOQUE_TARGETS_X86)
  target_compile_definitions(choque PRIVATE CHOQUE_X86)
  target_compile_definitions(choque_internals INTERFACE CHOQUE_X86)
  target_sources(choque PRIVATE simd/isa_sse2.cpp simd/isa_avx2.cpp)
  set_source_files_properties(simd/isa_avx2.cpp PROPERTIES COMPILE_OPTIONS "${CHOQUE_AVX2_FLAGS}")
endif()
if(EMSCRIPTEN)
  target_sources(choque PRIVATE simd/isa_simd128.cpp)
  set_source_files_properties(simd/isa_simd128.cpp PROPERTIES COMPILE_OPTIONS -msimd128
                              SKIP_PRECOMPILE_HEADERS ON)
endif()
