//===- Function.h - A function in Riffle's machine IR -----------*- C++ -*-===//
//
// A function is SSA over register types, with block parameters for phis. Its
// blocks first hold nodes; selection turns those into instructions, whose
// virtual registers are still the nodes' values. One Function object serves a
// whole compilation, so that its storage is reused.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_MIR_FUNCTION_H
#define RIFFLE_MIR_FUNCTION_H

#include "riffle/MIR/FlatMap.h"
#include "riffle/MIR/Inst.h"
#include "riffle/MIR/Subtarget.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/Allocator.h"
#include <memory>
#include <optional>
#include <string>

namespace llvm {
class Function;
class GlobalValue;
class Instruction;
class raw_ostream;
} // namespace llvm

namespace riffle {

using llvm::ArrayRef;
using llvm::MutableArrayRef;
using llvm::SmallVector;
using llvm::SmallVectorImpl;
using llvm::StringRef;
using llvm::Twine;

template <typename T> using Table = SmallVector<T, 0>;

struct Options;

struct Edge {
  BlockId To;
  /// Relative to the block's other edges. All zero if nothing is known.
  uint32_t Weight = 0;
  /// One for each parameter of To. Register allocation turns them into moves.
  MutableArrayRef<Value> Args = {};
};

struct IncomingEdge {
  BlockId From;
  /// The index in From's Succs.
  uint32_t Index;
};

struct Block {
  MutableArrayRef<Value> Params;
  MutableArrayRef<Edge> Succs;
  /// The terminator node; Node::Prev leads to the others.
  Value Last;
  /// This block's range of Function::Insts. The last is its terminator.
  uint32_t Begin = 0, End = 0;

  /// Seldom runs. Translation may set it, and analysis spreads it.
  bool Cold = false;
  /// Entered by the unwinder, with x0 and x1 set.
  bool IsLandingPad = false;
  /// Entered by IndirectJump, which must be its only predecessor.
  bool AddressTaken = false;

  // The rest is set by analyzeControlFlow.
  MutableArrayRef<IncomingEdge> Preds;
  BlockId Dominator = BlockId::None;
  /// The interval of this block's subtree in a walk of the dominator tree.
  uint32_t DomFirst = 0, DomLast = 0;
  /// The index in Function::Order.
  uint32_t Position = 0;
  /// The innermost loop, in Function::Loops.
  uint32_t Loop = 0;
  /// Estimated runs for each run of the function.
  float Frequency = 1;
};

/// A natural loop. Loop 0 stands for the whole function.
struct Loop {
  BlockId Header;
  /// The only block outside the loop that enters it. It ends in a Jump.
  BlockId Preheader;
  uint32_t Parent, Depth;
  /// Its range of Function::Order, inner loops included.
  uint32_t Begin, End;
};

struct FrameObject {
  enum Kind : uint8_t {
    Fixed,
    /// Size counts bytes for each unit of vscale.
    Scalable,
    /// At Offset from the caller's stack pointer.
    Incoming,
    /// At Offset from this function's stack pointer.
    Outgoing
  };
  Kind K;
  llvm::Align Alignment;
  uint64_t Size;
  /// Frame layout sets this for the first two kinds.
  int64_t Offset = 0;
  bool IsSpillSlot = false;
  /// An array or the like, which a stack protector should sit above.
  bool MayOverflow = false;
};

/// Something with an address, and an offset from it.
struct SymbolRef {
  enum Kind : uint8_t { Global, External, Pool, Label };
  Kind K;
  const llvm::GlobalValue *GV = nullptr;
  /// The name of an external symbol, or the bytes of a pool entry.
  StringRef Text = {};
  BlockId Target = BlockId::None;
  int64_t Offset = 0;
};

/// Where a site takes one input or leaves one result.
struct Port {
  RegMask Allowed;
  /// For an input, the result whose register it shares, or -1.
  int8_t TiedTo = -1;
  /// For a result, as Operand::Early. Both kinds may have Operand::Follows.
  uint8_t Flags = 0;

