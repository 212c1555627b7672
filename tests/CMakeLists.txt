choque_find_googletest()
find_package(Threads REQUIRED)

# The references and the trials, which the tests and the fuzzers share.
add_library(choque_trials STATIC support/reference.cpp trials/bad_pair.cpp trials/cast.cpp
            trials/hull.cpp trials/mesh.cpp trials/outline.cpp trials/pair.cpp trials/world.cpp)
target_link_libraries(choque_trials PUBLIC choque::choque)
target_include_directories(choque_trials PUBLIC .)
choque_set_options(choque_trials)
choque_optimise_lightly(choque_trials)

if(CHOQUE_BUILD_FUZZERS)
  foreach(subject hull outline mesh world pairs)
    choque_add_program(fuzz_${subject} trials/fuzz.cpp)
    target_compile_definitions(fuzz_${subject} PRIVATE CHOQUE_FUZZ=${subject})
    target_link_libraries(fuzz_${subject} PRIVATE choque_trials -fsanitize=fuzzer)
  endforeach()
endif()

function(choque_add_tests target)
  choque_add_program(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE choque_trials GTest::gtest_main Threads::Threads)
  choque_optimise_lightly(${target})
endfunction()

file(GLOB choque_test_sources CONFIGURE_DEPENDS */*_test.cpp)
choque_add_tests(choque_tests ${choque_test_sources})

# Presets that run slowly draw a share of the usual random cases.
if(CHOQUE_EFFORT)
  set(effort CHOQUE_EFFORT=${CHOQUE_EFFORT})
endif()

# One process for each test would spend its time starting, most of all in an emulator.
foreach(shard 0 1 2 3)
  add_test(NAME library.${shard} COMMAND choque_tests --gtest_brief=1)
  set_tests_properties(library.${shard} PROPERTIES
                       ENVIRONMENT "GTEST_TOTAL_SHARDS=4;GTEST_SHARD_INDEX=${shard};${effort}")
endforeach()

foreach(isa scalar sse2 avx2 neon)
  add_test(NAME isa.${isa} COMMAND choque_tests --gtest_filter=Isa.*:SameBits.*:Bvh.Queries*)
  set_tests_properties(isa.${isa} PROPERTIES ENVIRONMENT CHOQUE_ISA=${isa})
endforeach()
add_test(NAME isa.unknown COMMAND choque_tests --gtest_filter=Isa.*)
set_tests_properties(isa.unknown PROPERTIES ENVIRONMENT CHOQUE_ISA=mmx
                     PASS_REGULAR_EXPRESSION "choque: CHOQUE_ISA=mmx is not available here"
                     FAIL_REGULAR_EXPRESSION "FAILED;not available.*not available")

# Sanitizers bring allocators of their own.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  choque_add_tests(choque_allocation_tests allocation/main.cpp)
  add_test(NAME allocation COMMAND choque_allocation_tests)
endif()

if(CHOQUE_INSTALL AND UNIX AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME consumer COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/consumer/check ${PROJECT_BINARY_DIR} installed)
endif()

# Only so that clang-tidy sees it; consumer/check is what builds it.
add_library(choque_consumer OBJECT EXCLUDE_FROM_ALL consumer/main.cpp)
target_link_libraries(choque_consumer PRIVATE choque::choque)
