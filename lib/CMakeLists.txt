add_library(choque STATIC
  math/checks.cpp math/exact.cpp math/transforms.cpp
  simd/isa.cpp simd/isa_scalar.cpp
  broad/bvh.cpp broad/cut_planner.cpp broad/dynamic_tree.cpp broad/pair_search.cpp broad/pairs.cpp
  broad/tree.cpp
  shapes/compound.cpp shapes/convex.cpp shapes/mesh.cpp shapes/pieces.cpp shapes/projection.cpp
  shapes/properties.cpp shapes/validate.cpp
  shapes/hull/faces.cpp shapes/hull/hull.cpp shapes/hull/polygon.cpp shapes/hull/polyhedron.cpp
  shapes/hull/quickhull.cpp
  shapes/outline/boundary.cpp shapes/outline/decompose.cpp shapes/outline/triangulate.cpp
  query/contact.cpp query/distance.cpp query/impact.cpp query/raycast.cpp query/sweep.cpp
  query/composite/enclosed.cpp query/composite/seams.cpp
  query/gjk/gjk.cpp
  query/manifold/clip.cpp query/manifold/faces.cpp query/manifold/points.cpp
  query/ray/planes.cpp query/ray/simplices.cpp
  query/sat/gauss_map.cpp query/sat/sat.cpp
  batch/batch.cpp batch/queries.cpp
  world/bodies.cpp world/character.cpp world/queries.cpp world/slide.cpp world/update.cpp
  explain/camera.cpp explain/canvas.cpp explain/explain.cpp explain/svg.cpp explain/table.cpp)
add_library(choque::choque ALIAS choque)

choque_set_options(choque)
set_target_properties(choque PROPERTIES POSITION_INDEPENDENT_CODE ON
                                        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_features(choque PUBLIC cxx_std_20)
target_compile_definitions(choque PRIVATE CHOQUE_${CHOQUE_CPU})
target_include_directories(choque PRIVATE . PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                   $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(choque SYSTEM PRIVATE ${CHOQUE_XSIMD_INCLUDES})

# The installed package finds GLM afresh, since the name of its target differs between versions.
if(CHOQUE_GLM_TARGET)
  target_link_libraries(choque PUBLIC $<BUILD_INTERFACE:${CHOQUE_GLM_TARGET}>)
else()
  target_include_directories(choque SYSTEM PUBLIC $<BUILD_INTERFACE:${CHOQUE_GLM_SOURCE}>)
endif()

if(NOT MSVC)
  # A parent project that names no build type still gets an optimised library, and one that turns
  # exceptions off does not turn them off here, where `Result::value` throws.
  target_compile_options(choque PRIVATE $<$<CONFIG:>:-O3> -fexceptions -fno-semantic-interposition)
endif()

# One unit for each instruction set. Only these get its flags.
set_source_files_properties(simd/isa_scalar.cpp PROPERTIES COMPILE_OPTIONS "${CHOQUE_NO_VECTORIZE_FLAGS}")
if(CHOQUE_CPU STREQUAL "X86")
  target_sources(choque PRIVATE simd/isa_sse2.cpp simd/isa_avx2.cpp)
  set_source_files_properties(simd/isa_avx2.cpp PROPERTIES COMPILE_OPTIONS "${CHOQUE_AVX2_FLAGS}")
elseif(CHOQUE_CPU STREQUAL "NEON")
  target_sources(choque PRIVATE simd/isa_neon.cpp)
endif()
