//===- Planner.cpp - Replace chains of permutes by shorter ones -----------===//
//
// For each permute, in order, the planner opens a window on the permutes that
// feed it, and widens that one permute at a time. It follows eight bytes of the
// result back to the window's edge, and looks up where they end in the table of
// Sequence.h. An entry that would pay is then proved equal to the window, on
// every byte at every vector length, before it takes its place.
//
// Windows stay small, except at the end of a chain, where one takes in all that
// is computed only for that end.
//
// Needs:      nodes, with their uses counted and their blocks' frequencies.
// Guarantees: every value keeps all its bits, and the cost of the function, as
//             td/Permute counts it, does not rise.
// Cost:       a look at each node, and a bounded amount of work for each
//             permute.
//
//===----------------------------------------------------------------------===//

#include "Cone.h"
#include "Remarks.h"
#include "riffle/Passes.h"
#include "llvm/IR/IntrinsicsAArch64.h"

using namespace riffle;
using namespace riffle::permute;

/// The most that a replacement may cost if it is to be better than \p Saved. A
/// copy or two that the allocator may not need is too little to go for.
static int worthUpTo(int Saved) {
  return std::max<int>(Saved - 2 * MayNeedCopy,
                       Saved / OneInstruction * OneInstruction) -
         1;
}

namespace {

/// Where the probed bytes of a window's result enter the window.
struct Probes {
  Ref At[NumProbes];
  /// Byte i is where probe i is, in its value.
  uint64_t Bytes;
  /// The cost of the links in the window that only the root needs.
  unsigned Removable;

  unsigned byte(unsigned I) const { return uint8_t(Bytes >> 8 * I); }
  void move(unsigned I, Ref To, unsigned Byte) {
    At[I] = To;
    Bytes ^= uint64_t(byte(I) ^ Byte) << 8 * I;
  }
};

/// What the planner keeps from one function to the next.
struct Storage {
  Graph Links;
  Cone Group;
  LookupRecognizer Lookups;
  /// The links of the current window.
  Table<Ref> Inside;
  Table<LaneRead> LaneReads;
  Table<Value> Shuffles, Stores;
};

class Planner {
public:
  explicit Planner(Function &F)
      : F(F), B(F), S(F.workspace<Storage>()), G(S.Links),
        Range(Lengths::of(F.Target)) {}

  bool run();

private:
  /// The links in a window, except for the last at the end of a chain.
  static constexpr unsigned MaxWindow = 4;

  bool scan();
  bool addNode(Value V);
  void noteStore(Value V);
  bool plan(Ref Link);
  bool tryWindows();
  bool tryWiderWindows(Probes &P);
  bool tryWholeChain();
  bool isInside(Ref R) const { return R.isLink() && G[R].Window == Window; }
  bool isEnclosed(Ref R) const;
  Probes open();
  void widen(Probes &P, Ref Added, bool Goes);
  void passThrough(Probes &P) const;
  bool tryWindow(const Probes &P);
  bool lookUp(const Probes &P, bool SeeZeros);
  bool isUsable(const Sequence &Seq) const;
  bool pays(const Sequence &Seq, bool SharesInner) const;
  bool tryReplace(const Sequence &Seq);
  void replace(const Sequence &Seq, const Ref *Sources, Ref Inner);
  void explain(const Sequence &Seq, const Binding &Leaves) const;

  Function &F;
  Builder B;
  Storage &S;
  Graph &G;
  Lengths Range;
  /// The link being planned, and the number of its window.
  Ref Root;
  uint32_t Window = 0;
  /// Whether the nodes so far include a splat, and a permute of zeros.
  bool HasSplats = false, ReadsZero = false;
  /// What the present lookup would save besides links.
  unsigned Bonus = 0;
};

} // namespace

static bool readsZero(const Function &F, const Link &L) {
  return (L.In[1] && isZero(F, L.In[1])) || (L.In[2] && isZero(F, L.In[2]));
}

/// Whether \p N, which is not scalable, reads one lane of an SVE vector.
static bool isLaneRead(const Function &F, const Node &N) {
  if (N.Opcode == intrinsicOp(llvm::Intrinsic::aarch64_sve_lasta) ||
      N.Opcode == intrinsicOp(llvm::Intrinsic::aarch64_sve_lastb))
    return true;
  if (N.Opcode != Op::ExtractLane && N.Opcode != Op::Bitcast)
    return false;
  Ty From = F.type(N.Operands[0]);
  return isSve(From) && N.Type == scalarType(From) &&
         (N.Opcode == Op::ExtractLane || !isInteger(From));
}

