# Finds MLIR for the optional part of the build: lib/Complex and riffle-mlir.
# A project that fetches Riffle gets it only by asking.
if(RIFFLE_MLIR OR (PROJECT_IS_TOP_LEVEL AND NOT DEFINED RIFFLE_MLIR))
  find_package(MLIR QUIET CONFIG PATHS ${LLVM_LIBRARY_DIR}/cmake/mlir NO_DEFAULT_PATH)
endif()
option(RIFFLE_MLIR "Build riffle-mlir and the plugin for mlir-opt" ${MLIR_FOUND})
if(RIFFLE_MLIR AND NOT MLIR_FOUND)
  message(FATAL_ERROR "MLIR 22 was not found. Install libmlir-22-dev and "
                      "mlir-22-tools, or configure with -DRIFFLE_MLIR=OFF.")
endif()
