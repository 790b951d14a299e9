# Finds LLVM 22, for Riffle's own build and for find_package(Riffle). If it is
# missing, Riffle_NOT_FOUND_MESSAGE says what to do.
enable_language(C) # LLVM's package tests for C libraries.
find_package(LLVM 22.1 QUIET CONFIG HINTS /usr/lib/llvm-22)
if(NOT LLVM_FOUND)
  list(REMOVE_DUPLICATES LLVM_CONSIDERED_VERSIONS)
  list(JOIN LLVM_CONSIDERED_VERSIONS ", " other_versions)
  string(CONCAT Riffle_NOT_FOUND_MESSAGE
    "Riffle needs LLVM 22.1 (versions found: [${other_versions}]). Install "
    "llvm-22-dev, or set LLVM_DIR to the folder of its LLVMConfig.cmake.")
endif()
