# The C programs that the tests here drive. tests/support/variants.py builds them other ways too.
find_package(Threads REQUIRED)

add_library(check_support STATIC
  programs/harness.c programs/in_flight.c programs/soft_channel.c programs/soft_core.c)
target_link_libraries(check_support PUBLIC scabbard_static Threads::Threads)
target_compile_options(check_support PUBLIC ${SCABBARD_WARNINGS})
# Its schoolbook products are not what is tested, so they are quick in every variant.
set_source_files_properties(programs/soft_core.c PROPERTIES COMPILE_OPTIONS -O3)

set(checks answers key_files multiply sort_and_invert stack system threads)
if(NOT CMAKE_CROSSCOMPILING)
  list(APPEND checks taint) # needs Valgrind's headers
endif()
foreach(name ${checks})
  add_executable(check_${name} programs/${name}.c)
  target_link_libraries(check_${name} PRIVATE check_support)
endforeach()

# These can run either set of kernels, so they link the internals.
foreach(name answers multiply sort_and_invert stack taint)
  if(TARGET check_${name})
    target_sources(check_${name} PRIVATE programs/portable_switch.c)
    target_link_libraries(check_${name} PRIVATE scabbard_objects)
    target_include_directories(check_${name} PRIVATE ${PROJECT_SOURCE_DIR}/sw/libscabbard/src)
    target_link_options(check_${name} PRIVATE LINKER:--wrap=scb_cpu)
  endif()
endforeach()

# As the shared library is linked. Binding lazily would make a call's first run unlike its second.
target_link_options(check_stack PRIVATE LINKER:-z,now)
target_link_options(check_multiply PRIVATE LINKER:-z,now)

# These compare the two sets of kernels, so they link the internals.
if(SCABBARD_VECTOR_KERNELS AND (SCABBARD_X86_64 OR SCABBARD_ARMV7))
  foreach(name kernels ternary)
    add_executable(check_${name} programs/${name}.c programs/harness.c)
    target_link_libraries(check_${name} PRIVATE scabbard_objects)
    target_include_directories(check_${name} PRIVATE ${PROJECT_SOURCE_DIR}/sw/libscabbard/src)
    target_compile_options(check_${name} PRIVATE ${SCABBARD_WARNINGS})
  endforeach()
endif()

add_executable(check_plans programs/plans.c programs/harness.c)
target_link_libraries(check_plans PRIVATE scabbard_objects)
target_include_directories(check_plans PRIVATE ${PROJECT_SOURCE_DIR}/sw/libscabbard/src)
target_compile_options(check_plans PRIVATE ${SCABBARD_WARNINGS})

target_link_options(check_system PRIVATE
  LINKER:--wrap=getrandom,--wrap=malloc,--wrap=aligned_alloc,--wrap=free
  LINKER:--wrap=mmap,--wrap=madvise,--wrap=clock_gettime)
