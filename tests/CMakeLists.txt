choque_find_googletest()
find_package(Threads REQUIRED)

if(EMSCRIPTEN)
  add_link_options(--pre-js=${CMAKE_CURRENT_SOURCE_DIR}/support/environment.js -sEXIT_RUNTIME)
  # Threads would need every file to be compiled for shared memory.
  set(without_threads --gtest_filter=-Threads.*)
endif()

# The references and the trials, which the tests and the fuzzers share.
add_library(choque_trials STATIC support/reference.cpp trials/bad_pair.cpp trials/cast.cpp trials/character.cpp
            trials/hull.cpp trials/mesh.cpp trials/outline.cpp trials/pair.cpp
            trials/turning.cpp trials/world.cpp)
target_link_libraries(choque_trials PUBLIC choque_internals)
target_include_directories(choque_trials PUBLIC .)
choque_set_options(choque_trials)
choque_optimise_lightly(choque_trials)
choque_precompile(choque_trials PRIVATE <choque/choque.hpp> <random> <sstream>)

if(CHOQUE_BUILD_FUZZERS)
  foreach(subject hull outline mesh world character pairs)
    choque_add_program(fuzz_${subject} trials/fuzz.cpp)
    target_compile_definitions(fuzz_${subject} PRIVATE CHOQUE_FUZZ=${subject})
    target_link_libraries(fuzz_${subject} PRIVATE choque_trials -fsanitize=fuzzer)
  endforeach()
endif()

# Presets that run slowly draw a share of the usual random cases.
if(CHOQUE_EFFORT)
  set(effort CHOQUE_EFFORT=${CHOQUE_EFFORT})
endif()

# A program for the tests in one folder, so that one layer can be built and run alone.
function(choque_add_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  choque_add_program(tests_${folder} ${sources})
  target_link_libraries(tests_${folder} PRIVATE choque_trials GTest::gtest_main Threads::Threads)
  choque_optimise_lightly(tests_${folder})
  if(folder STREQUAL "math")
    choque_precompile(tests_math PRIVATE support/testing.hpp)
  else()
    choque_precompile(tests_${folder} REUSE_FROM tests_math)
  endif()
  # Two halves keep two cores busy. A process for each test would spend its time starting.
  foreach(shard 0 1)
    add_test(NAME ${folder}.${shard} COMMAND tests_${folder} --gtest_brief=1 ${without_threads})
    set_tests_properties(${folder}.${shard} PROPERTIES
                         ENVIRONMENT "GTEST_TOTAL_SHARDS=2;GTEST_SHARD_INDEX=${shard};${effort}")
  endforeach()
endfunction()

foreach(folder math simd broad shapes query batch world explain trials)
  choque_add_tests(${folder})
endforeach()
# Sanitizers bring allocators of their own.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  choque_add_tests(allocation)
endif()

foreach(isa scalar sse2 avx2 neon simd128)
  add_test(NAME isa.${isa} COMMAND tests_simd)
  add_test(NAME isa.${isa}.trees COMMAND tests_broad --gtest_filter=Bvh.Queries*)
  set_tests_properties(isa.${isa} isa.${isa}.trees PROPERTIES ENVIRONMENT CHOQUE_ISA=${isa}
                       SKIP_REGULAR_EXPRESSION "CHOQUE_ISA=${isa} is not available here")
endforeach()
add_test(NAME isa.unknown COMMAND tests_simd --gtest_filter=Isa.*)
set_tests_properties(isa.unknown PROPERTIES ENVIRONMENT CHOQUE_ISA=mmx
                     PASS_REGULAR_EXPRESSION "choque: CHOQUE_ISA=mmx is not available here"
                     FAIL_REGULAR_EXPRESSION "FAILED;not available.*not available")

add_subdirectory(released)

if(CHOQUE_INSTALL AND UNIX AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME consumer COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/consumer/check ${PROJECT_BINARY_DIR} installed)
  set_tests_properties(consumer PROPERTIES ENVIRONMENT CONFIGURATION=$<CONFIG>)
endif()

# Only so that clang-tidy sees it; consumer/check is what builds it.
add_library(choque_consumer OBJECT EXCLUDE_FROM_ALL consumer/main.cpp)
target_link_libraries(choque_consumer PRIVATE choque::choque)