/// Adds \p V to the graph if it is a permute, unless it can be dropped at once.
bool Planner::addNode(Value V) {
  std::optional<Permute> P = recognizeStep(F, V);
  if (!P && !isIntrinsic(F.opcode(V)))
    return false;
  if (!P)
    P = S.Lookups.recognize(F, V);
  if (HasSplats && foldSplat(B, V, P))
    return true;
  if (P) {
    Ref Added = G.addNode(F, V, *P);
    ReadsZero |= HasSplats && readsZero(F, G[Added]);
  }
  return false;
}

void Planner::noteStore(Value V) {
  const Node &N = F[V];
  if (N.Opcode != Op::Store && N.Opcode != Op::Store8 &&
      N.Opcode != Op::Store16)
    return;
  if (!S.Shuffles.empty())
    S.Stores.push_back(V);
  if (!S.LaneReads.empty() && S.LaneReads.back().Node == N.Operands[0])
    S.LaneReads.back().IsStored = true;
}

/// Builds the graph, and finds the other nodes of interest.
bool Planner::scan() {
  bool Changed = false;
  for (uint32_t Index = 1, End = F.Nodes.size(); Index < End; ++Index) {
    Value V(Index);
    const Node &N = F[V];
    if (!N.Uses) {
      noteStore(V);
      continue;
    }
    if (isConstant(N.Opcode) || N.Opcode == Op::Splat) {
      HasSplats |= isScalable(N.Type) &&
                   (N.Opcode == Op::Const || N.Opcode == Op::Splat);
      continue;
    }
    if (N.Opcode == Op::Shuffle) {
      S.Shuffles.push_back(V);
    } else if (!isScalable(N.Type)) {
      if (isLaneRead(F, N))
        S.LaneReads.push_back({V});
    } else if (N.Opcode == Op::Bitcast) {
      G.addCast(F, V);
    } else {
      Changed |= addNode(V);
    }
  }
  return Changed;
}

/// Starts a window with only the root in it.
Probes Planner::open() {
  Link &L = G[Root];
  L.Window = ++Window;
  S.Inside.assign(1, Root);
  Probes P{{}, 0, L.Cost};
  for (unsigned I = 0; I != NumProbes; ++I) {
    Cell C = L.Map->at(Range.Max)[probeByte(I, Range.Max)];
    P.At[I] = L.In[sourceOf(C)];
    P.Bytes |= uint64_t(byteOf(C)) << 8 * I;
  }
  return P;
}

/// Takes \p Added into the window, and moves the probes that are on it.
void Planner::widen(Probes &P, Ref Added, bool Goes) {
  Link &L = G[Added];
  L.Window = Window;
  S.Inside.push_back(Added);
  P.Removable += Goes ? L.Cost : 0;
  unsigned Moving = 0;
  for (unsigned I = 0; I != NumProbes; ++I)
    Moving |= (P.At[I] == Added) << I;
  for (const Cell *Map = L.Map->at(Range.Max); Moving; Moving &= Moving - 1) {
    unsigned I = std::countr_zero(Moving);
    Cell C = Map[P.byte(I)];
    P.move(I, L.In[sourceOf(C)], byteOf(C));
  }
  for (Ref In : {L.In[1], L.In[2]})
    if (isInside(In)) [[unlikely]]
      passThrough(P);
}

/// Moves the probes past links that were in the window before their users.
void Planner::passThrough(Probes &P) const {
  for (unsigned I = 0; I != NumProbes; ++I)
    while (isInside(P.At[I])) {
      const Link &L = G[P.At[I]];
      Cell C = L.Map->at(Range.Max)[P.byte(I)];
      P.move(I, L.In[sourceOf(C)], byteOf(C));
    }
}

/// Whether all users of \p R are in the window.
bool Planner::isEnclosed(Ref R) const {
  unsigned Uses = 0;
  for (Ref User : S.Inside)
    Uses += (G[User].In[1] == R) + (G[User].In[2] == R);
  return Uses == G[R].Uses;
}

/// Whether the probes end in as few sources as those of \p Seq.
static bool sourcesFit(const Sequence &Seq, const Probes &P) {
  Ref Bound[4];
  for (unsigned I = 0; I != NumProbes; ++I) {
    unsigned Source = Seq.probeSource(I);
    if (Source && !Bound[Source])
      Bound[Source] = P.At[I];
    if (Bound[Source] != P.At[I])
      return false;
  }
  return true;
}

