# The target RiffleTables runs riffle-tblgen over td/. Base.td says in which
# order the files are read.
set(td ${PROJECT_SOURCE_DIR}/td)
file(GLOB common_patterns CONFIGURE_DEPENDS ${td}/*/Common.td)
file(GLOB other_patterns CONFIGURE_DEPENDS ${td}/*/*.td)
set(patterns ${td}/Riffle.td ${common_patterns} ${other_patterns})
list(REMOVE_DUPLICATES patterns)

set(tables
  riffle/MIR/Opcodes.h
  riffle/MIR/InstrInfo.inc
  riffle/Permute/Families.inc
  riffle/Permute/Formulas.inc
  riffle/Permute/Spellings.inc
  riffle/Select/RuleTables.inc)
list(TRANSFORM tables PREPEND ${PROJECT_BINARY_DIR}/include/)
set(listings docs/rules.txt docs/intrinsics.md)

add_custom_command(
  OUTPUT ${tables} ${listings}
  COMMAND riffle-tblgen --search=${td} --search=${LLVM_INCLUDE_DIR}
          --into=${PROJECT_BINARY_DIR} ${patterns}
  DEPENDS riffle-tblgen ${td}/Base.td ${patterns}
  COMMENT "Compiling the patterns"
  VERBATIM)
add_custom_target(RiffleTables DEPENDS ${tables})
