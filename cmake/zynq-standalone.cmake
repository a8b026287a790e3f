# Cross-compiles for the Zynq-7000's Cortex-A9 without an operating system. See docs/standalone.md.
#   cmake -S . -B build/standalone -DCMAKE_TOOLCHAIN_FILE=cmake/zynq-standalone.cmake
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR armv7-a)
# Vitis's float ABI. Its own -mfpu=vfpv3 links with this, but would leave NEON unused.
# Not in CMAKE_C_FLAGS_INIT, which a user's CMAKE_C_FLAGS would replace.
set(CMAKE_C_COMPILER arm-none-eabi-gcc "-mcpu=cortex-a9 -mfpu=neon -mfloat-abi=hard")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
