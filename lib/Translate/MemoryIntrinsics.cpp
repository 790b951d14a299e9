//===- MemoryIntrinsics.cpp - memcpy, memmove, memset and memcmp ----------===//
//
// A small block of known size is covered by a few accesses of whole registers,
// the last of which may overlap the one before. Other blocks go to the C
// library or, where the IR forbids a call, to a loop.
//
//===----------------------------------------------------------------------===//

#include "State.h"
#include "riffle/Compiler.h"
#include "riffle/Translate/Integer.h"
#include "riffle/Translate/Memory.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace riffle;
using llvm::Align;
using llvm::dyn_cast;

/// The most accesses that replace a call.
static constexpr unsigned MaxCopies = 16, MaxMoves = 8, MaxCompares = 4,
                          MaxForSize = 4;

namespace {

struct Chunk {
  unsigned Offset, Bytes;
};

using Chunks = SmallVector<Chunk, MaxCopies>;

} // namespace

static unsigned widestAccess(const Translator &T) {
  return T.has(Feature::Neon) &&
                 !T.F.IR->hasFnAttribute(llvm::Attribute::NoImplicitFloat)
             ? 16
             : 8;
}

/// Covers \p Bytes with at most \p Limit chunks, or gives false.
static bool cover(const Translator &T, uint64_t Bytes, unsigned Widest,
                  unsigned Limit, Access A, Access B, Chunks &Out) {
  bool Strict = T.has(Feature::StrictAlign);
  if (Strict)
    Widest =
        std::min<uint64_t>(Widest, std::min(A.Alignment, B.Alignment).value());
  if (Limit > MaxForSize && T.F.IR->hasOptSize())
    Limit = MaxForSize;
  if (Bytes > uint64_t(Widest) * Limit)
    return false;
  bool MayOverlap = !Strict && !(A.Flags | B.Flags);
  for (unsigned Done = 0; Done != Bytes;) {
    unsigned Left = Bytes - Done, Size = std::bit_floor(std::min(Left, Widest));
    if (MayOverlap && Left < Widest && Left != Size && 2 * Size <= Bytes) {
      Size *= 2;
      Done = Bytes - Size;
    }
    Out.push_back({Done, Size});
    Done += Size;
  }
  return true;
}

/// The chunks of a symbol share its address, rather than have one each.
static Access placeOf(Builder &B, Access Whole, Chunk C) {
  return {B.add(Whole.Address, C.Offset),
          llvm::commonAlignment(Whole.Alignment, C.Offset), Whole.Flags};
}

/// The bytes from \p From on, if they are a constant string or array.
static StringRef knownBytes(const Function &F, Access From) {
  if (From.Flags || !F.is(From.Address, Op::Symbol))
    return {};
  const SymbolRef &S = F.symbolOf(From.Address);
  auto *Variable = llvm::dyn_cast_if_present<llvm::GlobalVariable>(S.GV);
  if (!Variable || !Variable->isConstant() ||
      !Variable->hasDefinitiveInitializer())
    return {};
  auto *Data =
      dyn_cast<llvm::ConstantDataSequential>(Variable->getInitializer());
  return Data ? Data->getRawDataValues().substr(S.Offset) : StringRef();
}

static Value loadChunk(Builder &B, Access From, Chunk C) {
  // Two moves build a word, and are no more than finding and loading it.
  StringRef Known = knownBytes(B.F, From).substr(C.Offset, C.Bytes);
  if (Known.size() == C.Bytes && C.Bytes <= 4) {
    uint32_t Word = 0;
    for (unsigned char Byte : llvm::reverse(Known))
      Word = Word << 8 | Byte;
    return B.i32(Word);
  }
  Access Place = placeOf(B, From, C);
  return C.Bytes == 16 ? B.load(Ty::v16i8, Place.Address, Place.Flags)
                       : loadBytes(B, C.Bytes, Place);
}

static void storeChunk(Builder &B, Value V, Access To, Chunk C) {
  Access Place = placeOf(B, To, C);
  if (C.Bytes == 16)
    return B.store(V, Place.Address, Place.Flags);
  storeBytes(B, V, C.Bytes, Place);
}

