# The compiler proper. It names no LLVM library: tools link LLVM's components
# statically, and the plugin uses its host's.
set(stages MIR Translate Permute Optimize Select RegAlloc Emit Driver Cost JIT)
list(TRANSFORM stages APPEND /*.cpp)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${stages})
add_library(RiffleCore STATIC ${sources})
add_dependencies(RiffleCore RiffleTables)
target_link_libraries(RiffleCore PUBLIC $<BUILD_INTERFACE:RiffleFlags>)

set_target_properties(RiffleCore PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source ${sources})
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME group)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
# These mean LLVM's Function and Value by those names.
set_source_files_properties(Cost/Isolate.cpp Cost/Timing.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)

option(RIFFLE_PLANT_FAULTS "Let scripts/plant-faults break the rules" OFF)
if(RIFFLE_PLANT_FAULTS)
  set_source_files_properties(Select/RuleMatcher.cpp Select/PlantFault.cpp
    PROPERTIES COMPILE_DEFINITIONS RIFFLE_PLANT_FAULTS)
endif()

# What the command-line tools share. It names no LLVM library either.
file(GLOB sources CONFIGURE_DEPENDS Tool/*.cpp)
add_library(RiffleTool STATIC ${sources})
target_link_libraries(RiffleTool PUBLIC RiffleCore)

set_source_files_properties(Emit/ModuleWriter.cpp Tool/Run.cpp PROPERTIES
  COMPILE_DEFINITIONS RIFFLE_VERSION="${PROJECT_VERSION}")

# The parts of LLVM that those two need. A program with no shared LLVM and no
# relocations to apply starts ten times sooner.
add_library(RiffleStaticLLVM INTERFACE)
target_link_libraries(RiffleStaticLLVM INTERFACE
  LLVMAArch64AsmParser LLVMAArch64Desc LLVMAArch64Info LLVMIRReader LLVMMCA
  LLVMTransformUtils)
target_link_options(RiffleStaticLLVM INTERFACE
  -no-pie -static-libstdc++ -static-libgcc LINKER:--gc-sections,--as-needed)

if(RIFFLE_PROFILE)
  include(${PROJECT_SOURCE_DIR}/cmake/Profile.cmake)
endif()

add_subdirectory(Run)
if(RIFFLE_MLIR)
  add_subdirectory(Complex)
endif()
