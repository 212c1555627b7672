choque_find_benchmark()

add_library(choque_bench_inputs INTERFACE)
target_link_libraries(choque_bench_inputs INTERFACE choque_internals)
target_include_directories(choque_bench_inputs INTERFACE . ../tests)

choque_add_program(choque_bench kernels.cpp kinds.cpp main.cpp meshes.cpp queries.cpp scenes.cpp singles.cpp
                   speed_ups.cpp worlds.cpp)
find_package(Threads REQUIRED)
target_link_libraries(choque_bench PRIVATE choque_bench_inputs benchmark::benchmark Threads::Threads)

choque_add_program(choque_bench_your_data your_data.cpp)
target_link_libraries(choque_bench_your_data PRIVATE benchmark::benchmark)

# From version 1.8 on, Google Benchmark wants a unit on its least time. Before that it takes none.
set(seconds s)
if(benchmark_VERSION AND benchmark_VERSION VERSION_LESS 1.8)
  set(seconds "")
endif()
target_compile_definitions(choque_bench PRIVATE CHOQUE_SECONDS="${seconds}")

# One source makes both baselines. The vectorised one gets the flags of the widest kernels.
foreach(baseline plain vectorised)
  add_library(choque_${baseline}_loops OBJECT loops.cpp)
  choque_set_options(choque_${baseline}_loops)
  target_compile_definitions(choque_${baseline}_loops PRIVATE CHOQUE_LOOPS=${baseline}_loops)
  target_link_libraries(choque_${baseline}_loops PRIVATE choque_bench_inputs)
  if(NOT MSVC)
    # The loops may fuse their arithmetic, and both sides of a choice may be computed. Every size here is
    # a whole number of vectors, so a second vector loop for the rest would only slow the build.
    target_compile_options(choque_${baseline}_loops PRIVATE -ffp-contract=fast -fno-trapping-math -Wno-missing-braces
                           $<$<CXX_COMPILER_ID:GNU>:--param=vect-epilogues-nomask=0>)
  endif()
  target_link_libraries(choque_bench PRIVATE choque_${baseline}_loops)
endforeach()
target_compile_options(choque_plain_loops PRIVATE ${CHOQUE_NO_VECTORIZE_FLAGS})
if(CHOQUE_TARGETS_X86)
  target_compile_options(choque_vectorised_loops PRIVATE ${CHOQUE_AVX2_FLAGS})
  target_compile_definitions(choque_bench PRIVATE CHOQUE_VECTORISED_NEEDS_AVX2)
endif()

if(CHOQUE_BUILD_TESTS)
  add_test(NAME bench.runs COMMAND choque_bench --benchmark_min_time=0.001${seconds}
           --chart=bench.svg "--benchmark_filter=^kernel/.*/1024$|^kernel/many-.*/loop|^pair/.*box")
  add_test(NAME bench.your_data COMMAND choque_bench_your_data --benchmark_min_time=0.001${seconds})
  set_tests_properties(bench.runs PROPERTIES FAIL_REGULAR_EXPRESSION "ERROR")
  add_test(NAME bench.writes_json COMMAND choque_bench --benchmark_format=json "--benchmark_filter=^pair/.*box.*box")
  set_tests_properties(bench.writes_json PROPERTIES PASS_REGULAR_EXPRESSION "\"benchmarks\": ")
endif()

if(CHOQUE_BUILD_PEERS)
  add_subdirectory(peers)
endif()
