# Finds SCABBARD_SCHEME among the rows that spec/ generates. Sets
#   one_scheme_definitions   for the compiler
#   one_scheme_leaves_out    an expression that matches the sources that the scheme does not need

set(families lwr ntru)
set(other_families ntru lwr)
set(known_schemes)
foreach(family other IN ZIP_LISTS families other_families)
  set(table ${PROJECT_SOURCE_DIR}/sw/libscabbard/src/kem/${family}/sets.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})
  file(READ ${table} text)
  string(REGEX MATCHALL " X\\([^)]*" rows "${text}")
  foreach(row IN LISTS rows)
    string(REGEX REPLACE " X\\(| " "" row "${row}")
    string(REGEX MATCH "^[^,]+" name "${row}")
    list(APPEND known_schemes ${name})
    if(name STREQUAL SCABBARD_SCHEME)
      string(REGEX MATCH ",([0-9]+)," first_number "${row}")
      string(TOUPPER ${family} FAMILY)
      set(one_scheme_definitions SCB_ONLY_DEGREE=${CMAKE_MATCH_1} SCB_ONLY_${FAMILY}_SET=${row})
      set(one_scheme_leaves_out "^(kem/${other}/|api/nist_${other}\\.|api/multiply\\.)")
    endif()
  endforeach()
endforeach()

if(NOT SCABBARD_SCHEME IN_LIST known_schemes)
  list(JOIN known_schemes ", " known_schemes)
  message(FATAL_ERROR "Unknown SCABBARD_SCHEME '${SCABBARD_SCHEME}': choose all, or one of ${known_schemes}")
endif()
