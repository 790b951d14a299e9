cmake_minimum_required(VERSION 3.25)
project(Riffle VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "A fast AArch64 SVE backend for LLVM 22 IR")

option(RIFFLE_WERROR "Treat compiler warnings as errors" OFF)
option(RIFFLE_PROFILE "Optimise Riffle by a profile of itself; needs clang 22" OFF)
option(RIFFLE_UNITY "Compile a folder at a time, which builds sooner and runs faster" ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

include(cmake/RiffleLLVM.cmake)
if(NOT LLVM_FOUND)
  message(FATAL_ERROR ${Riffle_NOT_FOUND_MESSAGE})
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# The flags and include paths of everything that is built here.
add_library(RiffleFlags INTERFACE)
target_include_directories(RiffleFlags INTERFACE
  ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/include)
target_include_directories(RiffleFlags SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_compile_options(RiffleFlags INTERFACE
  -Wall -Wextra $<$<BOOL:${RIFFLE_WERROR}>:-Werror> -fno-exceptions)
# Machine opcodes are values of Op that the enumeration does not list.
target_compile_options(RiffleFlags INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-switch>)

include(cmake/MLIR.cmake)
include(cmake/TableGen.cmake)
add_subdirectory(lib)

file(GLOB tools CONFIGURE_DEPENDS tools/*/CMakeLists.txt)
foreach(list ${tools})
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

set_target_properties(RiffleCore riffle-tblgen PROPERTIES
  UNITY_BUILD ${RIFFLE_UNITY} UNITY_BUILD_BATCH_SIZE 0)

add_subdirectory(benchmarks)
include(cmake/Install.cmake)
