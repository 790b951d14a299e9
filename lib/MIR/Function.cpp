//===- Function.cpp - A function in Riffle's machine IR -------------------===//

#include "riffle/MIR/Function.h"

using namespace riffle;

void Function::reset(const llvm::Function *Source, const Options &O,
                     const Subtarget &T) {
  IR = Source;
  Opts = &O;
  Target = T;
  Frame = {};
  Allocated = false;
  Nodes.clear();
  Blocks.clear();
  Sites.clear();
  Symbols.clear();
  Objects.clear();
  Masks.clear();
  Sources.clear();
  Order.clear();
  Loops.clear();
  Insts.clear();
  Operands.clear();
  Constants.clear();
  GlobalSymbols.clear();
  OtherSymbols.clear();
  Failure.clear();
  Arena.Reset();
  refill(0);

  // Node 0 is what the empty Value names.
  Nodes.push_back({Op::Undef, Ty::None, 0, 0, 0, BlockId::None, {}, 0, 0, {}});
  Sources.push_back(nullptr);
  addBlock();
}

void Function::fail(const Twine &Cause) {
  if (!failed())
    Failure = Cause.str();
}

void Function::refill(size_t Bytes) {
  Bytes = std::max<size_t>(Bytes, 8192);
  Free = static_cast<char *>(Arena.Allocate(Bytes, 8));
  FreeEnd = Free + Bytes;
}

Value Function::intern(Op O, Ty T, int64_t Payload) {
  uint32_t &Index = Constants.insert(Payload, unsigned(O) << 8 | unsigned(T));
  if (!Index) {
    Index = Nodes.size();
    Nodes.push_back({O, T, 0, 0, 0, BlockId::None, {}, 0, 0, {}});
    Nodes.back().Payload = Payload;
  }
  return Value(Index);
}

unsigned Function::internSymbol(const SymbolRef &S) {
  unsigned Next = Symbols.size();
  if (S.K == SymbolRef::Global) {
    assert(llvm::isInt<31>(S.Offset) && "no relocation reaches so far");
    uint32_t &End = GlobalSymbols.insert(FlatMap::key(S.GV), S.Offset * 2 + 1);
    if (!End) {
      Symbols.push_back(S);
      End = Symbols.size();
    }
    return End - 1;
  }
  int64_t Detail = S.K == SymbolRef::Label ? int64_t(S.Target) : S.Offset;
  int64_t Key = uint64_t(Detail) << 2 | S.K;
  if (auto It = OtherSymbols.find({S.Text, Key}); It != OtherSymbols.end())
    return It->second;
  Symbols.push_back(S);
  Symbols.back().Text = S.Text.copy(Arena);
  OtherSymbols.try_emplace({Symbols.back().Text, Key}, Next);
  return Next;
}

void Function::replace(Value Old, Value New) {
  if (Old != New)
    rewrite(Old, Op::Alias, New);
}

void Function::rewrite(Value V, Op O, ArrayRef<Value> Inputs) {
  Node &N = (*this)[V];
  N.Opcode = O;
  N.Flags = genericProperties(O) & (Reads | Writes);
  N.Operands = copy(Inputs).data();
  N.NumOperands = Inputs.size();
}

BlockId Function::addBlock() {
  Blocks.emplace_back();
  return BlockId(Blocks.size() - 1);
}

MutableArrayRef<Value> Function::addParams(BlockId B, ArrayRef<Ty> Types) {
  ArrayRef<Value> Old = (*this)[B].Params;
  MutableArrayRef<Value> All = allocate<Value>(Old.size() + Types.size());
  Value *Next = llvm::copy(Old, All.begin());
  for (Ty T : Types) {
    *Next++ = Value(Nodes.size());
    Nodes.push_back({Op::Param, T, 0, 0, 0, B, {}, 0, 0, {}});
  }
  (*this)[B].Params = All;
  return All.drop_front(Old.size());
}

SmallVector<Value> Function::nodes(BlockId B) const {
  SmallVector<Value> List;
  for (Value V = (*this)[B].Last; V; V = (*this)[V].Prev)
    List.push_back(V);
  std::reverse(List.begin(), List.end());
  return List;
}

void Function::removeErased() {
  for (BlockId B : Order) {
    MutableArrayRef<Inst> All = insts(B);
    Inst *End = std::remove_if(All.begin(), All.end(), [](const Inst &I) {
      return I.Flags & Inst::Erased;
    });
    (*this)[B].End -= All.end() - End;
  }
}
