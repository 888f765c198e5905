cmake_minimum_required(VERSION 3.18)
project(cosh VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Design-space exploration for the COSH graph neural network accelerator")

option(BUILD_TESTING "Build the tests and benchmarks" ON)
option(COSH_WERROR "Treat warnings as errors" OFF)
option(COSH_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(COSH_FUZZ "Build cosh-fuzz; needs clang and COSH_SANITIZE" OFF)
option(COSH_MPI "Share sweeps between MPI ranks, when MPI is installed" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 17 CACHE STRING "C standard")
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)

# No fused multiply-adds, so that results repeat across machines. The two -fno options change no value; they let
# loops with sqrt and selects vectorise.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wundef -Wvla)
add_compile_definitions(_XOPEN_SOURCE=700 _DEFAULT_SOURCE COSH_VERSION="${PROJECT_VERSION}"
  GLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_70 GLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_70)
include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)
if(COSH_WERROR)
  add_compile_options(-Werror)
endif()
if(COSH_SANITIZE)
  add_compile_options(-g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
if(COSH_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_subdirectory(tests/fuzz)
endif()

# A layer is a static library of every C file and embedded data file in its folder.
function(cosh_add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.c)
  list(FILTER sources EXCLUDE REGEX "/explorer/(main|sweep/cluster/mpi/module)\\.c$")
  cosh_embed(embedded ${name})
  add_library(cosh_${name} STATIC ${sources} ${embedded})
  set_target_properties(cosh_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(cosh_${name} PRIVATE -fno-semantic-interposition)
  target_link_libraries(cosh_${name} PUBLIC ${ARGN})
endfunction()

cosh_add_layer(model PkgConfig::GLIB PkgConfig::GSL OpenMP::OpenMP_C m)
cosh_add_layer(workloads cosh_model PkgConfig::YAML PkgConfig::ZLIB CSV::CSV)
cosh_add_layer(explorer cosh_workloads PkgConfig::JANSSON ${CMAKE_DL_LIBS})

add_executable(cosh explorer/main.c)
target_link_libraries(cosh PRIVATE cosh_explorer)
include(cmake/Install.cmake)

# MPI is a module that cosh loads only under mpirun, from the same place beside itself whether built or installed.
set_source_files_properties(explorer/sweep/cluster/cluster.c PROPERTIES
  COMPILE_DEFINITIONS COSH_MPI_MODULE="../lib/cosh/mpi.so")
if(MPI_C_FOUND)
  add_library(cosh_mpi MODULE explorer/sweep/cluster/mpi/module.c)
  target_link_libraries(cosh_mpi PRIVATE MPI::MPI_C)
  set_target_properties(cosh_mpi PROPERTIES PREFIX "" OUTPUT_NAME mpi INSTALL_RPATH_USE_LINK_PATH ON
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/cosh)
  add_dependencies(cosh cosh_mpi)
  install(TARGETS cosh_mpi DESTINATION lib/cosh)
endif()

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
  add_executable(ship-calibration scripts/calibration/ship.c)
  target_link_libraries(ship-calibration PRIVATE cosh_explorer)
  add_dependencies(cosh-tests ship-calibration)
endif()
