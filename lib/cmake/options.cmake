# Compiler options for choque's own targets. All are private: none reaches a user.

# Only the compiler knows its target: CMAKE_SYSTEM_PROCESSOR may name the host. A build for several
# CPUs at once fails this check.
include(CheckCXXSourceCompiles)
block()
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  check_cxx_source_compiles([[
    #if !(defined(__x86_64__) || defined(__i386__) || defined(_M_X64) || defined(_M_IX86)) || defined(_M_ARM64EC)
    #error another CPU
    #endif
    int on_x86;]] CHOQUE_TARGETS_X86)
endblock()

if(PROJECT_IS_TOP_LEVEL AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  find_program(CHOQUE_CCACHE ccache)
  if(CHOQUE_CCACHE)
    # The first setting lets it cache precompiled headers, and the second share between checkouts.
    # The third makes it go by each header's bytes. Otherwise a changed comment keeps the old
    # precompiled header, in which `#pragma once` no longer knows the file.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
        CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_DEPEND=1 ${CHOQUE_CCACHE})
  endif()
endif()

if(MSVC)
  set(CHOQUE_AVX2_FLAGS /arch:AVX2)
  set(CHOQUE_NO_VECTORIZE_FLAGS "")
else()
  set(CHOQUE_AVX2_FLAGS -mavx2 -mfma)
  set(CHOQUE_NO_VECTORIZE_FLAGS -fno-tree-vectorize -fno-tree-slp-vectorize)
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # On Windows, GCC spills AVX registers to a stack that it has not aligned for them.
    list(APPEND CHOQUE_AVX2_FLAGS -Wa,-muse-unaligned-vector-move)
  endif()
endif()

function(choque_set_options target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  # Files have private helpers of the same name, and some have flags of their own.
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
  # Fused and reordered arithmetic would change last bits from one CPU to the next.
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /fp:precise /permissive-
                           $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    return()
  endif()
  target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno
                         -Wall -Wextra -Wpedantic -Wconversion -Wshadow
                         $<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>
                         $<$<BOOL:${CHOQUE_WERROR}>:-Werror>)
  # The tables of kernels are defined in the units of their instruction sets.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-undefined-var-template>)
  # The x87 unit keeps extra bits, which breaks the exact predicates.
  if(CHOQUE_TARGETS_X86 AND CMAKE_SIZEOF_VOID_P EQUAL 4)
    target_compile_options(${target} PRIVATE -msse2 -mfpmath=sse)
  endif()
endfunction()

# Parsing GLM and the standard headers takes longer than most files' own code.
function(choque_precompile target)
  target_precompile_headers(${target} ${ARGN})
  if(NOT MSVC)
    # ccache needs these.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>
                           "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
  endif()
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
