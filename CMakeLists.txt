cmake_minimum_required(VERSION 3.22...4.1)
project(grundy VERSION 1.2.0 LANGUAGES CXX
        DESCRIPTION "Sprague-Grundy values, tables and periods of impartial games")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# The installed command finds libraries that are not the system's, such as those of a conda environment.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

option(GRUNDY_WERROR "Treat compiler warnings as errors" OFF)
# It more than halves a cold build. Turn it off to recompile less after a small change.
option(GRUNDY_UNITY "Compile the sources of each folder as one unit" ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${GRUNDY_WERROR}>:-Werror>)
# src/CMakeLists.txt names the sources that get more.
add_compile_options($<$<NOT:$<CONFIG:Debug>>:-O1>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC 12 sees impossible overlaps and overflows within std::string (its bug 105329) and fmt 9.
  add_compile_options(-Wno-restrict -Wno-stringop-overflow)
  # GCC 15 takes a braced list in one branch of ?: for a dangling pointer.
  add_compile_options($<$<VERSION_GREATER_EQUAL:${CMAKE_CXX_COMPILER_VERSION},13>:-Wno-dangling-pointer>)
  # It takes a source within a unit for a header.
  add_compile_options($<$<BOOL:${GRUNDY_UNITY}>:-Wno-subobject-linkage>)
  set(unscoped $<$<CONFIG:Debug>:-fno-sanitize-address-use-after-scope>)
  # Position-independent code would otherwise inline no function that another file can call.
  add_compile_options(-fno-semantic-interposition)
endif()
# A cube must stay in registers, or the tests of large tables take hours under a sanitizer.
set(cube_options -O3 ${unscoped})

# These are the least versions. SQLite 3.34 could not run the views of `grundy sql`.
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(Eigen3 REQUIRED NO_MODULE)
if(Eigen3_VERSION VERSION_LESS 3.3)  # its own check would refuse a later major version
  message(FATAL_ERROR "grundy needs Eigen 3.3 or later, and found ${Eigen3_VERSION}")
endif()
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(SQLite3 3.35 REQUIRED)
if(NOT TARGET SQLite3::SQLite3)  # its name in the newest versions of CMake
  add_library(SQLite3::SQLite3 INTERFACE IMPORTED GLOBAL)
  target_link_libraries(SQLite3::SQLite3 INTERFACE SQLite::SQLite3)
endif()
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(grundy_gmp REQUIRED IMPORTED_TARGET GLOBAL gmpxx>=6.2)
pkg_check_modules(grundy_hwy REQUIRED IMPORTED_TARGET GLOBAL libhwy>=1.0.3)
pkg_check_modules(grundy_cairo REQUIRED IMPORTED_TARGET GLOBAL cairo>=1.16)
pkg_check_modules(grundy_icu REQUIRED IMPORTED_TARGET GLOBAL icu-uc>=60 icu-i18n)
pkg_check_modules(grundy_xxhash REQUIRED libxxhash>=0.8)

include(GNUInstallDirs)
add_subdirectory(src)

# Inside another project, as with FetchContent, there is only the library.
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(src/commands)
  add_subdirectory(tools)
  include(tools/cmake/install.cmake)
  if(SKBUILD)  # under pip
    add_subdirectory(src/python)
  endif()
  option(BUILD_TESTING "Build the tests and the benchmark" ON)
  if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()
