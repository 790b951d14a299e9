//===- UnwindTable.h - Turn unwind directives into a table ------*- C++ -*-===//
//
// MC builds .eh_frame from labels and expressions, which for a small function
// takes longer than selection and allocation together. Where every offset is
// known, this writes the same bytes outright. Other functions go through MC,
// whose entries follow these in the section.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_LIB_EMIT_UNWINDTABLE_H
#define RIFFLE_LIB_EMIT_UNWINDTABLE_H

#include "Batch.h"
#include "Output.h"
#include "riffle/Emit/Code.h"

namespace riffle {

class UnwindTable {
public:
  struct Header {
    /// Null if the function's offsets are not known.
    const MCSymbol *Begin;
    /// Both or neither.
    const MCSymbol *Personality, *ExceptionTable;
    bool SignsWithKeyB;
  };

  explicit UnwindTable(Output &O) : O(O) {}

  void beginFunction(const Header &H, uint64_t Bytes);
  /// \p I takes effect here, which is \p Position bytes into the function.
  void addRule(const Function &F, const Code &C, const CodeItem &I,
               uint64_t Position);
  void endFunction();
  void finish();

private:
  void streamRule(Directive Kind, int Register, int Offset, StringRef Text);
  void encodeRule(Directive Kind, int Register, int Offset, StringRef Text);
  void advance(uint64_t Position);
  uint32_t commonEntry(const Header &H);
  void openEntry();
  void closeEntry(unsigned Alignment);
  void put(std::initializer_list<uint8_t> Bytes) {
    Table.Bytes.append(Bytes.begin(), Bytes.end());
  }
  void putWord(uint32_t Word);
  void putNumber(uint64_t Number);
  void putRelative(const MCSymbol *Symbol);

  Output &O;
  Batch Table;
  /// Where the common entry is, by personality and key.
  llvm::SmallDenseMap<std::pair<const MCSymbol *, unsigned>, uint32_t> Common;
  size_t EntryStart = 0;
  uint64_t Described = 0;
  bool Streams = false;
};

} // namespace riffle

#endif
