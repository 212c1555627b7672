set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# Pictures are drawn with the library's private SVG writer.
add_library(choque_docs_support STATIC support/picture.cpp)
target_link_libraries(choque_docs_support PUBLIC choque_internals)
target_include_directories(choque_docs_support PUBLIC . ../tests)
choque_set_options(choque_docs_support)

find_package(Threads REQUIRED)
set(programs "")
file(GLOB sources CONFIGURE_DEPENDS examples/*.cpp lesson/*.cpp)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  string(REGEX REPLACE "^([0-9]+)-.*" "lesson\\1" name ${name})
  if(NOT name MATCHES "^(lesson|demo|platformer)")
    set(name example_${name})
  endif()
  choque_add_program(${name} ${source})
  target_link_libraries(${name} PRIVATE choque_docs_support Threads::Threads)
  list(APPEND programs ${name})
endforeach()
if(NOT CMAKE_CROSSCOMPILING)
  find_package(assimp CONFIG QUIET)
endif()
if(assimp_FOUND)
  foreach(program example_walk example_collider)
    target_link_libraries(${program} PRIVATE assimp::assimp)
    target_compile_definitions(${program} PRIVATE CHOQUE_HAS_ASSIMP)
  endforeach()
  if(CHOQUE_BUILD_TESTS)
    add_test(NAME models COMMAND ${CMAKE_COMMAND} -DWALK=$<TARGET_FILE:example_walk>
                                 -DCOLLIDER=$<TARGET_FILE:example_collider>
                                 -P ${PROJECT_SOURCE_DIR}/tests/docs/models.cmake)
  endif()
endif()
set(program_folder $<TARGET_FILE_DIR:demo>)

choque_add_program(sync_docs support/sync_docs.cpp support/links.cpp)
target_include_directories(sync_docs PRIVATE .)
choque_optimise_lightly(sync_docs)
add_custom_target(docs COMMAND sync_docs write ${PROJECT_SOURCE_DIR} ${program_folder})
add_dependencies(docs ${programs})

if(CHOQUE_BUILD_TESTS)
  add_test(NAME docs.current COMMAND sync_docs check ${PROJECT_SOURCE_DIR} ${program_folder})
  add_test(NAME docs.drift_is_caught
           COMMAND ${CMAKE_COMMAND} -DSYNC=$<TARGET_FILE:sync_docs>
                   -DPROGRAMS=${program_folder} -P ${PROJECT_SOURCE_DIR}/tests/docs/drift.cmake)
  add_test(NAME docs.layers COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${PROJECT_SOURCE_DIR}/tests/docs/layers.cmake)
endif()

add_subdirectory(exercises)
