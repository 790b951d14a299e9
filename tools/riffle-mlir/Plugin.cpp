//===- Plugin.cpp - riffle-lower-complex for mlir-opt ---------------------===//

#include "mlir/Tools/Plugins/PassPlugin.h"
#include "riffle/Complex/Passes.h"

extern "C" [[gnu::visibility("default")]] mlir::PassPluginLibraryInfo
mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Riffle", RIFFLE_VERSION,
          riffle::registerComplexPasses};
}
