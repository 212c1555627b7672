# A user's project. ./check builds copies of it outside the tree, in every way of getting choque.
cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

if(CHOQUE_FOLDER)
  add_subdirectory(${CHOQUE_FOLDER} choque)
elseif(CHOQUE_URL)
  include(FetchContent)
  FetchContent_Declare(choque GIT_REPOSITORY ${CHOQUE_URL} GIT_TAG ${CHOQUE_TAG})
  FetchContent_MakeAvailable(choque)
else()
  find_package(choque 1 REQUIRED)
endif()

get_target_property(leaked choque::choque INTERFACE_COMPILE_OPTIONS)
if(leaked OR TARGET tests_math OR TARGET choque_bench OR TARGET demo)
  message(FATAL_ERROR "choque's own flags or programs reached its user")
endif()

# A parent that fetches GLM and xsimd for itself, after choque has.
if(OWN_DEPENDENCIES)
  include(FetchContent)
  FetchContent_Declare(glm SOURCE_DIR ${OWN_DEPENDENCIES}/glm)
  FetchContent_Declare(xsimd SOURCE_DIR ${OWN_DEPENDENCIES}/xsimd)
  FetchContent_MakeAvailable(glm xsimd)
  if(NOT TARGET glm::glm OR NOT TARGET xsimd)
    message(FATAL_ERROR "choque kept its parent from fetching")
  endif()
endif()

function(add_consumer name)
  add_executable(${name} main.cpp)
  target_link_libraries(${name} PRIVATE choque::choque)
  target_compile_options(${name} PRIVATE ${ARGN})
endfunction()

add_consumer(plain)
add_consumer(bare -fno-exceptions -fno-rtti)
add_consumer(native -O2 -march=native)
add_consumer(strict -Werror -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow
             -Wold-style-cast -Wdouble-promotion -Wcast-qual -Wundef)
add_consumer(macros -DGLM_FORCE_DEFAULT_ALIGNED_GENTYPES -DGLM_FORCE_INTRINSICS
             -DGLM_FORCE_QUAT_DATA_WXYZ)
add_consumer(swizzle -DGLM_FORCE_SWIZZLE -DGLM_FORCE_INTRINSICS)
add_consumer(zeroed -DGLM_FORCE_CTOR_INIT)

# Links only if the library is position-independent.
add_library(plugin SHARED main.cpp)
target_link_libraries(plugin PRIVATE choque::choque)
