# The plugin takes only the passes from this archive, not the front end.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(RiffleComplex STATIC ${sources})
target_include_directories(RiffleComplex SYSTEM PUBLIC ${MLIR_INCLUDE_DIRS})
target_link_libraries(RiffleComplex PUBLIC RiffleFlags MLIR LLVM)