  static Port fixed(Reg R) { return {maskOf(R)}; }
};

/// A call or other operation whose register needs are its own.
struct Site {
  ArrayRef<Port> Results = {}, Inputs = {};
  /// Inputs may sit in registers that are lost, and results arrive in them.
  Preserved Keeps = Everything;
  /// A Symbol to call. Without one, the last input is the address.
  Value Callee = {};
  /// The callee has the SVE or the vector calling convention.
  bool VariantConvention = false;
  bool MayThrow = false;
  /// Like setjmp: no value may stay in a register or share a slot across it.
  bool ReturnsTwice = false;
  /// Which Sequence this is, and its details; see Emit/Sequences.h.
  uint32_t Kind = 0, Detail = 0;
  /// The edge that each index of a JumpTable takes.
  ArrayRef<uint32_t> Table = {};
  const llvm::Instruction *Origin = nullptr;
};

/// What a function needs of its stack frame.
struct FrameInfo {
  /// What this function must preserve for its callers.
  Preserved Convention = BaseConvention;
  /// It has the SVE or the vector calling convention.
  bool VariantConvention = false;
  bool HasCalls = false;
  bool HasDynamicAlloca = false;
  /// Reserves x29. Translation sets it for the function's attributes, dynamic
  /// or over-aligned allocas and frameaddress.
  bool NeedsFramePointer = false;
  /// Reserves x19.
  bool NeedsBasePointer = false;
  /// The most stack that any call takes for its arguments.
  uint64_t OutgoingBytes = 0;
  /// The stack protector's frame object, or -1.
  int32_t Guard = -1;
  /// Set by register allocation: the registers that the body writes, and the
  /// least that any site keeps.
  RegSet Written;
  Preserved SitesKeep = Everything;
};

class Function {
public:
  const llvm::Function *IR = nullptr;
  const Options *Opts = nullptr;
  Subtarget Target;
  FrameInfo Frame;

  /// References into these tables do not survive their growth.
  Table<Node> Nodes;
  Table<Block> Blocks;
  Table<Site> Sites;
  Table<SymbolRef> Symbols;
  Table<FrameObject> Objects;
  /// Shuffle masks; -1 is a lane that does not matter.
  Table<ArrayRef<int>> Masks;
  /// The IR that nodes came from, for lines and messages. Entry 0 is null.
  Table<const llvm::Instruction *> Sources;

  /// The reachable blocks. Each follows its dominator and, but for loops, its
  /// predecessors; a loop's blocks stand together. Block layout rearranges it.
  Table<BlockId> Order;
  /// Outer loops come before inner ones.
  Table<Loop> Loops;

  Table<Inst> Insts;
  Table<Operand> Operands;
  /// Whether the operands have their registers.
  bool Allocated = false;

  /// Empties the function, keeping its storage, and adds the entry block.
  void reset(const llvm::Function *Source, const Options &O,
             const Subtarget &T);

  bool has(Feature F) const { return Target.has(F); }

  /// Records why the function cannot be compiled: the construct and the remedy.
  /// The first cause stands. The driver adds the function's name and stops
  /// after the pass; until then the caller carries on, with Undef if need be.
  void fail(const Twine &Cause);
  bool failed() const { return !Failure.empty(); }
  StringRef failure() const { return Failure; }

  Node &operator[](Value V) { return Nodes[V.index()]; }
  const Node &operator[](Value V) const { return Nodes[V.index()]; }
  Block &operator[](BlockId B) { return Blocks[unsigned(B)]; }
  const Block &operator[](BlockId B) const { return Blocks[unsigned(B)]; }

  Op opcode(Value V) const { return (*this)[V].Opcode; }
  Ty type(Value V) const { return (*this)[V].Type; }
  Value operand(Value V, unsigned I) const { return (*this)[V].Operands[I]; }
  /// Unlike the other accessors, these accept literals.
  bool is(Value V, Op O) const { return !V.isLiteral() && opcode(V) == O; }
  /// The number in a literal or in each lane of a Const.
  std::optional<int64_t> constantOf(Value V) const {
    if (V.isLiteral())
      return V.literal();
    if (opcode(V) == Op::Const)
      return (*this)[V].Payload;
    return std::nullopt;
  }
  bool isConst(Value V, int64_t N) const { return constantOf(V) == N; }
  const SymbolRef &symbolOf(Value V) const {
    return Symbols[(*this)[V].Payload];
  }
  unsigned numResults(Value V) const {
    unsigned N = type(V) != Ty::None;
    while (V.index() + N < Nodes.size() && is(V.result(N), Op::Result) &&
           operand(V.result(N), 0) == V)
      ++N;
    return N;
  }

