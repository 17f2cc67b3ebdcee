find_package(GTest 1.11 REQUIRED)
include(GoogleTest)

add_subdirectory(${PROJECT_SOURCE_DIR}/tools/benchmark ${PROJECT_BINARY_DIR}/tools/benchmark)

file(GLOB support_files CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_files})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC grundy_internal GTest::gtest_main GTest::gmock)
target_precompile_headers(test_support PRIVATE <algorithm> <chrono> <filesystem> <functional> <map>
    <mutex> <random> <set> <stop_token> <fmt/format.h> <gmock/gmock.h> <grundy/integer.hpp> <gtest/gtest.h>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # A precompiled header hides from GCC that its false alarms in std::string are in a system header.
  target_compile_options(test_support PUBLIC -Wno-array-bounds)
endif()
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "GRUNDY_PROGRAM=\"$<TARGET_FILE:grundy_command>\";GRUNDY_SOURCE=\"${PROJECT_SOURCE_DIR}\"")

# One program a folder. Suites whose names begin with Long run only under `ctest -C Long`.
add_custom_target(test_programs)
foreach(folder core notation games rules input engine store oracle analysis export workbench threads cli)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  add_executable(${folder}_tests ${files})
  target_link_libraries(${folder}_tests PRIVATE test_support)
  target_precompile_headers(${folder}_tests REUSE_FROM test_support)
  add_dependencies(test_programs ${folder}_tests)
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       TEST_FILTER "-Long*:*/Long*" PROPERTIES TIMEOUT 600)
  add_test(NAME Long.${folder} CONFIGURATIONS Long
           COMMAND ${folder}_tests "--gtest_filter=Long*:*/Long*")
endforeach()
add_library(emulated_gpu MODULE support/emulated_gpu.cpp)
target_include_directories(emulated_gpu PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
target_compile_options(emulated_gpu PRIVATE ${cube_options} $<TARGET_PROPERTY:grundy,INTERFACE_COMPILE_OPTIONS>)
set_target_properties(emulated_gpu PROPERTIES PREFIX ""
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/grundy)
add_dependencies(cli_tests grundy_command emulated_gpu)
add_dependencies(input_tests grundy_command)
add_dependencies(workbench_tests grundy_command)

option(GRUNDY_FUZZ "Build the libFuzzer targets; needs Clang" OFF)
if(GRUNDY_FUZZ)
  add_subdirectory(fuzz)
endif()

# If two headers gave one name to different types, the linker would merge them in silence. A source
# that includes every header fails to compile instead.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.hpp)
list(FILTER headers EXCLUDE REGEX "-inl\\.hpp$|/src/(commands|python)/")
list(TRANSFORM headers REPLACE "(.+)" "#include \"\\1\"\n")
list(JOIN headers "" includes)
file(CONFIGURE OUTPUT all_headers.cpp CONTENT "@includes@" @ONLY)
add_library(all_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/all_headers.cpp)
target_compile_options(all_headers PRIVATE -O0)
target_link_libraries(all_headers PRIVATE grundy_internal)
