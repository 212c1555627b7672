# Any compiler can check these sources. Only Emscripten makes a module of them.
add_library(playground_sources OBJECT clipping.cpp engine.cpp pairs.cpp request.cpp scenes.cpp)
target_link_libraries(playground_sources PUBLIC choque::choque)
target_include_directories(playground_sources PRIVATE ${PROJECT_SOURCE_DIR}/docs)
choque_set_options(playground_sources)

if(EMSCRIPTEN)
  # The engine catches the library's errors, so both need the same kind of exception.
  target_compile_options(choque PUBLIC $<BUILD_INTERFACE:-fwasm-exceptions>)
  target_link_options(choque PUBLIC $<BUILD_INTERFACE:-fwasm-exceptions>)
  add_executable(playground_engine)
  target_link_libraries(playground_engine PRIVATE playground_sources)
  set_target_properties(playground_engine PROPERTIES OUTPUT_NAME engine SUFFIX .mjs)
  target_link_options(playground_engine PRIVATE --no-entry -sENVIRONMENT=web -sFILESYSTEM=0
                      -sSTACK_SIZE=1MB -sALLOW_MEMORY_GROWTH
                      -sEXPORTED_FUNCTIONS=_ask -sEXPORTED_RUNTIME_METHODS=ccall -Wl,--strip-all)
endif()
