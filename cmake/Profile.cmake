# Profile-guided optimisation of RiffleCore. An instrumented copy compiles a few
# of the project's own files, none of them a benchmark, and RiffleCore is then
# optimised for the branches that it took.

set(cross ${LLVM_TOOLS_BINARY_DIR}/clang --target=aarch64-linux-gnu -O2 -w)
include(CheckLinkerFlag)
check_linker_flag(CXX -fprofile-generate RIFFLE_HAS_PROFILE_RUNTIME)
execute_process(COMMAND ${cross} -xc++ -E -include vector /dev/null
  RESULT_VARIABLE lacks_headers OUTPUT_QUIET ERROR_QUIET)
if(lacks_headers OR NOT RIFFLE_HAS_PROFILE_RUNTIME)
  message(WARNING "Building a slower Riffle, without a profile: that needs "
                  "libclang-rt-22-dev and g++-aarch64-linux-gnu")
  return()
endif()

get_target_property(core_sources RiffleCore SOURCES)
add_library(RiffleInstrumented OBJECT ${core_sources})
set_target_properties(RiffleInstrumented PROPERTIES
  UNITY_BUILD ${RIFFLE_UNITY} UNITY_BUILD_MODE GROUP
  EXPORT_COMPILE_COMMANDS OFF)
add_dependencies(RiffleInstrumented RiffleTables RifflePermuteTables)
target_link_libraries(RiffleInstrumented PUBLIC RiffleFlags)
# The two libraries must give their file-local functions the same names.
set(same_names "SHELL:-mllvm -static-func-full-module-prefix=false")
target_compile_options(RiffleInstrumented PRIVATE -fprofile-generate ${same_names})

add_executable(riffle-train ${PROJECT_SOURCE_DIR}/tools/riffle-train/Main.cpp)
target_link_libraries(riffle-train PRIVATE RiffleInstrumented RiffleStaticLLVM)
target_link_options(riffle-train PRIVATE -fprofile-generate)
set(folder ${PROJECT_BINARY_DIR}/profile)
set_target_properties(riffle-train PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})

set(modules ${PROJECT_SOURCE_DIR}/examples/permute.ll)
foreach(source
    lib/Optimize/ReduceStrength.cpp
    runtime-tests/Emit/exceptions.cpp
    runtime-tests/Math/complex.c
    runtime-tests/Optimize/loops.c
    runtime-tests/Vector/loops.c
    runtime-tests/intrinsics/acle.c
    runtime-tests/permute/traps.c
    test/RegAlloc/choices.c)
  string(MAKE_C_IDENTIFIER ${source} name)
  set(flags -march=armv9-a+bf16)
  if(source MATCHES "^lib/")
    list(APPEND flags -std=c++20 -DNDEBUG -I${PROJECT_SOURCE_DIR}/include
      -I${LLVM_INCLUDE_DIR})
  elseif(source MATCHES "cpp$")
    list(APPEND flags -std=c++14)
  endif()
  add_custom_command(
    OUTPUT ${folder}/${name}.bc
    COMMAND ${cross} ${flags} -emit-llvm -c ${PROJECT_SOURCE_DIR}/${source}
            -o ${folder}/${name}.bc
    DEPENDS ${PROJECT_SOURCE_DIR}/${source}
    VERBATIM)
  list(APPEND modules ${folder}/${name}.bc)
endforeach()

set(profile ${folder}/riffle.profdata)
add_custom_command(
  OUTPUT ${profile}
  COMMAND ${CMAKE_COMMAND} -E env LLVM_PROFILE_FILE=riffle.profraw
          $<TARGET_FILE:riffle-train> ${modules}
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-profdata merge riffle.profraw -o ${profile}
  WORKING_DIRECTORY ${folder}
  DEPENDS riffle-train ${modules}
  COMMENT "Profiling Riffle"
  VERBATIM)
add_custom_target(RiffleProfile DEPENDS ${profile})
add_dependencies(RiffleCore RiffleProfile)
# What the training never reached is still optimised for speed.
target_compile_options(RiffleCore PRIVATE -fprofile-use=${profile} ${same_names}
  "SHELL:-mllvm -pgso=false" -Wno-backend-plugin)
