# Cross-compiles for a Cortex-M4 with no operating system and no FPU; see docs/cortex-m4.md:
#   cmake -S . -B build/cortex-m4 -DCMAKE_TOOLCHAIN_FILE=cmake/cortex-m4.cmake
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR cortex-m4)
# Not in CMAKE_C_FLAGS_INIT, which a user's CMAKE_C_FLAGS would replace.
set(CMAKE_C_COMPILER arm-none-eabi-gcc "-mcpu=cortex-m4 -mthumb")

# No program links without a board's start-up code.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
