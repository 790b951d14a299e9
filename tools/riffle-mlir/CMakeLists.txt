if(NOT RIFFLE_MLIR)
  return()
endif()

add_executable(riffle-mlir Main.cpp)
target_link_libraries(riffle-mlir PRIVATE RiffleTool RiffleComplex)

add_library(RiffleMLIRPlugin MODULE Plugin.cpp)
set_target_properties(RiffleMLIRPlugin PROPERTIES PREFIX "")
target_compile_definitions(RiffleMLIRPlugin PRIVATE
  RIFFLE_VERSION="${PROJECT_VERSION}")
target_link_libraries(RiffleMLIRPlugin PRIVATE RiffleComplex)
