choque_add_program(choque_peers brute_force.cpp choque.cpp choque_shapes.cpp choque_worlds.cpp
                   contests.cpp main.cpp models.cpp piles.cpp placing.cpp referee.cpp report.cpp)
target_link_libraries(choque_peers PRIVATE choque_bench_inputs)

set(entries "")
set(missing "")

# Each peer is a library of its own, so that its flags reach no other. What it has in headers is
# compiled for this very CPU.
function(choque_add_peer name found)
  if(NOT ${found})
    set(missing ${missing} ${name} PARENT_SCOPE)
    return()
  endif()
  file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${name}*.cpp)
  add_library(peer_${name} STATIC ${sources})
  target_link_libraries(peer_${name} PRIVATE choque_bench_inputs ${ARGN})
  # Eigen's alignment must stay that of FCL's package.
  if(NOT name STREQUAL "fcl")
    target_compile_options(peer_${name} PRIVATE -march=native)
  endif()
  choque_set_options(peer_${name})
  target_link_libraries(choque_peers PRIVATE peer_${name})
  list(TRANSFORM sources REPLACE "(.*)\\.cpp" "enter_\\1")
  set(entries ${entries} ${sources} PARENT_SCOPE)
endfunction()

choque_add_peer(plain_reads CHOQUE_BUILD_PEERS)

find_package(Jolt CONFIG QUIET HINTS ${PROJECT_SOURCE_DIR}/build/peer-libraries)
if(Jolt_FOUND)
  # The package is built as Distribution. With Release's definitions it aborts at start-up.
  get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
  string(REGEX REPLACE "\\$<\\$<CONFIG:[^>]*>:[^>]*>" "" definitions "${definitions}")
  set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions};NDEBUG")
endif()
choque_add_peer(jolt Jolt_FOUND Jolt::Jolt)

find_package(embree 4 CONFIG QUIET HINTS ${PROJECT_SOURCE_DIR}/build/peer-libraries)
choque_add_peer(embree embree_FOUND embree)
if(embree_FOUND)
  # conda-forge's build needs the newer C++ runtime that lies beside it.
  target_link_directories(choque_peers PRIVATE $<TARGET_FILE_DIR:embree>)
endif()

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(bullet QUIET IMPORTED_TARGET bullet)
endif()
choque_add_peer(bullet bullet_FOUND PkgConfig::bullet)

# Box2D 3 has another API.
find_package(box2d 2.4...<3 CONFIG QUIET)
choque_add_peer(box2d box2d_FOUND box2d::box2d)

find_package(fcl CONFIG QUIET)
choque_add_peer(fcl fcl_FOUND fcl)

find_path(CHOQUE_CGAL_INCLUDE CGAL/box_intersection_d.h)
choque_add_peer(cgal CHOQUE_CGAL_INCLUDE)
if(CHOQUE_CGAL_INCLUDE)
  target_include_directories(peer_cgal SYSTEM PRIVATE ${CHOQUE_CGAL_INCLUDE})
endif()

list(JOIN entries "," entries)
list(JOIN missing ", " missing)
if(NOT missing)
  set(missing none)
endif()
target_compile_definitions(choque_peers PRIVATE CHOQUE_PEERS=${entries}
                                                CHOQUE_MISSING_PEERS="${missing}")
