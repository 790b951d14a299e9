//===- Output.h - A module's streamer, symbols and sections -----*- C++ -*-===//

#ifndef RIFFLE_LIB_EMIT_OUTPUT_H
#define RIFFLE_LIB_EMIT_OUTPUT_H

#include "riffle/Compiler.h"
#include "riffle/Emit/Limits.h"
#include "riffle/Emit/MCTarget.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Mangler.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSymbol.h"

namespace llvm {
class BasicBlock;
class Constant;
class DataLayout;
class GlobalObject;
class GlobalVariable;
class MCAsmParser;
} // namespace llvm

namespace riffle {

using llvm::MCExpr;
using llvm::MCSection;
using llvm::MCSymbol;

/// What a section holds.
struct SectionClass {
  llvm::StringRef Name;
  unsigned Type, Flags;
  unsigned EntrySize = 0;
};

/// MC's table of standard sections, of which most modules need two. Creating
/// them all takes longer than compiling a small module.
class StandardSections : public llvm::MCObjectFileInfo {
public:
  void createEssential(llvm::MCContext &Context);
  void createAll(llvm::MCContext &Context);
};

/// Appends to a vector. The object writer makes a call for each field, so
/// unlike raw_svector_ostream this has a buffer.
class ByteStream : public llvm::raw_pwrite_stream {
public:
  explicit ByteStream(llvm::SmallVectorImpl<char> &Bytes) : Bytes(Bytes) {
    SetBuffer(Buffer, sizeof(Buffer));
  }
  ~ByteStream() override { flush(); }

private:
  void write_impl(const char *Start, size_t Size) override {
    Bytes.append(Start, Start + Size);
  }
  void pwrite_impl(const char *Start, size_t Size, uint64_t At) override {
    flush();
    std::copy_n(Start, Size, Bytes.begin() + At);
  }
  uint64_t current_pos() const override { return Bytes.size(); }

  llvm::SmallVectorImpl<char> &Bytes;
  char Buffer[2048];
};

class Output {
public:
  Output(const MCTarget &Target, const llvm::MCSubtargetInfo &Default,
         const Options &Opts, const llvm::Module &M,
         llvm::SmallVectorImpl<char> &Bytes);

  const MCTarget &Target;
  const Options &Opts;
  const llvm::Module &M;
  const bool IsAssembly;

private:
  ByteStream Stream;

public:
  StandardSections Standard;
  llvm::MCContext Context;
  std::unique_ptr<llvm::MCStreamer> Streamer;

  llvm::MCStreamer *operator->() { return Streamer.get(); }

  /// The first cause stands.
  void fail(const llvm::Twine &Cause);
  std::string Failure;

  /// Counts \p Bytes and the padding before them against the limits. False
  /// after a failure.
  bool reserve(uint64_t Bytes, llvm::Align Alignment);

  MCSymbol *symbol(const llvm::GlobalValue &GV);
  /// The symbol by which this module reaches its own \p GV, where no other
  /// module may replace it.
  MCSymbol *localSymbol(const llvm::GlobalValue &GV);
  MCSymbol *blockSymbol(const llvm::BasicBlock &BB);
  MCSymbol *poolSymbol(llvm::StringRef Bytes);
  /// A word of data that holds the address of \p GV.
  MCSymbol *pointerTo(const llvm::GlobalValue &GV);
  /// The same, shared with the other modules of the program.
  MCSymbol *sharedPointerTo(const llvm::GlobalValue &GV);
  const MCExpr *reference(const MCSymbol *Symbol, int64_t Offset = 0);
  const MCExpr *difference(const MCSymbol *To, const MCSymbol *From);

  /// Gives \p GV its binding, its visibility and the type \p Kind.
  MCSymbol *declare(const llvm::GlobalValue &GV, llvm::MCSymbolAttr Kind);
  /// Puts \p Symbol and any other label of \p GV here.
  void define(const llvm::GlobalValue &GV, MCSymbol *Symbol);
  void markVariantConvention(MCSymbol *Symbol);

  MCSection *section(const SectionClass &Class);
  MCSection *sectionOf(const llvm::GlobalObject &GO);
  /// A read-only section that a linker keeps only along with \p Owner.
  MCSection *sectionBeside(const llvm::GlobalObject &Owner,
                           llvm::StringRef Name);

  /// Tells an assembler which instructions follow.
  void selectArchitecture(const llvm::MCSubtargetInfo &Subtarget);
  /// Parses \p Text into the streamer.
  void assemble(llvm::StringRef Text, const llvm::MCSubtargetInfo &Subtarget);
  /// Fails if that text has made the object too large to be written.
  void checkPadding();
  /// Whether assembly or data may have left a code section at an odd offset.
  bool MayBeMisaligned = false;
  /// Unwind rules go to .debug_frame.
  bool UnwindsOnlyForDebuggers = false;

  /// Defines what poolSymbol, pointerTo and the like have promised.
  void writeDeferred();

private:
  struct Parser;
  struct ParserDeleter {
    void operator()(Parser *P) const;
  };

  void createStreamer(const llvm::MCSubtargetInfo &Default);
  bool needsLocalAlias(const llvm::GlobalValue &GV) const;
  MCSection *namedSection(const llvm::GlobalObject &GO, SectionClass Class);
  void writePool();

  std::unique_ptr<Parser, ParserDeleter> Shared;
  llvm::Mangler Names;
  llvm::DenseMap<const llvm::GlobalValue *, MCSymbol *> Symbols, LocalAliases;
  llvm::MapVector<const llvm::BasicBlock *, MCSymbol *> Blocks;
  llvm::MapVector<llvm::StringRef, MCSymbol *> Pool;
  llvm::MapVector<const llvm::GlobalValue *, MCSymbol *> Pointers,
      SharedPointers;
  /// The members of llvm.used.
  llvm::SmallPtrSet<const llvm::GlobalValue *, 4> Retained;
  const llvm::MCSubtargetInfo *Architecture = nullptr;
  uint64_t Reserved = 0;
  unsigned NextSectionId = 1;
  bool MayBePreempted;
  bool HasDirectives = false;
};

extern const SectionClass ReadOnlyData, WritableData;

/// A quick test that spares most assembly the next.
bool mayRepeat(llvm::StringRef Text);
/// Reads all of \p Parser's text, and assembles none of it.
bool repeatsTooOften(llvm::MCAsmParser &Parser);

/// Writes the bytes of \p C, and the padding after it.
void writeConstant(Output &O, const llvm::Constant &C);
/// Null if \p C is no address or number that an assembler can express.
const MCExpr *lowerConstant(Output &O, const llvm::Constant &C);
/// Writes variables, aliases, ifuncs, constructors, and the attributes of the
/// symbols that are only declared.
void writeGlobals(Output &O);

} // namespace riffle

#endif
