# The compiled part of the Python package. pyproject.toml adds the rest.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module
                                  OPTIONAL_COMPONENTS Development.SABIModule)
find_package(nanobind CONFIG REQUIRED)

# Our warnings are for our own sources, and not for nanobind's.
get_directory_property(warnings COMPILE_OPTIONS)
set_directory_properties(PROPERTIES COMPILE_OPTIONS "")
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
nanobind_add_module(_native STABLE_ABI NB_SUPPRESS_WARNINGS ${sources})
target_compile_options(_native PRIVATE ${warnings})
set_target_properties(_native PROPERTIES UNITY_BUILD ${GRUNDY_UNITY})
# Like any client it sees only include/grundy. It exports none of the library's symbols.
target_link_libraries(_native PRIVATE grundy_commands)
target_link_options(_native PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)

# The types of the functions come from the table of commands.
set(stub_sources ${PROJECT_SOURCE_DIR}/tools/manual/write_stub.py
                 ${CMAKE_CURRENT_SOURCE_DIR}/grundy/_commands.py)
set_target_properties(_native PROPERTIES LINK_DEPENDS "${stub_sources}")
add_custom_command(TARGET _native POST_BUILD VERBATIM
  COMMAND Python::Interpreter ${stub_sources} $<TARGET_FILE:_native>)

install(FILES $<TARGET_FILE_DIR:_native>/_commands.pyi DESTINATION grundy COMPONENT python)
install(TARGETS _native DESTINATION grundy COMPONENT python)
install(TARGETS grundy_command DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
