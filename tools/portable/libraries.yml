# What the portable wheels are built with. On Linux, no library may ask more of the system's
# libstdc++ than RHEL 8 has, and later builds of Boost and ICU do.
channels:
  - conda-forge
dependencies:
  - sel(linux): gxx_linux-64=12
  - sel(linux): sysroot_linux-64=2.28
  - sel(linux): boost-cpp=1.74
  - sel(linux): icu=70
  - sel(linux): libhwy=1.1
  - sel(linux): patchelf
  - sel(osx): libboost-devel
  - sel(osx): icu
  - sel(osx): libhwy
  - pkg-config
  - eigen
  - sqlite
  - gmp
  - cairo
  - fmt
  - nlohmann_json
  - xxhash
  # Cairo's pkg-config file asks for these.
  - expat
  - freetype
  - glib
  - xorg-xorgproto
  - zlib
