//===- Depth.cpp - Find input that is too deep for LLVM -------------------===//

#include "Depth.h"
#include "riffle/Emit/Limits.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/Bitstream/BitstreamReader.h"
#include "llvm/IR/Module.h"

using namespace riffle;
using llvm::BitstreamEntry;
namespace bitc = llvm::bitc;

static bool hasDeepText(llvm::StringRef Text) {
  llvm::DenseMap<llvm::StringRef, unsigned> Depths;
  auto Name = [](llvm::StringRef At) {
    return At.substr(0, At.find_first_of(" ,=]}>\r"));
  };
  // Only the definition of a type starts a line with this sign.
  for (Text = Text.split("\n%").second; !Text.empty();
       Text = Text.split("\n%").second) {
    llvm::StringRef Line = Text.split('\n').first;
    if (!Line.contains("= type"))
      continue;
    unsigned Depth = 0;
    for (auto Rest = Line.split('%').second; !Rest.empty();
         Rest = Rest.split('%').second)
      Depth = std::max(Depth, Depths.lookup(Name(Rest)));
    if ((Depths[Name(Line)] = Depth + 1) > MaxNesting)
      return true;
  }
  return false;
}

/// Skips ahead into the block \p Wanted, if the current one holds it.
static bool enterBlock(llvm::BitstreamCursor &Cursor, unsigned Wanted) {
  while (auto Entry = llvm::expectedToOptional(Cursor.advance())) {
    if (Entry->Kind == BitstreamEntry::SubBlock && Entry->ID == Wanted)
      return !llvm::errorToBool(Cursor.EnterSubBlock(Wanted));
    if (Entry->Kind == BitstreamEntry::SubBlock
            ? llvm::errorToBool(Cursor.SkipBlock())
            : Entry->Kind != BitstreamEntry::Record ||
                  llvm::errorToBool(Cursor.skipRecord(Entry->ID).takeError()))
      break;
  }
  return false;
}

/// \p Bytes follow the magic number.
static bool hasDeepBitcode(llvm::StringRef Bytes) {
  llvm::BitstreamCursor Cursor(Bytes);
  if (!enterBlock(Cursor, bitc::MODULE_BLOCK_ID) ||
      !enterBlock(Cursor, bitc::TYPE_BLOCK_ID_NEW))
    return false;
  // By type number. Each record but the count and the names defines the next.
  llvm::SmallVector<unsigned> Depths;
  llvm::SmallVector<uint64_t> Fields;
  for (;; Fields.clear()) {
    auto Entry = llvm::expectedToOptional(Cursor.advance());
    if (!Entry || Entry->Kind != BitstreamEntry::Record)
      return false;
    auto Code = llvm::expectedToOptional(Cursor.readRecord(Entry->ID, Fields));
    if (!Code)
      return false;
    if (*Code == bitc::TYPE_CODE_NUMENTRY ||
        *Code == bitc::TYPE_CODE_STRUCT_NAME)
      continue;
    unsigned &Depth = Depths.emplace_back(0);
    if (Fields.empty() || (*Code != bitc::TYPE_CODE_ARRAY &&
                           *Code != bitc::TYPE_CODE_STRUCT_ANON &&
                           *Code != bitc::TYPE_CODE_STRUCT_NAMED))
      continue;
    // The first field is an array's length, or whether a struct is packed.
    for (uint64_t Member : llvm::drop_begin(Fields))
      if (Member < Depths.size())
        Depth = std::max(Depth, Depths[Member]);
    if (++Depth > MaxNesting)
      return true;
  }
}

bool riffle::hasDeepTypes(llvm::StringRef Bytes) {
  return Bytes.consume_front("BC\xc0\xde") ? hasDeepBitcode(Bytes)
                                           : hasDeepText(Bytes);
}

bool riffle::hasDeepAliases(const llvm::Module &M) {
  for (const llvm::GlobalAlias &Start : M.aliases()) {
    const llvm::GlobalAlias *Alias = &Start;
    for (unsigned Steps = 0; Alias; ++Steps) {
      if (Steps > MaxAliasChain)
        return true;
      Alias = llvm::dyn_cast<llvm::GlobalAlias>(
          Alias->getAliasee()->stripInBoundsOffsets());
    }
  }
  return false;
}
