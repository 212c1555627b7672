# The relocatable package: CMake config, pkg-config file and CPack archive.
include(CMakePackageConfigHelpers)

set(choque_config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/choque)

install(TARGETS choque EXPORT choque-targets)
install(DIRECTORY include/choque ${PROJECT_BINARY_DIR}/include/choque TYPE INCLUDE)
install(FILES CHANGELOG.md LICENSE README.md TYPE DOC)
install(EXPORT choque-targets NAMESPACE choque:: DESTINATION ${choque_config_dir})

# A GLM that was fetched travels with the package, in a folder where it shadows no other.
set(choque_pc_cflags "")
if(CHOQUE_GLM_SOURCE)
  set(choque_bundled_glm ${CMAKE_INSTALL_INCLUDEDIR}/choque/bundled)
  install(DIRECTORY ${CHOQUE_GLM_SOURCE}/glm DESTINATION ${choque_bundled_glm})
  install(FILES ${CHOQUE_GLM_SOURCE}/copying.txt TYPE DOC RENAME LICENSE-glm OPTIONAL)
  target_include_directories(choque SYSTEM INTERFACE $<INSTALL_INTERFACE:${choque_bundled_glm}>)
  set(choque_pc_cflags " -isystem \${includedir}/choque/bundled")
endif()

configure_file(lib/cmake/choque-config.cmake.in choque-config.cmake @ONLY)
write_basic_package_version_file(choque-config-version.cmake COMPATIBILITY AnyNewerVersion)

set(choque_pc_dir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH choque_pc_to_include ${choque_pc_dir} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(lib/cmake/choque.pc.in choque.pc.in @ONLY)
file(GENERATE OUTPUT pkgconfig/$<CONFIG>/choque.pc INPUT ${PROJECT_BINARY_DIR}/choque.pc.in)

install(FILES ${PROJECT_BINARY_DIR}/choque-config.cmake
              ${PROJECT_BINARY_DIR}/choque-config-version.cmake DESTINATION ${choque_config_dir})
install(FILES ${PROJECT_BINARY_DIR}/pkgconfig/$<CONFIG>/choque.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME choque-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_SOURCE_IGNORE_FILES /build/ /node_modules/ /\\.git/)
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
