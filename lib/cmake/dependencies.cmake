# Each dependency is the installed package if there is one, and otherwise a pinned release.
include(FetchContent)

# Downloads a library of headers without running its build, and sets `folder` to its sources.
#
# It is fetched under a name of our own, or a parent's later FetchContent_MakeAvailable would take
# it as done and define no target. If the parent has already fetched it, those sources serve.
function(choque_fetch_headers name repository tag folder)
  FetchContent_GetProperties(${name} SOURCE_DIR sources)
  if(NOT sources)
    string(TOUPPER ${name} upper)
    if(FETCHCONTENT_SOURCE_DIR_${upper})
      set(FETCHCONTENT_SOURCE_DIR_CHOQUE_${upper} ${FETCHCONTENT_SOURCE_DIR_${upper}} CACHE PATH "" FORCE)
    else()
      unset(FETCHCONTENT_SOURCE_DIR_CHOQUE_${upper} CACHE)
    endif()
    FetchContent_Declare(choque_${name} GIT_REPOSITORY ${repository} GIT_TAG ${tag} GIT_SHALLOW TRUE
                         SOURCE_SUBDIR headers-only)
    FetchContent_MakeAvailable(choque_${name})
    set(sources ${choque_${name}_SOURCE_DIR})
  endif()
  set(${folder} ${sources} PARENT_SCOPE)
endfunction()

# A version given to find_package would also refuse the later major versions of xsimd.
function(choque_require_version name least)
  if(${name}_VERSION AND ${name}_VERSION VERSION_LESS least)
    message(FATAL_ERROR "choque: ${name} ${${name}_VERSION} is older than ${least}: install a newer one, "
                        "or fetch one with -DCMAKE_DISABLE_FIND_PACKAGE_${name}=ON")
  endif()
endfunction()

# Sets CHOQUE_GLM_TARGET, or CHOQUE_GLM_SOURCE if GLM was fetched.
macro(choque_find_glm)
  if(NOT TARGET glm::glm AND NOT TARGET glm::glm-header-only)
    find_package(glm CONFIG QUIET)
    choque_require_version(glm 0.9.9.8)
  endif()
  # In GLM 1.0, glm::glm may be a shared library.
  if(TARGET glm::glm-header-only)
    set(CHOQUE_GLM_TARGET glm::glm-header-only)
  elseif(TARGET glm::glm)
    set(CHOQUE_GLM_TARGET glm::glm)
  else()
    choque_fetch_headers(glm https://github.com/g-truc/glm.git 1.0.1 CHOQUE_GLM_SOURCE)
  endif()
endmacro()

# Sets CHOQUE_XSIMD_INCLUDES. Linking xsimd's target would make the installed package need it.
macro(choque_find_xsimd)
  if(NOT TARGET xsimd)
    find_package(xsimd CONFIG QUIET)
    choque_require_version(xsimd 8.1)
  endif()
  if(TARGET xsimd)
    get_target_property(CHOQUE_XSIMD_INCLUDES xsimd INTERFACE_INCLUDE_DIRECTORIES)
  else()
    choque_fetch_headers(xsimd https://github.com/xtensor-stack/xsimd.git 14.0.0 choque_xsimd_source)
    set(CHOQUE_XSIMD_INCLUDES ${choque_xsimd_source}/include)
  endif()
endmacro()

macro(choque_find_googletest)
  find_package(GTest CONFIG QUIET)
  if(NOT TARGET GTest::gtest_main)
    set(INSTALL_GTEST OFF CACHE BOOL "")
    set(BUILD_GMOCK OFF CACHE BOOL "")
    FetchContent_Declare(googletest GIT_REPOSITORY https://github.com/google/googletest.git
                         GIT_TAG v1.15.2 GIT_SHALLOW TRUE SYSTEM)
    FetchContent_MakeAvailable(googletest)
  endif()
endmacro()

macro(choque_find_benchmark)
  find_package(benchmark CONFIG QUIET)
  if(NOT TARGET benchmark::benchmark)
    set(BENCHMARK_ENABLE_TESTING OFF CACHE BOOL "")
    set(BENCHMARK_ENABLE_INSTALL OFF CACHE BOOL "")
    FetchContent_Declare(benchmark GIT_REPOSITORY https://github.com/google/benchmark.git
                         GIT_TAG v1.9.1 GIT_SHALLOW TRUE SYSTEM)
    FetchContent_MakeAvailable(benchmark)
  endif()
endmacro()

choque_find_glm()
choque_find_xsimd()