  /// The one node for this constant operation.
  Value intern(Op O, Ty T, int64_t Payload);
  /// The index of \p S in Symbols, added if new. Copies its text.
  unsigned internSymbol(const SymbolRef &S);
  /// Makes every user of \p Old use \p New, from the next countUses on. \p Old
  /// is no parameter and has one result.
  void replace(Value Old, Value New);
  /// Makes \p V another operation with the same type, in the same place.
  void rewrite(Value V, Op O, ArrayRef<Value> Inputs);

  BlockId addBlock();
  /// Adds parameters to \p B. Edges into it need as many more arguments.
  MutableArrayRef<Value> addParams(BlockId B, ArrayRef<Ty> Types);
  unsigned addObject(const FrameObject &Object) {
    Objects.push_back(Object);
    return Objects.size() - 1;
  }

  Edge &edge(IncomingEdge In) { return (*this)[In.From].Succs[In.Index]; }
  bool dominates(BlockId A, BlockId B) const {
    return (*this)[A].DomFirst <= (*this)[B].DomFirst &&
           (*this)[B].DomFirst <= (*this)[A].DomLast;
  }
  bool contains(const Loop &L, BlockId B) const {
    return (*this)[B].Position - L.Begin < L.End - L.Begin;
  }

  /// The nodes of \p B, dead ones too, first to last.
  SmallVector<Value> nodes(BlockId B) const;
  MutableArrayRef<Inst> insts(BlockId B) {
    return {Insts.data() + (*this)[B].Begin, Insts.data() + (*this)[B].End};
  }
  ArrayRef<Inst> insts(BlockId B) const {
    return {Insts.data() + (*this)[B].Begin, Insts.data() + (*this)[B].End};
  }
  MutableArrayRef<Operand> operands(const Inst &I) {
    return {Operands.data() + I.First, I.NumOperands};
  }
  ArrayRef<Operand> operands(const Inst &I) const {
    return {Operands.data() + I.First, I.NumOperands};
  }
  /// Stores \p Ops, which must not lie in Operands, for a new instruction that
  /// the caller places.
  Inst makeInst(Op O, unsigned NumDefs, ArrayRef<Operand> Ops, uint32_t Source,
                uint32_t Aux = 0) {
    uint32_t First = Operands.size();
    Operands.append(Ops.begin(), Ops.end());
    return {O, 0, uint8_t(NumDefs), uint16_t(Ops.size()), First, Source, Aux};
  }
  void removeErased();

  /// Storage that lasts until the next reset.
  template <typename T> MutableArrayRef<T> allocate(size_t Count) {
    static_assert(alignof(T) <= 8);
    size_t Bytes = (Count * sizeof(T) + 7) & ~size_t(7);
    if (Bytes > size_t(FreeEnd - Free)) [[unlikely]]
      refill(Bytes);
    return {reinterpret_cast<T *>(std::exchange(Free, Free + Bytes)), Count};
  }
  template <typename T> MutableArrayRef<T> copy(ArrayRef<T> Items) {
    MutableArrayRef<T> Result = allocate<T>(Items.size());
    // Most lists are too short to repay a call of memcpy.
    if (Items.size() == 1)
      new (Result.data()) T(Items[0]);
    else if (!Items.empty())
      std::uninitialized_copy(Items.begin(), Items.end(), Result.begin());
    return Result;
  }

  /// The working storage of a pass: one default-constructed T, kept from one
  /// function to the next.
  template <typename T> T &workspace() {
    static const char Key = 0;
    std::shared_ptr<void> &Slot = Workspaces[&Key];
    if (!Slot)
      Slot = std::make_shared<T>();
    return *static_cast<T *>(Slot.get());
  }

  /// Prints the instructions or, before selection, the nodes.
  void print(llvm::raw_ostream &OS) const;

private:
  void refill(size_t Bytes);

  llvm::BumpPtrAllocatorImpl<llvm::MallocAllocator, 65536> Arena;
  /// A piece of Arena, which allocate hands out with less bookkeeping.
  char *Free = nullptr, *FreeEnd = nullptr;
  FlatMap Constants, GlobalSymbols;
  llvm::DenseMap<std::pair<StringRef, int64_t>, unsigned> OtherSymbols;
  llvm::DenseMap<const void *, std::shared_ptr<void>> Workspaces;
  std::string Failure;
};

/// The name of any operation, instruction or intrinsic.
StringRef opName(Op O);

} // namespace riffle

#endif
