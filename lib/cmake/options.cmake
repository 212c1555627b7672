# Compiler options for choque's own targets. All are private: none reaches a user.

if(CMAKE_OSX_ARCHITECTURES)
  set(choque_cpu "${CMAKE_OSX_ARCHITECTURES}")
else()
  set(choque_cpu "${CMAKE_SYSTEM_PROCESSOR}")
endif()
# Any other CPU, and a build for several at once, gets the scalar path alone.
if(choque_cpu MATCHES "^(x86_64|AMD64|amd64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  set(CHOQUE_CPU X86)
elseif(choque_cpu MATCHES "^(aarch64|arm64|ARM64)$")
  set(CHOQUE_CPU NEON)
else()
  set(CHOQUE_CPU OTHER)
endif()

if(MSVC)
  set(CHOQUE_AVX2_FLAGS /arch:AVX2)
  set(CHOQUE_NO_VECTORIZE_FLAGS "")
else()
  set(CHOQUE_AVX2_FLAGS -mavx2)
  set(CHOQUE_NO_VECTORIZE_FLAGS -fno-tree-vectorize -fno-tree-slp-vectorize)
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # On Windows, GCC spills AVX registers to a stack that it has not aligned for them.
    list(APPEND CHOQUE_AVX2_FLAGS -Wa,-muse-unaligned-vector-move)
  endif()
endif()

function(choque_set_options target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /fp:precise /permissive-)
    return()
  endif()
  # Fused and reordered arithmetic would change last bits from one CPU to the next.
  target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno
                         -Wall -Wextra -Wpedantic -Wconversion -Wshadow
                         $<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>
                         $<$<BOOL:${CHOQUE_WERROR}>:-Werror>)
endfunction()

# A program of this project that links the library.
function(choque_add_program target)
  add_executable(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE choque::choque)
  choque_set_options(${target})
endfunction()

# For code whose own speed does not matter, so that it builds quickly.
function(choque_optimise_lightly target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()
