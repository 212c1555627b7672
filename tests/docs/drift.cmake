# Gives sync_docs a small tree in which everything is stale, and expects it to name each fault.
set(root ${PROGRAMS}/drifted)
file(REMOVE_RECURSE ${root})
file(WRITE ${root}/code.cpp "// [part]\nint fresh;\n// [part]\n")
file(WRITE ${root}/docs/figures/aabbs.svg "stale")
file(WRITE ${root}/README.md [[
<!-- listing: code.cpp#part -->
```cpp
int stale;
```
<!-- output: lesson01 -->
```text
stale
```
[gone](gone.md) [heading](README.md#gone) [`renamed`](code.cpp)
]])

execute_process(COMMAND ${SYNC} check ${root} ${PROGRAMS} RESULT_VARIABLE code ERROR_VARIABLE said)
foreach(fault "code.cpp#part" "lesson01" "aabbs.svg" "gone.md" "README.md#gone" "renamed")
  if(code EQUAL 0 OR NOT said MATCHES "${fault}")
    message(FATAL_ERROR "${fault} went unnoticed:\n${said}")
  endif()
endforeach()
