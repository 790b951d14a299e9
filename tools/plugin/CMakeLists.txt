# LLVM's symbols come from the program that loads the plugin.
add_library(RifflePlugin MODULE CostPrinter.cpp LTONotice.cpp Plugin.cpp)
set_target_properties(RifflePlugin PROPERTIES PREFIX "")
target_link_libraries(RifflePlugin PRIVATE RiffleCore)
target_compile_definitions(RifflePlugin PRIVATE
  RIFFLE_VERSION="${PROJECT_VERSION}")
