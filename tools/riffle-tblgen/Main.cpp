//===- Main.cpp - riffle-tblgen -------------------------------------------===//
//
// Reads the patterns of td/ and writes the tables that the compiler runs on. A
// file whose text is unchanged is left alone, so that nothing is rebuilt for
// it.
//
//===----------------------------------------------------------------------===//

#include "Backends.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Parser.h"

using namespace llvm;
using namespace riffle;
using namespace riffle::tblgen;

namespace {
struct Backend {
  const char *Path;
  void (*Emit)(const Description &, raw_ostream &);
};
} // namespace

/// cmake/TableGen.cmake lists the same files.
static constexpr Backend Backends[] = {
    {"include/riffle/MIR/Opcodes.h", emitOpcodes},
    {"include/riffle/MIR/InstrInfo.inc", emitInstrInfo},
    {"include/riffle/Select/RuleTables.inc", emitRuleTables},
    {"include/riffle/Permute/Families.inc", emitPermuteFamilies},
    {"include/riffle/Permute/Formulas.inc", emitPermuteFormulas},
    {"include/riffle/Permute/Spellings.inc", emitPermuteSpellings},
    {"docs/rules.txt", emitRuleList},
    {"docs/intrinsics.md", emitIntrinsicPage},
};

/// Base.td, the records that mirror the .def files, and \p Files.
static std::string mainFile(ArrayRef<std::string> Files) {
  std::string Text;
  raw_string_ostream OS(Text);
  OS << "include \"Base.td\"\n";
#define RIFFLE_OP(Name, Properties)                                            \
  OS << "def " #Name " : Operation<" << unsigned(Op::Name) << ">;\n";
#include "riffle/MIR/Ops.def"
#define RIFFLE_FEATURE(Name, LLVMName)                                         \
  OS << "def " #Name " : Feature<" << unsigned(Feature::Name) << ">;\n";
#include "riffle/MIR/Features.def"
  // Base.td leaves out the generic intrinsics, but this one is an SVE permute.
  OS << "def int_vector_reverse : Operation<"
     << unsigned(intrinsicOp(Intrinsic::vector_reverse)) << ">;\n";
  for (const std::string &File : Files)
    OS << "include \"" << File << "\"\n";
  return Text;
}

static Error writeIfChanged(StringRef Path, StringRef Text) {
  if (auto Old = MemoryBuffer::getFile(Path);
      Old && (*Old)->getBuffer() == Text)
    return Error::success();
  if (auto Code = sys::fs::create_directories(sys::path::parent_path(Path)))
    return createFileError(Path, Code);
  return writeToOutput(Path, [&](raw_ostream &OS) {
    OS << Text;
    return Error::success();
  });
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::list<std::string> Files(cl::Positional, cl::desc("<pattern files>"));
  cl::list<std::string> Folders("search", cl::desc("Look for files here"),
                                cl::value_desc("folder"));
  cl::opt<std::string> Output("into", cl::desc("Write include/ and docs/ here"),
                              cl::value_desc("folder"), cl::Required);
  cl::ParseCommandLineOptions(Argc, Argv, "Riffle's pattern compiler\n");

  SourceMgr Sources;
  Sources.setIncludeDirs(Folders);
  Sources.setVirtualFileSystem(vfs::getRealFileSystem());
  Sources.AddNewSourceBuffer(
      MemoryBuffer::getMemBufferCopy(mainFile(Files), "<built-in>"), SMLoc());
  RecordKeeper Records;
  if (TableGenParseFile(Sources, Records))
    return 1;
  // TableGen's diagnostics look for their lines there.
  SrcMgr = std::move(Sources);

  Description D(Records);
  std::vector<std::string> Texts;
  for (const Backend &B : Backends) {
    raw_string_ostream OS(Texts.emplace_back());
    if (StringRef(B.Path).starts_with("include/"))
      OS << "// Written by riffle-tblgen from td/. Do not edit.\n\n";
    B.Emit(D, OS);
  }
  if (ErrorsPrinted)
    return 1;
  ExitOnError Check("riffle-tblgen: ");
  for (auto [B, Text] : zip(Backends, Texts))
    Check(writeIfChanged(Output + "/" + B.Path, Text));
  return 0;
}
