# riffle-run carries the source of its test program, and compiles it on demand.
file(READ Harness.c harness)
set_directory_properties(PROPERTIES CMAKE_CONFIGURE_DEPENDS Harness.c)
file(CONFIGURE OUTPUT Harness.inc CONTENT "R\"c(@harness@)c\"\n" @ONLY)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(RiffleRun STATIC ${sources})
target_include_directories(RiffleRun PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(RiffleRun PUBLIC RiffleTool)
