# libraries.py puts this in the environment that it makes. It builds with that environment.
list(PREPEND CMAKE_PREFIX_PATH ${CMAKE_CURRENT_LIST_DIR})
set(PKG_CONFIG_EXECUTABLE ${CMAKE_CURRENT_LIST_DIR}/bin/pkg-config)
if(CMAKE_HOST_SYSTEM_NAME STREQUAL Linux)
  set(CMAKE_CXX_COMPILER ${CMAKE_CURRENT_LIST_DIR}/bin/x86_64-conda-linux-gnu-g++)
  # The system's libstdc++ is too old for C++20. Ours is hidden from the libraries that use that one.
  set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -Wl,--exclude-libs,ALL")
  set(CMAKE_MODULE_LINKER_FLAGS_INIT -static-libstdc++)
endif()