bool Planner::isUsable(const Sequence &Seq) const {
  bool OnPredicates = isPredicate(F.type(G[Root].Node));
  return llvm::all_of(std::array{Seq.Inner, Seq.Outer}, [&](StepId Step) {
    const Family &Fam = familyOf(Step);
    return isAvailable(Fam, F.Target) && (Fam.OnPredicates || !OnPredicates);
  });
}

bool Planner::lookUp(const Probes &P, bool SeeZeros) {
  Fingerprint Print(P.Bytes);
  unsigned Length = std::countr_zero(Range.Max / MinBytes);
  const Link &L = G[Root];
  bool FreesZero = SeeZeros && readsZero(F, L);
  Bonus = FreesZero ? NeedsConstant / 2 : 0;
  int Limit = worthUpTo(P.Removable + Bonus);
  if (Limit < int(2 * OneInstruction) &&
      !(HasOneStep[Length][Print.bucket() / 8] >> Print.bucket() % 8 & 1))
    return false;
  const uint16_t *Bucket = &BucketStarts[Length][Print.bucket()];
  bool Collected = false;
  for (const Sequence &Seq :
       ArrayRef(Sequences[Length] + Bucket[0], Sequences[Length] + Bucket[1])) {
    if (Seq.Cost > Limit)
      break;
    if (Seq.Check != Print.check() || !sourcesFit(Seq, P) || !isUsable(Seq))
      continue;
    if (!std::exchange(Collected, true))
      S.Group.collect(F, G, Root, Window, SeeZeros);
    if (tryReplace(Seq))
      return true;
  }
  return false;
}

bool Planner::tryWindow(const Probes &P) {
  // A constant zero can be a source like any other, or what a step shifts in.
  if (ReadsZero) {
    Probes Cleared = P;
    bool Any = false;
    for (unsigned I = 0; I != NumProbes; ++I)
      if (P.At[I] && isZero(F, P.At[I])) {
        Cleared.move(I, Ref(), 0);
        Any = true;
      }
    if (Any && lookUp(Cleared, true))
      return true;
  }
  return lookUp(P, false);
}

bool Planner::pays(const Sequence &Seq, bool SharesInner) const {
  unsigned Cost = Seq.Cost - (SharesInner ? familyOf(Seq.Inner).Cost : 0);
  return int(Cost) <= worthUpTo(S.Group.removableCost() + Bonus);
}

bool Planner::tryReplace(const Sequence &Seq) {
  Cone &C = S.Group;
  if (!pays(Seq, bool(C.findSurvivor(G, Seq.Inner, nullptr))))
    return false;
  std::optional<Binding> Leaves = C.prove(G, Seq, Range);
  if (!Leaves)
    return false;
  Ref Sources[] = {C.leaf(Leaves->To[1]), C.leaf(Leaves->To[2]),
                   C.leaf(Leaves->To[3])};
  Ref Shared = C.findSurvivor(G, Seq.Inner, Sources);
  if (!pays(Seq, bool(Shared)))
    return false;
  if (wantsRemarks(F))
    explain(Seq, *Leaves);
  replace(Seq, Sources, Seq.Inner == CopyStep ? Sources[0] : Shared);
  return true;
}

/// \p Inner is the result of the inner step, if that needs no new node.
void Planner::replace(const Sequence &Seq, const Ref *Sources, Ref Inner) {
  Value Old = G[Root].Node;
  Ty T = F.type(Old);
  B.insertBefore(Old);
  auto Build = [&](StepId Step, Ref First, Ref Second) {
    return buildStep(B, Step, T, G.valueOf(First), G.valueOf(Second));
  };
  if (!Inner && Seq.Inner != CopyStep)
    Inner = G.addStep(Build(Seq.Inner, Sources[0], Sources[1]), Seq.Inner,
                      Sources[0], Sources[1]);
  Ref First = Seq.operand(0, Inner, Sources[2]);
  Ref Second = familyOf(Seq.Outer).NumSources == 2
                   ? Seq.operand(1, Inner, Sources[2])
                   : Ref();
  Value New = Build(Seq.Outer, First, Second);
  F.replace(Old, reinterpret(B, New, T));
  if (Seq.Outer == ZeroStep) {
    ReadsZero = true;
    G.change(Root, CopyStep, Ref::value(New), Ref());
  } else {
    G.change(Root, Seq.Outer, First, Second);
  }
}

