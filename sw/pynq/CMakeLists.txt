# The Python package, as the install component "python". A plain install leaves it out.

if(TARGET scabbard_dma_model)
  add_library(scabbard_fabric SHARED fabric/fabric.cpp)
  set_target_properties(scabbard_fabric PROPERTIES OUTPUT_NAME scabbard-fabric)
  target_compile_options(scabbard_fabric PRIVATE ${SCABBARD_WARNINGS})
  target_link_libraries(scabbard_fabric PRIVATE scabbard_dma_model scabbard_rtl)
  target_link_options(scabbard_fabric PRIVATE LINKER:--exclude-libs,ALL)
endif()

set(python COMPONENT python EXCLUDE_FROM_ALL)
set(native scabbard/_native)

install(DIRECTORY scabbard DESTINATION . ${python}
  PATTERN __pycache__ EXCLUDE PATTERN .ipynb_checkpoints EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/bench/paper.json ${PROJECT_SOURCE_DIR}/bench/recorded.json
  DESTINATION scabbard/_figures ${python})
install(FILES ${PROJECT_SOURCE_DIR}/bench/arm/recorded.json RENAME arm.json
  DESTINATION scabbard/_figures ${python})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/bench/timelines DESTINATION scabbard/_figures ${python})
install(FILES ${PROJECT_SOURCE_DIR}/bench/sweep/recorded.json RENAME sweep.json
  DESTINATION scabbard/_figures ${python})
if(EXISTS ${PROJECT_SOURCE_DIR}/bitstreams)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/bitstreams/ DESTINATION scabbard/overlays ${python}
    FILES_MATCHING PATTERN scabbard.bit PATTERN scabbard.hwh)
endif()

# cffi reads the headers, so the binding cannot fall out of step with them.
install(DIRECTORY ${PROJECT_SOURCE_DIR}/sw/libscabbard/include/scabbard/
  DESTINATION ${native}/include ${python})
install(FILES fabric/fabric.h DESTINATION ${native}/include ${python})

# A wheel cannot hold the links that lead to a versioned name.
install(PROGRAMS $<TARGET_FILE:scabbard> RENAME libscabbard.so DESTINATION ${native}/lib ${python})
foreach(part scabbard_command scabbard_sim scabbard_sim_fast scabbard_hls scabbard_fabric)
  if(TARGET ${part})
    install(TARGETS ${part}
      RUNTIME DESTINATION ${native}/bin ${python}
      LIBRARY DESTINATION ${native}/lib ${python})
  endif()
endforeach()
