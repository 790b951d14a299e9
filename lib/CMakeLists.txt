# The compiler proper. It names no LLVM library: tools link LLVM's components
# statically, and the plugin uses its host's.
set(stages MIR Translate Permute Optimize Select RegAlloc Emit Driver Cost)
list(TRANSFORM stages APPEND /*.cpp)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${stages})
add_library(RiffleCore STATIC ${sources})
add_dependencies(RiffleCore RiffleTables)
target_link_libraries(RiffleCore PUBLIC $<BUILD_INTERFACE:RiffleFlags>)
