# These two link LLVM's code generator, to time it.
add_executable(riffle-bench EXCLUDE_FROM_ALL riffle-bench.cpp)
llvm_map_components_to_libnames(components
  AArch64CodeGen AArch64AsmParser BitReader)
target_link_libraries(riffle-bench PRIVATE RiffleCore ${components})

add_executable(jit-latency EXCLUDE_FROM_ALL jit-latency.cpp)
target_link_libraries(jit-latency PRIVATE RiffleCore LLVM)

set(RIFFLE_SIZE_CORPUS "" CACHE PATH
    "A folder of .ll files for the check-size target to compare with llc")
if(RIFFLE_SIZE_CORPUS)
  add_custom_target(check-size
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compare-size ${RIFFLE_SIZE_CORPUS}
            --build ${PROJECT_BINARY_DIR}
    DEPENDS riffle-llc USES_TERMINAL VERBATIM)
endif()
