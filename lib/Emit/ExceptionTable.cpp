//===- ExceptionTable.cpp - The tables that personality routines read -----===//
//
// The format is the language-specific data area of GCC's and LLVM's runtimes:
//
//     header
//     call sites      start, length, landing pad, first action
//     actions         selector, distance to the next action
//     types           counted backwards from their end
//     specifications  lists of selectors, each ending in zero
//
// A positive selector names a type, a negative one a specification, and zero a
// cleanup.
//
//===----------------------------------------------------------------------===//

#include "FunctionWriter.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/LEB128.h"

using namespace riffle;
namespace dwarf = llvm::dwarf;

namespace {
class ActionTable {
public:
  explicit ActionTable(Code &C) : C(C) {}

  /// One more than the offset of the first action of \p Pad, or zero for none.
  unsigned add(const llvm::LandingPadInst *Pad);

  llvm::SmallString<64> Actions, Specifications;

private:
  int selectorOf(const llvm::LandingPadInst &Pad, unsigned Clause);

  Code &C;
};
} // namespace

int ActionTable::selectorOf(const llvm::LandingPadInst &Pad, unsigned Clause) {
  const llvm::Constant *Types = Pad.getClause(Clause);
  if (Pad.isCatch(Clause))
    return C.selector(Types->stripPointerCasts());
  int Selector = -1 - int(Specifications.size());
  llvm::raw_svector_ostream OS(Specifications);
  for (unsigned I = 0; I != Types->getType()->getArrayNumElements(); ++I)
    llvm::encodeULEB128(
        C.selector(Types->getAggregateElement(I)->stripPointerCasts()), OS);
  OS << '\0';
  return Selector;
}

unsigned ActionTable::add(const llvm::LandingPadInst *Pad) {
  if (!Pad || Pad->getNumClauses() == 0)
    return 0;
  llvm::SmallString<32> Chain;
  llvm::raw_svector_ostream OS(Chain);
  for (unsigned I = 0; I != Pad->getNumClauses(); ++I) {
    llvm::encodeSLEB128(selectorOf(*Pad, I), OS);
    OS << '\1';
  }
  if (Pad->isCleanup())
    Chain.append(2, '\0');
  Chain.back() = '\0';
  size_t At = Actions.find(Chain);
  if (At != StringRef::npos)
    return At + 1;
  Actions += Chain;
  return Actions.size() - Chain.size() + 1;
}

static void writeTypes(Output &O, ArrayRef<const llvm::Value *> Types) {
  for (const llvm::Value *Type : llvm::reverse(Types)) {
    const auto *GV = llvm::dyn_cast<llvm::GlobalValue>(Type);
    if (!GV) {
      O->emitInt32(0);
      continue;
    }
    MCSymbol *Here = O.Context.createTempSymbol();
    O->emitLabel(Here);
    O->emitValue(O.difference(O.pointerTo(*GV), Here), 4);
  }
}

void FunctionWriter::writeExceptionTable(MCSymbol *Table) {
  // Offsets that are known go in as ULEB128. Others take four bytes, so that
  // the table's size is known either way.
  ActionTable Actions(*C);
  SmallVector<unsigned, 32> FirstActions;
  llvm::SmallString<256> Sites;
  llvm::raw_svector_ostream OS(Sites);
  auto EndOf = [&](const CallRegion &R) {
    return &R == &C->Regions.back() ? Label::None : (&R)[1].Start;
  };
  for (const CallRegion &R : C->Regions) {
    uint64_t Start = C->offset(R.Start);
    uint64_t Stop = EndOf(R) == Label::None ? C->Bytes : C->offset(EndOf(R));
    FirstActions.push_back(Actions.add(R.Clauses));
    if (Exact) {
      llvm::encodeULEB128(Start, OS);
      llvm::encodeULEB128(Stop - Start, OS);
      llvm::encodeULEB128(R.Clauses ? C->offset(R.Pad) : 0, OS);
    } else {
      Sites.append(12, '\0');
    }
    llvm::encodeULEB128(FirstActions.back(), OS);
  }

  O->switchSection(O.sectionBeside(*F->IR, ".gcc_except_table"));
  O->emitLabel(Table);
  O->emitInt8(dwarf::DW_EH_PE_omit);
  if (Actions.Actions.empty()) {
    O->emitInt8(dwarf::DW_EH_PE_omit);
  } else {
    O->emitInt8(dwarf::DW_EH_PE_indirect | dwarf::DW_EH_PE_pcrel |
                dwarf::DW_EH_PE_sdata4);
    O->emitULEB128IntValue(1 + llvm::getULEB128Size(Sites.size()) +
                           Sites.size() + Actions.Actions.size() +
                           4 * C->Types.size());
  }
  O->emitInt8(Exact ? dwarf::DW_EH_PE_uleb128 : dwarf::DW_EH_PE_udata4);
  O->emitULEB128IntValue(Sites.size());
  if (Exact) {
    O->emitBinaryData(Sites);
  } else {
    for (auto [R, Action] : llvm::zip(C->Regions, FirstActions)) {
      MCSymbol *Start = labelSymbol(R.Start);
      O->emitAbsoluteSymbolDiff(Start, Entry, 4);
      O->emitAbsoluteSymbolDiff(
          EndOf(R) == Label::None ? End : labelSymbol(EndOf(R)), Start, 4);
      O->emitAbsoluteSymbolDiff(R.Clauses ? labelSymbol(R.Pad) : Entry, Entry,
                                4);
      O->emitULEB128IntValue(Action);
    }
  }
  if (Actions.Actions.empty())
    return;
  O->emitBinaryData(Actions.Actions);
  writeTypes(O, C->Types);
  O->emitBinaryData(Actions.Specifications);
}
