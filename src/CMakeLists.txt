# The rule files of the built-in variants, the shipped automata and the cells that choose between the
# cycles of Wythoff's rows are compiled into the library.
function(embed pattern output)
  file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/${pattern})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(texts "")
  foreach(file IN LISTS files)
    file(READ ${file} text)
    cmake_path(GET file FILENAME name)
    string(APPEND texts "{\"${name}\", R\"text(${text})text\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT generated/${output} CONTENT "@texts@" @ONLY)
endfunction()
embed(games/*.rules rule_files.inc)
embed(automata/*.txt automata_files.inc)
embed(wythoff-cycles.csv wythoff_cycles.inc)

# Those that are only headers leave nothing for a user of the installed library to link.
set(private_libraries $<BUILD_INTERFACE:Boost::headers> fmt::fmt
                      $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> SQLite3::SQLite3
                      Threads::Threads PkgConfig::grundy_hwy PkgConfig::grundy_cairo
                      PkgConfig::grundy_icu ${CMAKE_DL_LIBS})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER sources EXCLUDE REGEX "^(commands|python)/")

# The sources whose loops run once for each cell or term. The others take a third less time to
# compile at -O1, and none of the benchmark's times notices.
set(hot
  engine/ games/
  core/box core/integer core/output_file core/primes core/zeckendorf
  notation/exact_evaluation notation/operations notation/program notation/quick_evaluation notation/sieve
  rules/compiled_lister rules/ruled_game rules/target_game
  store/cells_table store/checksum store/packing
  oracle/formulas/formula_values oracle/formulas/game_calls oracle/periods/observed_periods oracle/reading
  oracle/periods/proved_rows
  oracle/tables/cell_runs oracle/tables/held_tables.cpp oracle/theorem/theorem_source oracle/window
  analysis/check/ analysis/figures/block_table analysis/tables/statistics analysis/tables/table_rows
  analysis/verify/verify_cells analysis/verify/verify_general
  export/aligned_grid export/fields export/figures/heatmap export/grid export/json export/listings
  export/records analysis/positions/positions workbench/positions workbench/scattered)
list(JOIN hot "|" hot)
set(hot_sources ${sources})
list(FILTER hot_sources INCLUDE REGEX "^(${hot})")
list(FILTER sources EXCLUDE REGEX "^(${hot})")
add_library(grundy_hot OBJECT ${hot_sources})
add_library(grundy STATIC ${sources} $<TARGET_OBJECTS:grundy_hot>)
add_library(grundy::grundy ALIAS grundy)
target_compile_definitions(grundy PRIVATE GRUNDY_VERSION="${PROJECT_VERSION}")

# They need -O3 even where a packager's flags say less, or a parent project names no build type.
set(GRUNDY_DEBUG_KERNEL_FLAGS "" CACHE STRING "Further flags for the hot sources in a Debug build")
mark_as_advanced(GRUNDY_DEBUG_KERNEL_FLAGS)
target_compile_options(grundy_hot PRIVATE $<IF:$<CONFIG:Debug>,${GRUNDY_DEBUG_KERNEL_FLAGS},-O3>)
set_source_files_properties(engine/cubes/kernel.cpp PROPERTIES COMPILE_OPTIONS "${cube_options}")

foreach(target grundy grundy_hot)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Before version 20, libc++ has std::stop_token only on request.
  target_compile_options(${target} PUBLIC $<$<CXX_COMPILER_ID:AppleClang,Clang>:-fexperimental-library>)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON
                        UNITY_BUILD ${GRUNDY_UNITY} UNITY_BUILD_MODE GROUP)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR}/generated)
  target_include_directories(${target} SYSTEM PRIVATE ${grundy_xxhash_INCLUDE_DIRS})
  target_link_libraries(${target} PUBLIC Eigen3::Eigen PkgConfig::grundy_gmp
                                  PRIVATE ${private_libraries})
endforeach()

# Each folder is compiled as one unit, and so are the hot sources outside the engine. So they must not
# use one name for two things. A game with theorems stays alone, and so does a source that includes
# itself once for each vector target.
foreach(source IN LISTS sources hot_sources)
  file(STRINGS ${source} includes_itself REGEX "foreach_target")
  string(REGEX MATCH "^[a-z]+" unit ${source})
  if(source IN_LIST hot_sources AND NOT unit MATCHES "engine|games")
    set(unit loops)
  endif()
  if(NOT includes_itself AND NOT source MATCHES "^games/(euclid|grossman|m_euclid|nim|wythoff).cpp")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
  endif()
endforeach()

# The library with its inner headers, for the tests and the benchmark.
add_library(grundy_internal INTERFACE)
target_include_directories(grundy_internal INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(grundy_internal INTERFACE grundy ${private_libraries})
