find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS program_options)

# The program keeps what only a process has: its command line, terminal, signals and ranks.
file(GLOB frame_files CONFIGURE_DEPENDS grundy/*.cpp)
list(FILTER frame_files EXCLUDE REGEX "/main\\.cpp$")
add_library(grundy_program OBJECT ${frame_files})
target_include_directories(grundy_program PUBLIC grundy)
target_link_libraries(grundy_program PUBLIC grundy_commands Boost::program_options fmt::fmt
                      ${CMAKE_DL_LIBS})
set_target_properties(grundy_program PROPERTIES UNITY_BUILD ${GRUNDY_UNITY} UNITY_BUILD_BATCH_SIZE 0)

# What the command needs of MPI is a module, which it finds beside itself and loads only under mpirun.
set(module_folder lib/grundy)
set_source_files_properties(grundy/team.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_DEFINITIONS "GRUNDY_MPI_MODULE=\"../${module_folder}/mpi.so\"")
option(GRUNDY_MPI "Build the module for mpirun, if MPI is found" ON)
if(GRUNDY_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI COMPONENTS CXX)
endif()
if(MPI_FOUND)
  add_library(grundy_mpi MODULE grundy/mpi/transport.cpp)
  target_include_directories(grundy_mpi PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_compile_options(grundy_mpi PRIVATE $<TARGET_PROPERTY:grundy,INTERFACE_COMPILE_OPTIONS>)
  target_link_libraries(grundy_mpi PRIVATE MPI::MPI_CXX)
  set_target_properties(grundy_mpi PROPERTIES PREFIX "" OUTPUT_NAME mpi
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${module_folder})
  install(TARGETS grundy_mpi DESTINATION ${module_folder} COMPONENT mpi)
endif()

add_executable(grundy_command grundy/main.cpp)
set_target_properties(grundy_command PROPERTIES OUTPUT_NAME grundy)
target_link_libraries(grundy_command PRIVATE grundy_program)
if(TARGET grundy_mpi)
  add_dependencies(grundy_command grundy_mpi)
endif()
include(cmake/gpu.cmake)

# The man page comes from the same tables as --help.
add_executable(write_man_page manual/write_man_page.cpp)
target_link_libraries(write_man_page PRIVATE grundy_program)
add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/grundy.1
                   COMMAND write_man_page ${PROJECT_BINARY_DIR}/grundy.1
                   DEPENDS write_man_page VERBATIM)
add_custom_target(man_page ALL DEPENDS ${PROJECT_BINARY_DIR}/grundy.1)
