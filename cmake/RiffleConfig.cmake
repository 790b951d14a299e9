# find_package(Riffle) defines:
#   Riffle::Riffle   the library and its headers, with the shared LLVM
#   Riffle::Static   the same, with LLVM's static components
#   Riffle::Plugin   the plugin for clang and llc
#   Riffle::riffle-llc and the other tools
include(${CMAKE_CURRENT_LIST_DIR}/RiffleLLVM.cmake)
if(NOT LLVM_FOUND)
  set(Riffle_FOUND FALSE)
  return()
endif()

if(NOT TARGET Riffle::Riffle)
  include(${CMAKE_CURRENT_LIST_DIR}/RiffleTargets.cmake)
  set_property(TARGET Riffle::Riffle Riffle::Static APPEND PROPERTY
    INTERFACE_INCLUDE_DIRECTORIES ${LLVM_INCLUDE_DIRS})
endif()
