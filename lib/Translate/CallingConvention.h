//===- CallingConvention.h - Where arguments and results go -----*- C++ -*-===//
//
// Calls pass an IR value as a list of pieces. They are its parts, except that
// vectors have pieces of their own; see Vector.h.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_LIB_TRANSLATE_CALLINGCONVENTION_H
#define RIFFLE_LIB_TRANSLATE_CALLINGCONVENTION_H

#include "riffle/Translate/Translator.h"
#include "llvm/IR/Attributes.h"
#include "llvm/IR/CallingConv.h"

namespace riffle {

/// The general registers that a site may name.
inline constexpr RegMask AnyGeneral = maskOf(0, 15) | maskOf(18, 30);
/// Points to a result in memory.
inline constexpr Reg ResultAddress = xReg(8);
inline constexpr unsigned VaListBytes = 32;
/// Each of the general and the vector bank passes this many.
inline constexpr unsigned NumArgumentRegs = 8;

/// The place of one piece, or of several that go by one pointer.
struct Location {
  enum Kind : uint8_t {
    Direct,
    /// The place holds the address of the caller's copy of Count pieces.
    Indirect,
    /// The piece is an address, and Bytes from there are copied to the stack.
    ByValue
  };
  Kind K = Direct;
  Ty Piece;
  /// None for the stack.
  Reg R = Reg::None;
  llvm::Align Alignment = llvm::Align(8);
  uint32_t Count = 1;
  uint64_t Offset = 0, Bytes = 0;

  bool isOnStack() const { return R == Reg::None; }
  /// The type of what the register or the stack slot holds.
  Ty held() const { return K == Direct ? Piece : Ty::i64; }
};

struct Signature {
  SmallVector<Location, 8> Arguments;
  SmallVector<Location, 2> Results;
  /// The result does not fit registers. A hidden first argument points to it.
  bool ResultInMemory = false;
  bool VariantConvention = false;
  /// The argument registers that are taken or passed over.
  RegSet Used;
  uint64_t StackBytes = 0;
  Preserved Keeps = BaseConvention;
};

enum AttributeFact : uint32_t {
  /// Some argument or the result is not passed as its type alone says.
  ChangesPassing = 1,
  CannotThrow = 2,
  IsCold = 4,
  ReturnsTwice = 8,
  /// Called through the GOT, not the PLT.
  BindsEagerly = 16,
  // Only definitionFacts gives the rest.
  NoTailCalls = 32,
  AlwaysFramePointer = 64,
  FramePointerIfCalls = 128,
  ReservesFramePointer = 256
};

/// The attributes of a call or of a definition.
class AbiAttributes {
public:
  /// Those of the function that a call names count as well.
  AbiAttributes(Translator &T, llvm::AttributeList Own,
                llvm::AttributeList Callee = {});

  /// Whether nothing changes how any argument or the result is passed.
  bool isPlain() const { return !is(ChangesPassing); }
  bool is(AttributeFact Fact) const { return Facts & Fact; }
  /// \p Index is one of AttributeList's.
  llvm::Attribute find(unsigned Index, llvm::Attribute::AttrKind Kind) const;
  bool has(unsigned Index, llvm::Attribute::AttrKind Kind) const {
    return !isPlain() && find(Index, Kind).isValid();
  }

private:
  llvm::AttributeList Own, Callee;
  unsigned Facts;
};

/// Fills a signature: first the result, then each argument, then finish.
class SignatureBuilder {
public:
  SignatureBuilder(Translator &T, Signature &Sig, llvm::CallingConv::ID CC,
                   bool IsVariadic = false);

  void setResult(llvm::Type *Type);
  /// Gives false if they do not fit.
  bool setResult(ArrayRef<Ty> Pieces);
  void addArgument(llvm::Type *Type, const AbiAttributes &Attrs, unsigned Index,
                   bool IsNamed = true);
  void addPiece(Ty Piece);
  void finish();

private:
  bool isFull(Bank B) const;
  void alignForPair();
  Reg takeRegisters(Bank B, unsigned Count);
  bool addExtraRegister(Ty Piece);
  void addToStack(Location L, uint64_t Bytes, llvm::Align Alignment);
  void addWord(Location L);
  void addLeaves(llvm::Type *Type, bool IsNamed);
  bool addBlock(llvm::Type *Type, llvm::Attribute StackAlign, bool IsNamed);
  void addByValue(llvm::Type *Type, const AbiAttributes &Attrs, unsigned Index);

  Translator &T;
  Signature &Sig;
  llvm::CallingConv::ID CC;
  /// preserve_none passes integers in more registers.
  bool HasExtraRegisters;
};

void pieceTypes(Translator &T, llvm::Type *Type, SmallVectorImpl<Ty> &Out);
/// Appends the pieces of \p V, extended as its attributes at \p Index ask.
void toPieces(Translator &T, const llvm::Value *V, const AbiAttributes &Attrs,
              unsigned Index, SmallVectorImpl<Value> &Out);
/// Sets the parts of \p V from the first of \p Pieces, and drops those.
void setFromPieces(Translator &T, const llvm::Value *V,
                   ArrayRef<Value> &Pieces);

/// The bytes, times vscale, of each piece of an indirect argument.
unsigned indirectStride(Ty Piece);
Value loadIndirect(Builder &B, Ty Piece, Value Address, unsigned Index);
void storeIndirect(Builder &B, Value Piece, Value Address, unsigned Index);

/// The address of the stack argument at \p Offset that this function was given.
Value incomingAddress(Translator &T, uint64_t Offset, uint64_t Bytes);

} // namespace riffle

#endif
