# The programs whose instructions are counted. bench/arm/counting.py builds them.
cmake_minimum_required(VERSION 3.18)
project(scabbard_counting LANGUAGES C)

set(CMAKE_BUILD_TYPE Release)
set(SCABBARD_SIMULATORS OFF CACHE BOOL "")
add_subdirectory(../.. scabbard EXCLUDE_FROM_ALL)

# They link the objects, so that the link map tells which file an address belongs to.
foreach(program operations hashes products public_product)
  add_executable(${program} ${program}.c)
  target_link_libraries(${program} PRIVATE scabbard_objects)
  target_compile_options(${program} PRIVATE -Wall -Wextra -Wconversion)
  target_link_options(${program} PRIVATE LINKER:-Map=${program}.map)
endforeach()
target_link_options(operations PRIVATE -static)
target_link_options(products PRIVATE -static)
target_link_options(public_product PRIVATE -static)
target_link_libraries(hashes PRIVATE ${CMAKE_DL_LIBS})
target_include_directories(hashes PRIVATE ../../sw/libscabbard/src)
target_include_directories(products PRIVATE ../../sw/libscabbard/src)
