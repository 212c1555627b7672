if(NOT EMSCRIPTEN)
  message(FATAL_ERROR "choque: CHOQUE_BUILD_PLAYGROUND needs Emscripten: use ./run playground")
endif()

choque_add_program(playground_engine clipping.cpp engine.cpp pairs.cpp scenes.cpp shapes.cpp)
target_include_directories(playground_engine PRIVATE ${PROJECT_SOURCE_DIR}/docs)
set_target_properties(playground_engine PROPERTIES OUTPUT_NAME engine SUFFIX .mjs)
target_link_options(playground_engine PRIVATE -lembind --no-entry -sENVIRONMENT=web -sFILESYSTEM=0
                    -sDYNAMIC_EXECUTION=0 -sSTACK_SIZE=1MB -sALLOW_MEMORY_GROWTH -Wl,--strip-all)

# The engine catches the library's errors, so both need the same kind of exception.
target_compile_options(choque PUBLIC $<BUILD_INTERFACE:-fwasm-exceptions>)
target_link_options(choque PUBLIC $<BUILD_INTERFACE:-fwasm-exceptions>)
