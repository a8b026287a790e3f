# scabbard_objects: the library, compiled once for both its forms. Test programs link the objects to
# reach the internals. docs/architecture.md describes the folders.

if(CMAKE_SYSTEM_NAME MATCHES "^(Linux|Android)$")
  set(SCABBARD_PLATFORM linux CACHE STRING "linux, or none for a system that offers only ISO C")
else()
  set(SCABBARD_PLATFORM none CACHE STRING "linux, or none for a system that offers only ISO C")
endif()
if(NOT SCABBARD_PLATFORM MATCHES "^(linux|none)$")
  message(FATAL_ERROR "Unknown SCABBARD_PLATFORM '${SCABBARD_PLATFORM}': choose linux or none")
endif()
option(SCABBARD_VECTOR_KERNELS "Use NEON, AVX2 or a Cortex-M's DSP instructions where they exist" ON)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
set(vector_sources ${sources})
list(FILTER vector_sources INCLUDE REGEX "^(arch/vector/|poly/vector)")
set(platform_sources ${sources})
list(FILTER platform_sources INCLUDE REGEX "^platform/${SCABBARD_PLATFORM}/")
list(FILTER sources EXCLUDE REGEX "^platform/|/cortex-m4/")
list(REMOVE_ITEM sources ${vector_sources})
if(SCABBARD_PLATFORM STREQUAL "none")
  list(REMOVE_ITEM sources backend/heap.c)
endif()
if(one_scheme_leaves_out)
  list(FILTER sources EXCLUDE REGEX "${one_scheme_leaves_out}")
endif()

add_library(scabbard_objects OBJECT ${sources} ${platform_sources})
target_include_directories(scabbard_objects
  PUBLIC ../include
  PRIVATE . ${PROJECT_SOURCE_DIR}/sw/linux-driver/include)
target_compile_definitions(scabbard_objects PRIVATE SCB_LIBRARY_VERSION="${PROJECT_VERSION}"
  ${one_scheme_definitions})
if(SCABBARD_PROFILE STREQUAL "small")
  target_compile_definitions(scabbard_objects PRIVATE SCB_SMALL)
endif()
if(SCABBARD_PLATFORM STREQUAL "linux")
  target_compile_definitions(scabbard_objects PRIVATE SCB_HAS_HEAP)
endif()
set_source_files_properties(${platform_sources} PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
target_compile_options(scabbard_objects PRIVATE ${SCABBARD_WARNINGS}
  -ffunction-sections -fdata-sections -fno-semantic-interposition
  # A kind of ring that some switch does not name would give wrong products.
  -Werror=switch
  # Link-time optimisation would merge the frames that scb_call_and_wipe_stack() keeps apart.
  -fno-lto
  # Binding a libc call lazily saves the vector registers, and any secret in them, on the stack.
  -fno-plt)

# Only the vector kernels' own files are compiled for NEON or AVX2, so the library still runs on a
# CPU without them. The checks only compile, since a bare toolchain may not be able to link.
include(CheckCSourceCompiles)
function(check_target result condition)
  # A parent project may name the CPU in add_compile_options(), which a check does not inherit.
  get_directory_property(options COMPILE_OPTIONS)
  string(GENEX_STRIP "${options}" options)
  list(FILTER options INCLUDE REGEX "^-m")
  list(JOIN options " " CMAKE_REQUIRED_FLAGS)
  set(CMAKE_REQUIRED_QUIET ON)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  check_c_source_compiles("#if !(${condition})\n#error\n#endif\nint matches;" ${result})
endfunction()
check_target(SCABBARD_X86_64 "defined __x86_64__")
if(NOT SCABBARD_X86_64)
  check_target(SCABBARD_ARMV7 "defined __arm__ && __ARM_ARCH_PROFILE == 'A' && __ARM_FP")
  check_target(SCABBARD_CORTEX_M4 "__ARM_ARCH_PROFILE == 'M' && __ARM_FEATURE_DSP")
endif()

# Assembled as C files are, because toolchains put the target and its ABI in CFLAGS alone.
# Clang 14 would write the source's path into their debugging data despite -ffile-prefix-map.
function(add_assembly)
  set_source_files_properties(${ARGN} PROPERTIES
    LANGUAGE C COMPILE_OPTIONS "-x;assembler-with-cpp;$<$<C_COMPILER_ID:Clang>:-g0>")
  target_sources(scabbard_objects PRIVATE ${ARGN})
endfunction()

if(SCABBARD_VECTOR_KERNELS AND (SCABBARD_X86_64 OR SCABBARD_ARMV7))
  if(SCABBARD_X86_64)
    set(vector_flags -mavx2 -mbmi -mbmi2)
  else()
    set(vector_flags -mfpu=neon)
    add_assembly(arch/vector/keccak_neon.S arch/vector/multiply_neon.S)
  endif()
  set_source_files_properties(${vector_sources} PROPERTIES COMPILE_OPTIONS "${vector_flags}")
  target_sources(scabbard_objects PRIVATE ${vector_sources})
  target_compile_definitions(scabbard_objects PRIVATE SCB_VECTOR_KERNELS)
endif()

# Nothing wipes the FPU's registers, and an interrupt would copy them to the stack.
if(SCABBARD_CORTEX_M4)
  target_compile_options(scabbard_objects PRIVATE $<$<C_COMPILER_ID:GNU>:-mgeneral-regs-only>)
endif()

if(SCABBARD_VECTOR_KERNELS AND SCABBARD_CORTEX_M4)
  file(GLOB m4_sources CONFIGURE_DEPENDS */cortex-m4/*.c)
  file(GLOB m4_assembly CONFIGURE_DEPENDS */cortex-m4/*.S)
  target_sources(scabbard_objects PRIVATE ${m4_sources})
  add_assembly(${m4_assembly})
  target_compile_definitions(scabbard_objects PRIVATE SCB_CORTEX_M4)
  # Scheduling before registers are given out makes GCC spill the butterflies' operands.
  set_source_files_properties(poly/cortex-m4/ntt.c PROPERTIES
    COMPILE_OPTIONS $<$<C_COMPILER_ID:GNU>:-fno-schedule-insns>)
  # At -O3, GCC makes it five times as large, to save about 3 % of the instructions.
  set_source_files_properties(poly/cortex-m4/dsp.c PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
endif()
