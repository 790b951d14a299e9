add_executable(riffle-permute-search Main.cpp)
target_link_libraries(riffle-permute-search PRIVATE RiffleFlags LLVMSupport)
add_dependencies(riffle-permute-search RiffleTables)

set(table ${PROJECT_BINARY_DIR}/include/riffle/Permute/Sequences.inc)
add_custom_command(
  OUTPUT ${table}
  COMMAND riffle-permute-search ${table}
  DEPENDS riffle-permute-search
  COMMENT "Searching for the shortest permutes"
  VERBATIM)
add_custom_target(RifflePermuteTables DEPENDS ${table})
add_dependencies(RiffleCore RifflePermuteTables)
