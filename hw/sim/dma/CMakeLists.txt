add_library(scabbard_dma_model STATIC axi_dma.cpp)
target_include_directories(scabbard_dma_model
  PUBLIC . .. ${PROJECT_SOURCE_DIR}/sw/libscabbard/include)
target_compile_options(scabbard_dma_model PRIVATE ${SCABBARD_WARNINGS})