static bool copyInline(Translator &T, Access To, Access From, uint64_t Bytes,
                       bool MayOverlap) {
  Chunks All;
  if (!cover(T, Bytes, widestAccess(T), MayOverlap ? MaxMoves : MaxCopies, To,
             From, All))
    return false;
  // Neighbouring loads, and then stores, can later be paired.
  size_t Batch = MayOverlap ? All.size() : 4;
  for (size_t First = 0; First < All.size(); First += Batch) {
    ArrayRef<Chunk> Some = ArrayRef(All).drop_front(First).take_front(Batch);
    Values Loaded;
    for (Chunk C : Some)
      Loaded.push_back(loadChunk(T, From, C));
    for (auto [C, V] : llvm::zip_equal(Some, Loaded))
      storeChunk(T, V, To, C);
  }
  return true;
}

static bool fillInline(Translator &T, Access To, Value Byte, uint64_t Bytes) {
  // Two general registers need no set-up, or less.
  unsigned Widest = Bytes < 32 ? 8 : widestAccess(T);
  Chunks All;
  if (!cover(T, Bytes, Widest, MaxCopies, To, To, All))
    return false;
  Value Word =
      T.mul(T.extend(Byte, 8, Ty::i64, /*Signed=*/false), 0x0101010101010101);
  for (Chunk C : All)
    storeChunk(T, C.Bytes == 16 ? T.splat(Byte, Ty::v16i8) : Word, To, C);
  return true;
}

void riffle::copyMemory(Translator &T, Access To, Access From, uint64_t Bytes) {
  if (!copyInline(T, To, From, Bytes, /*MayOverlap=*/false))
    T.callRoutine("memcpy", {}, {To.Address, From.Address, T.i64(Bytes)});
}

/// Runs \p Body for each index below \p Count.
static void emitLoop(Translator &T, Value Count,
                     llvm::function_ref<void(Value)> Body) {
  BlockId Loop = T.F.addBlock(), Done = T.F.addBlock();
  Value Index = T.F.addParams(Loop, Ty::i64).front();
  T.branch(T.compare(Predicate::ICMP_NE, Count, T.i64(0)),
           T.edge(Loop, T.i64(0)), {Done});
  T.appendTo(Loop);
  Body(Index);
  Value Next = T.add(Index, 1);
  T.branch(T.compare(Predicate::ICMP_NE, Next, Count), T.edge(Loop, Next),
           {Done});
  T.appendTo(Done);
}

static Access elementOf(Builder &B, Access Whole, Value Index, uint64_t Size) {
  return {B.add(Whole.Address, B.mul(Index, Size)),
          llvm::commonAlignment(Whole.Alignment, Size), Whole.Flags};
}

/// memcpy.inline or memset.inline of any size: words, and then bytes. \p Source
/// holds an address or the byte.
static void loopInline(Translator &T, Access To, Access Source, bool IsFill,
                       Value Length) {
  for (unsigned Size : {8, 1}) {
    Value Count = Size == 8 ? T.lshr(Length, 3) : T.bitAnd(Length, 7);
    emitLoop(T, Count, [&](Value Index) {
      Access Place = elementOf(T, To, Index, Size);
      if (IsFill)
        fillInline(T, Place, Source.Address, Size);
      else
        storeBytes(T, loadBytes(T, Size, elementOf(T, Source, Index, Size)),
                   Size, Place);
    });
    To = elementOf(T, To, Count, Size);
    if (!IsFill)
      Source = elementOf(T, Source, Count, Size);
  }
}

static Value lengthOf(Translator &T, const llvm::Value *Length) {
  return resizeInteger(T, integerOf(T, Length), 64, /*Signed=*/false).low();
}

static void fillWithPattern(Translator &T, const llvm::MemSetPatternInst &Call,
                            Access To) {
  llvm::Type *Type = Call.getValue()->getType();
  if (Type->isScalableTy())
    return T.unsupported(Call, "the pattern is scalable; store it in a loop");
  ArrayRef<Value> Pattern = T.canonicalParts(Call.getValue());
  emitLoop(T, lengthOf(T, Call.getLength()), [&](Value Index) {
    storeValue(T, Type, Pattern,
               elementOf(T, To, Index, allocSize(T.DL, Type)));
  });
}

