# What is built, and where it is installed. Sets the options, and
#   SCABBARD_TOP_LEVEL      this is not a subproject
#   SCABBARD_ARCHIVE_ONLY   the target can have the static library and nothing else
#   SCABBARD_SHARED         the shared library is built

if(CMAKE_C_BYTE_ORDER STREQUAL "BIG_ENDIAN")
  message(FATAL_ERROR "libscabbard needs a little-endian target, and this one is big-endian")
endif()

string(COMPARE EQUAL "${PROJECT_SOURCE_DIR}" "${CMAKE_SOURCE_DIR}" SCABBARD_TOP_LEVEL)

set(SCABBARD_PROFILE fast CACHE STRING "fast, or small for the least working memory")
if(NOT SCABBARD_PROFILE MATCHES "^(fast|small)$")
  message(FATAL_ERROR "Unknown SCABBARD_PROFILE '${SCABBARD_PROFILE}': choose fast or small")
endif()

set(SCABBARD_SCHEME all CACHE STRING "all, or the name of the one scheme that the library holds")
if(NOT SCABBARD_SCHEME STREQUAL "all")
  include(${CMAKE_CURRENT_LIST_DIR}/one_scheme.cmake)
endif()

get_property(target_has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
set(SCABBARD_ARCHIVE_ONLY OFF)
if(SCABBARD_PLATFORM STREQUAL "none" OR NOT CMAKE_SYSTEM_NAME MATCHES "^(Linux|Android)$"
   OR NOT target_has_shared_libraries OR NOT SCABBARD_SCHEME STREQUAL "all")
  set(SCABBARD_ARCHIVE_ONLY ON)
endif()

set(SCABBARD_SHARED ON)
if(SCABBARD_ARCHIVE_ONLY OR (DEFINED BUILD_SHARED_LIBS AND NOT BUILD_SHARED_LIBS))
  set(SCABBARD_SHARED OFF)
endif()

set(command_default OFF)
if(SCABBARD_TOP_LEVEL AND NOT SCABBARD_ARCHIVE_ONLY)
  set(command_default ON)
endif()

set(simulators_default OFF)
if(SCABBARD_TOP_LEVEL AND SCABBARD_SHARED)
  # A cross build that names no C++ compiler would be given the host's.
  if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CXX_COMPILER OR DEFINED ENV{CXX})
    set(simulators_default ON)
  endif()
endif()

set(provider_default OFF)
if(SCABBARD_TOP_LEVEL AND SCABBARD_SHARED AND NOT SKBUILD)
  set(provider_default ON)
endif()

option(SCABBARD_COMMAND "Build the scabbard command" ${command_default})
option(SCABBARD_SIMULATORS "Build the simulated cores whose tools are installed" ${simulators_default})
option(SCABBARD_PROVIDER "Build the OpenSSL provider, if the target has OpenSSL 3" ${provider_default})
option(SCABBARD_INSTALL "Install what is built" ${SCABBARD_TOP_LEVEL})
option(SCABBARD_TEST_PROGRAMS "Build the programs that the tests drive" OFF)
option(SCABBARD_WERROR "Treat warnings as errors" OFF)

foreach(part SCABBARD_COMMAND SCABBARD_SIMULATORS SCABBARD_PROVIDER)
  if(${part} AND NOT SCABBARD_SCHEME STREQUAL "all")
    message(FATAL_ERROR "${part} needs every scheme: set it to OFF, or SCABBARD_SCHEME to all")
  elseif(${part} AND SCABBARD_ARCHIVE_ONLY)
    message(FATAL_ERROR "${part} needs Linux, and this target has only the static library: set it to OFF")
  endif()
endforeach()

if(SCABBARD_INSTALL)
  include(GNUInstallDirs)
  # CMake writes an absolute folder into the package as it is, which is wrong in a sysroot.
  foreach(folder CMAKE_INSTALL_BINDIR CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_INCLUDEDIR)
    if(IS_ABSOLUTE "${${folder}}")
      file(RELATIVE_PATH from_prefix "${CMAKE_INSTALL_PREFIX}/" "${${folder}}")
      if(from_prefix MATCHES "^[^.]")
        set(${folder} "${from_prefix}")
      endif()
    endif()
  endforeach()
endif()
