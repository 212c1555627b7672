choque_find_googletest()
include(GoogleTest)

add_library(choque_trials STATIC support/reference.cpp trials/cast.cpp trials/pair.cpp)
target_link_libraries(choque_trials PUBLIC choque::choque)
target_include_directories(choque_trials PUBLIC .)
choque_set_options(choque_trials)

file(GLOB choque_test_sources CONFIGURE_DEPENDS */*_test.cpp)
choque_add_program(choque_tests ${choque_test_sources})
target_link_libraries(choque_tests PRIVATE choque_trials GTest::gtest_main)
