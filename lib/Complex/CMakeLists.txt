# The plugin takes only the passes from this archive, not the front end.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(RiffleComplex STATIC ${sources})
target_include_directories(RiffleComplex SYSTEM PUBLIC ${MLIR_INCLUDE_DIRS})
target_link_libraries(RiffleComplex PUBLIC RiffleFlags MLIR LLVM)
set_target_properties(RiffleComplex PROPERTIES
  UNITY_BUILD ${RIFFLE_UNITY} UNITY_BUILD_BATCH_SIZE 0)
