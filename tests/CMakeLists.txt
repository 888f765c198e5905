pkg_check_modules(CUNIT REQUIRED IMPORTED_TARGET cunit)

# One program holds every suite; each test_*.c file is a suite and a CTest test, named by its path.
file(GLOB_RECURSE suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.c)
file(GLOB support CONFIGURE_DEPENDS support/*.c fuzz/targets.c)
add_executable(cosh-tests ${suites} ${support})
target_link_libraries(cosh-tests PRIVATE cosh_explorer PkgConfig::CUNIT)
target_compile_options(cosh-tests PRIVATE -O1)
target_compile_definitions(cosh-tests PRIVATE COSH_PROGRAM="$<TARGET_FILE:cosh>"
  COSH_SOURCE_DIR="${PROJECT_SOURCE_DIR}" COSH_BINARY_DIR="${PROJECT_BINARY_DIR}")
add_dependencies(cosh-tests cosh)
foreach(suite IN LISTS suites)
  string(REGEX REPLACE "test_([^/]*)\\.c$" "\\1" name ${suite})
  add_test(NAME ${name} COMMAND cosh-tests ${suite})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
endforeach()

file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.c)
foreach(source IN LISTS benchmarks)
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench-${name} ${source})
  target_link_libraries(bench-${name} PRIVATE cosh_explorer)
endforeach()
