//===- Compile.h - Compile one file, as the flags say -----------*- C++ -*-===//

#ifndef RIFFLE_TOOL_COMPILE_H
#define RIFFLE_TOOL_COMPILE_H

#include "riffle/Tool/Tool.h"

namespace riffle {

using ModuleReader =
    llvm::function_ref<llvm::Expected<std::unique_ptr<llvm::Module>>(
        const Options &, llvm::LLVMContext &)>;

/// Compiles the module that \p Read makes of \p Input. An empty \p Output is
/// named after the input. The module is never freed.
llvm::Error compileFile(llvm::StringRef Input, llvm::StringRef Output,
                        const CompilerFlags &Flags, ModuleReader Read);

} // namespace riffle

#endif
