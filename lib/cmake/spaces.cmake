# Checks CHOQUE_SPACES, and writes the header that tells the library and its users what is left out.
set(choque_all_spaces 2D_float 2D_double 3D_float 3D_double)
set(CHOQUE_SPACES ${choque_all_spaces} CACHE STRING "The dimensions and scalars to build")

block(PROPAGATE choque_left_out)
  set(unknown ${CHOQUE_SPACES})
  list(REMOVE_ITEM unknown ${choque_all_spaces})
  if(NOT "${unknown}" STREQUAL "" OR NOT CHOQUE_SPACES)
    message(FATAL_ERROR "choque: CHOQUE_SPACES is '${CHOQUE_SPACES}', but must list one or more of "
                        "${choque_all_spaces}, with semicolons between them")
  endif()

  set(choque_left_out ${choque_all_spaces})
  list(REMOVE_ITEM choque_left_out ${CHOQUE_SPACES})
  set(lines "#pragma once\n")
  foreach(space ${choque_left_out})
    string(TOUPPER ${space} space)
    string(APPEND lines "#define CHOQUE_WITHOUT_${space}\n")
  endforeach()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/include/choque/left_out.hpp CONTENT "${lines}")
endblock()
