# The fuzzers read text, so they need only the parts of the library that turn text into games,
# and the general solver.
file(GLOB reading_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/core/*.cpp
     ${PROJECT_SOURCE_DIR}/src/notation/*.cpp ${PROJECT_SOURCE_DIR}/src/games/*.cpp
     ${PROJECT_SOURCE_DIR}/src/rules/*.cpp ${PROJECT_SOURCE_DIR}/src/input/*.cpp
     ${PROJECT_SOURCE_DIR}/src/engine/graph/*.cpp ${PROJECT_SOURCE_DIR}/src/engine/limits.cpp
     ${PROJECT_SOURCE_DIR}/src/engine/quotients/genus.cpp ${PROJECT_SOURCE_DIR}/src/engine/pool.cpp
     ${PROJECT_SOURCE_DIR}/src/engine/wavefront.cpp)
list(FILTER reading_sources EXCLUDE REGEX "/version\\.cpp$")
add_library(fuzzed STATIC ${reading_sources})
target_compile_options(fuzzed PUBLIC -fsanitize=fuzzer-no-link)
target_include_directories(fuzzed PUBLIC $<TARGET_PROPERTY:grundy,INCLUDE_DIRECTORIES>)
target_link_libraries(fuzzed PUBLIC fmt::fmt PkgConfig::grundy_gmp PkgConfig::grundy_icu Threads::Threads)

add_custom_target(fuzzers)
file(GLOB fuzzer_files CONFIGURE_DEPENDS *_fuzzer.cpp)
foreach(file IN LISTS fuzzer_files)
  cmake_path(GET file STEM name)
  add_executable(${name} ${file})
  target_link_libraries(${name} PRIVATE fuzzed)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${name})
endforeach()
