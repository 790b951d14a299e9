# find_package(Riffle) defines:
#   Riffle::Riffle   the library and its headers, with the shared LLVM
#   Riffle::Core     the library alone, beside LLVM components of your choice
#   Riffle::Plugin   the plugin for clang and llc
#   Riffle::riffle-llc and the other tools
include(${CMAKE_CURRENT_LIST_DIR}/RiffleLLVM.cmake)
if(NOT LLVM_FOUND)
  set(Riffle_FOUND FALSE)
  return()
endif()

if(NOT TARGET Riffle::Riffle)
  include(${CMAKE_CURRENT_LIST_DIR}/RiffleTargets.cmake)
  target_include_directories(Riffle::Core INTERFACE ${LLVM_INCLUDE_DIRS})
endif()
