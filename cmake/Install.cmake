# What `cmake --install` and the Debian package hold.
install(TARGETS cosh cosh_model)
install(DIRECTORY model DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/cosh FILES_MATCHING PATTERN *.h PATTERN *.def)
install(DIRECTORY sweeps DESTINATION ${CMAKE_INSTALL_DATADIR}/cosh)
install(FILES explorer/technology/low.yaml explorer/technology/high.yaml
        DESTINATION ${CMAKE_INSTALL_DATADIR}/cosh/technology)
install(DIRECTORY docs results TYPE DOC)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(FILES packaging/cosh.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME cosh)

# Paths in the pkg-config file are relative to it, since the prefix may be chosen as late as at installation.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(packaging/cosh.pc.in cosh.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/cosh.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

add_custom_command(OUTPUT cosh.1 DEPENDS cosh packaging/manual.cmake packaging/cosh.1.in VERBATIM
  COMMAND ${CMAKE_COMMAND} -Dcosh=$<TARGET_FILE:cosh> -Dversion=${PROJECT_VERSION}
          -P ${PROJECT_SOURCE_DIR}/packaging/manual.cmake)
add_custom_target(manual ALL DEPENDS cosh.1)
install(FILES ${PROJECT_BINARY_DIR}/cosh.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The cosh maintainers" CACHE STRING "The Maintainer field of the Debian package")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libglib2.0-dev, libgsl-dev, pkg-config")
include(CPack)