void Planner::explain(const Sequence &Seq, const Binding &Leaves) const {
  auto Text = [](StepId Step, const std::string &First,
                 const std::string &Second) -> std::string {
    if (Step == CopyStep || Step == ZeroStep)
      return Step == CopyStep ? First : "0";
    return callText(stepName(Step), First,
                    familyOf(Step).NumSources == 2 ? Second : "");
  };
  auto Leaf = [&](unsigned I) { return Cone::leafName(Leaves.To[I]); };
  std::string Inner = Text(Seq.Inner, Leaf(1), Leaf(2)), After;
  if (Seq.Inner != CopyStep)
    After = "t = " + std::exchange(Inner, "t") + "; ";
  After += Text(Seq.Outer, Seq.operand(0, Inner, Leaf(3)),
                Seq.operand(1, Inner, Leaf(3)));
  remark(F, G[Root].Node, S.Group.describe(G), After);
}

static Ref latest(const Probes &P) {
  Ref Latest;
  for (Ref At : P.At)
    Latest = std::max(Latest, At);
  return Latest;
}

/// Opens the window on all the links that only the root needs. No link is among
/// those of two roots, so this takes linear time in all.
bool Planner::tryWholeChain() {
  Probes P = open();
  for (size_t I = 0; I != S.Inside.size(); ++I)
    for (Ref In : ArrayRef(G[S.Inside[I]].In).drop_front()) {
      if (!In.isLink())
        continue;
      Link &L = G[In];
      L.UsesInside =
          std::exchange(L.CountedIn, Window) == Window ? L.UsesInside + 1 : 1;
      if (L.UsesInside == L.Uses && !L.OtherUses) {
        L.Window = Window;
        P.Removable += L.Cost;
        S.Inside.push_back(In);
      }
    }
  // Each smaller one has been tried.
  if (S.Inside.size() < 3)
    return false;
  passThrough(P);
  return tryWindow(P);
}

/// Widens the window by the latest link that a probe is on, if that would go
/// with the root.
bool Planner::tryWiderWindows(Probes &P) {
  while (S.Inside.size() < MaxWindow) {
    Ref Next = latest(P);
    if (!Next.isLink() || !isEnclosed(Next))
      break;
    widen(P, Next, true);
    if (tryWindow(P))
      return true;
  }
  return G[Root].OtherUses && P.Removable > G[Root].Cost && tryWholeChain();
}

bool Planner::tryWindows() {
  const Link &L = G[Root];
  auto [Earlier, Later] = std::minmax({L.In[1], L.In[2]});
  // One plain instruction on unknown lengths is as short as can be.
  bool MayShrinkAlone = L.Cost > OneInstruction || ReadsZero ||
                        Range.Max != MaxBytes || Range.Min != MinBytes;
  if (!MayShrinkAlone && !Later.isLink())
    return false;

  Probes P = open();
  if (MayShrinkAlone && tryWindow(P))
    return true;
  if (!Later.isLink())
    return false;

  bool HasTwo = Earlier.isLink() && Earlier != Later;
  if (HasTwo) {
    Probes OneSide = P;
    widen(OneSide, Earlier, isEnclosed(Earlier));
    if (tryWindow(OneSide))
      return true;
    G[S.Inside.pop_back_val()].Window = 0;
  }
  widen(P, Later, isEnclosed(Later));
  if (tryWindow(P))
    return true;
  if (HasTwo) {
    widen(P, Earlier, isEnclosed(Earlier));
    if (tryWindow(P))
      return true;
  }
  return tryWiderWindows(P);
}

bool Planner::plan(Ref Link) {
  Root = Link;
  bool Changed = false;
  // Each round lowers the cost, so there are few rounds in all.
  for (;;) {
    G.skipCopies(Root);
    if (G[Root].Step == CopyStep) {
      // The chain now ends at an earlier link.
      Ref End = G[Root].In[1];
      if (!G[Root].OtherUses || !End.isLink() || G[End].OtherUses)
        return Changed;
      G[End].OtherUses = 1;
      Root = End;
    } else if (tryWindows()) {
      Changed = true;
    } else {
      return Changed;
    }
  }
}

bool Planner::run() {
  G.reset();
  S.Lookups.reset();
  S.LaneReads.clear();
  S.Shuffles.clear();
  S.Stores.clear();
  bool Changed = scan();

  uint32_t NumLinks = G.size();
  for (uint32_t I = 0; I != NumLinks; ++I)
    Changed |= plan(Ref::link(I));
  for (LaneRead Read : S.LaneReads)
    Changed |= readThroughPermutes(B, G, Read);
  for (Value V : S.Shuffles)
    Changed |= mergeShuffles(B, V);
  for (Value V : S.Stores)
    Changed |= splitStoredShuffle(B, V);
  return Changed;
}

void riffle::planPermutes(Function &F) {
  if (Planner(F).run())
    countUses(F);
}
