# The module that `--gpu` loads. It is one file, so nvcc is called directly: that is quicker to
# configure than CMake's CUDA language, and an nvcc that does not suit the compiler fails no build.
option(GRUNDY_GPU "Build the module for --gpu, if nvcc is found" ON)
find_program(GRUNDY_NVCC nvcc HINTS ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES bin)
if(NOT GRUNDY_GPU OR NOT GRUNDY_NVCC)
  return()
endif()

# It has machine code for Hopper. For any other GPU since Turing, the driver compiles it at first use.
set(nvcc ${GRUNDY_NVCC} -ccbin ${CMAKE_CXX_COMPILER} -std=c++20)
set(targets -gencode arch=compute_75,code=compute_75 -gencode arch=compute_75,code=sm_90)
execute_process(COMMAND ${nvcc} -arch=sm_90 -E -x cu /dev/null
                RESULT_VARIABLE has_failed OUTPUT_QUIET ERROR_VARIABLE reason)
if(has_failed)
  message(STATUS "There will be no module for --gpu: ${reason}")
  return()
endif()

set(source ${PROJECT_SOURCE_DIR}/src/engine/cubes/cuda_module.cu)
set(module ${PROJECT_BINARY_DIR}/${module_folder}/cuda.so)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${module_folder})
add_custom_command(OUTPUT ${module} DEPENDS ${source} DEPFILE cuda.d VERBATIM
  COMMENT "Building the module for --gpu"
  COMMAND ${nvcc} ${targets} -O2 -lineinfo -shared -Xcompiler -fPIC
          $<$<BOOL:${GRUNDY_WERROR}>:-Werror=all-warnings> -MD -MF cuda.d
          -I${PROJECT_SOURCE_DIR}/src -I${PROJECT_SOURCE_DIR}/include ${source} -o ${module}
  COMMAND_EXPAND_LISTS)
add_custom_target(grundy_cuda DEPENDS ${module})
add_dependencies(grundy_command grundy_cuda)
if(SKBUILD)
  install(FILES ${module} DESTINATION grundy COMPONENT python)
else()
  install(FILES ${module} DESTINATION ${module_folder} COMPONENT gpu)
endif()