void riffle::translateMemoryIntrinsic(Translator &T,
                                      const llvm::CallBase &Call) {
  bool IsVolatile = T.F.isConst(T.get(Call.getArgOperand(3)), 1);
  unsigned Flags = IsVolatile ? Writes | unsigned(Node::Ordered) : 0;
  auto Operand = [&](unsigned I) -> Access {
    // Looking attributes up is slow, and alignment seldom matters.
    return {T.get(Call.getArgOperand(I)),
            T.has(Feature::StrictAlign) ? Call.getParamAlign(I).valueOrOne()
                                        : Align(1),
            Flags};
  };
  Access To = Operand(0);
  if (auto *Pattern = dyn_cast<llvm::MemSetPatternInst>(&Call))
    return fillWithPattern(T, *Pattern, To);

  auto &Plain = llvm::cast<llvm::MemIntrinsic>(Call);
  bool IsFill = llvm::isa<llvm::MemSetInst>(Plain);
  bool IsMove = llvm::isa<llvm::MemMoveInst>(Plain);
  Access Source = Operand(1);
  Value Length = lengthOf(T, Plain.getLength());
  if (auto Bytes = T.F.constantOf(Length))
    if (IsFill ? fillInline(T, To, Source.Address, *Bytes)
               : copyInline(T, To, Source, *Bytes, IsMove))
      return;
  if (Plain.isForceInlined())
    return loopInline(T, To, Source, IsFill, Length);

  StringRef Name = IsFill ? "memset" : IsMove ? "memmove" : "memcpy";
  Value Args[] = {To.Address, Source.Address, Length};
  if (!isInTailPosition(T, Call) || !tailCallRoutine(T, Name, Args))
    T.callRoutine(Name, {}, Args);
}

StringRef riffle::builtinName(const llvm::CallBase &Call) {
  const llvm::Function *Callee = Call.getCalledFunction();
  // The sanitizers check such calls in their own library, and mark them so.
  if (!Callee || !Callee->isDeclaration() || Call.isNoBuiltin() ||
      Call.getFunction()->hasFnAttribute("no-builtins"))
    return {};
  return Callee->getName();
}

bool riffle::isSwitchedOff(const llvm::CallBase &Call, StringRef Builtin) {
  return Call.getFunction()->hasFnAttribute(("no-builtin-" + Builtin).str());
}

static bool isLibraryCompare(const llvm::CallBase &Call) {
  if (!Call.getArgOperand(0)->getType()->isPointerTy() ||
      !Call.getArgOperand(1)->getType()->isPointerTy())
    return false;
  StringRef Name = builtinName(Call);
  return (Name == "bcmp" || Name == "memcmp") && !isSwitchedOff(Call, Name);
}

/// Whether the sign of the result of \p Call is of no interest.
static bool onlyTestsEquality(const llvm::CallBase &Call) {
  return llvm::all_of(Call.users(), [](const llvm::User *User) {
    auto *Compare = dyn_cast<llvm::ICmpInst>(User);
    auto *Zero =
        Compare ? dyn_cast<llvm::Constant>(User->getOperand(1)) : nullptr;
    return Zero && Zero->isNullValue() && Compare->isEquality();
  });
}

bool riffle::expandMemoryCompare(Translator &T, const llvm::CallBase &Call) {
  if (!Call.getType()->isIntegerTy(32) || Call.isTerminator() ||
      Call.isMustTailCall() || T.F.Opts->OptLevel == 0)
    return false;
  auto *Length = dyn_cast<llvm::ConstantInt>(Call.getArgOperand(2));
  if (!Length || !isLibraryCompare(Call) || !onlyTestsEquality(Call))
    return false;
  Access A{T.get(Call.getArgOperand(0)), Align(1)};
  Access B{T.get(Call.getArgOperand(1)), Align(1)};
  Chunks All;
  if (!cover(T, Length->getLimitedValue(), 8, MaxCompares, A, B, All))
    return false;
  Value Differs = T.i32(0);
  for (Chunk C : All) {
    Value Left = loadChunk(T, A, C), Right = loadChunk(T, B, C);
    Differs = T.bitOr(Differs, T.compare(Predicate::ICMP_NE, Left, Right));
  }
  T.set(&Call, Differs);
  return true;
}
