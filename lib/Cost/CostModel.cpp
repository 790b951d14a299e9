//===- CostModel.cpp - Compile an instruction and measure it --------------===//
//
// Most instructions of a module compile to one of a few sequences, so the
// cycles of each sequence are worked out once.
//
//===----------------------------------------------------------------------===//

#include "Isolate.h"
#include "Timing.h"
#include "riffle/Cost.h"
#include "riffle/Driver/Pipeline.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/AssemblyAnnotationWriter.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormattedStream.h"
#include "llvm/Support/raw_ostream.h"

using namespace riffle;
using llvm::Expected;
using llvm::Instruction;
using llvm::MCInst;

/// Loops are followed only while the trace is shorter than this.
static constexpr size_t MaxTrace = 1 << 16;

namespace {

struct Cycles {
  std::optional<uint64_t> Throughput, Latency;
};

struct Processor {
  Timing Model;
  /// By the words of a trace.
  llvm::StringMap<Cycles> Known = {};
};

} // namespace

class CostModel::Impl {
public:
  Impl(std::unique_ptr<Pipeline> Passes, const llvm::Module &M);

  /// Compiles \p I, for measure() to describe.
  llvm::Error compile(const Instruction &I);
  uint64_t measure(CostKind Kind);
  void print(const auto &IR, std::optional<CostKind> Kind,
             llvm::raw_ostream &OS);

  std::unique_ptr<Pipeline> Passes;
  llvm::Module Scratch;

private:
  void follow(const Code &C, unsigned Trips);
  uint64_t cycles(CostKind Kind);
  void printCost(const Instruction &I, std::optional<CostKind> Kind,
                 llvm::raw_ostream &OS);

  uint64_t Size = 0;
  /// The instructions that run.
  Table<MCInst> Trace;
  llvm::DenseMap<const llvm::MCSubtargetInfo *, std::unique_ptr<Processor>>
      Processors;
};

CostModel::Impl::Impl(std::unique_ptr<Pipeline> Passes, const llvm::Module &M)
    : Passes(std::move(Passes)), Scratch("costs", M.getContext()) {
  Scratch.setTargetTriple(M.getTargetTriple());
  Scratch.setDataLayout(M.getDataLayout());
}

/// The lanes of the longest scalable vector in \p I, for each unit of vscale.
static unsigned scalableLanes(const Instruction &I) {
  auto Lanes = [](const llvm::Type *T) {
    const auto *Vector = llvm::dyn_cast<llvm::ScalableVectorType>(T);
    return Vector ? Vector->getMinNumElements() : 0;
  };
  unsigned Most = Lanes(I.getType());
  for (const llvm::Value *Operand : I.operands())
    Most = std::max(Most, Lanes(Operand->getType()));
  return Most;
}

/// Sets Size and Trace. Every block runs once, and a loop \p Trips times.
void CostModel::Impl::follow(const Code &C, unsigned Trips) {
  const llvm::MCInstrInfo &Info = *Passes->subtargets().mc().Instructions;
  llvm::SmallDenseMap<unsigned, size_t> Passed;
  Size = C.Bytes / 4;
  Trace.clear();
  for (const CodeItem &Item : C.Items) {
    if (Item.Kind == Directive::Label)
      Passed[C.operands(Item).front().Number] = Trace.size();
    if (Item.Kind != Directive::Instruction)
      continue;
    const llvm::MCInstrDesc &Description = Info.get(unsigned(Item.Opcode));
    if (Description.isReturn()) {
      --Size;
      continue;
    }
    C.toMCInst(Item, Trace.emplace_back());
    if (!Description.isConditionalBranch())
      continue;
    auto Head = Passed.find(C.operands(Item).back().Number);
    if (Head == Passed.end())
      continue;
    Table<MCInst> Body(ArrayRef<MCInst>(Trace).drop_front(Head->second));
    for (unsigned Trip = 1; Trip < Trips && Trace.size() < MaxTrace; ++Trip)
      Trace.append(Body);
  }
}

llvm::Error CostModel::Impl::compile(const Instruction &I) {
  llvm::Function *Alone = isolate(I, Scratch);
  llvm::scope_exit Erase([&] { Alone->eraseFromParent(); });
  Expected<const Code &> Result = Passes->run(*Alone);
  if (!Result)
    return Result.takeError();
  follow(*Result, scalableLanes(I) * Passes->function().Target.MinVScale);
  Size += llvm::isa<llvm::ReturnInst>(I);
  return llvm::Error::success();
}

uint64_t CostModel::Impl::cycles(CostKind Kind) {
  if (Trace.empty())
    return 0;
  const llvm::MCSubtargetInfo *CPU = Passes->function().Target.MC;
  std::unique_ptr<Processor> &P = Processors[CPU];
  if (!P)
    P.reset(new Processor{{Passes->subtargets().mc(), *CPU}});

  SmallVector<uint32_t, 64> Words;
  for (const MCInst &I : Trace) {
    Words.push_back(I.getOpcode());
    for (const llvm::MCOperand &O : I)
      Words.push_back(O.isReg() ? O.getReg().id() : O.getImm());
  }
  Cycles &Known = P->Known[{reinterpret_cast<const char *>(Words.data()),
                            Words.size_in_bytes()}];
  bool IsLatency = Kind == CostKind::Latency;
  std::optional<uint64_t> &Count = IsLatency ? Known.Latency : Known.Throughput;
  if (!Count)
    Count = IsLatency ? P->Model.latency(Trace) : P->Model.throughput(Trace);
  return *Count;
}

uint64_t CostModel::Impl::measure(CostKind Kind) {
  if (Kind == CostKind::CodeSize)
    return Size;
  if (Kind == CostKind::SizeAndLatency)
    return std::max(Size, cycles(CostKind::Latency));
  return cycles(Kind);
}

CostModel::CostModel(std::unique_ptr<Impl> State) : State(std::move(State)) {}
CostModel::CostModel(CostModel &&) noexcept = default;
CostModel &CostModel::operator=(CostModel &&) noexcept = default;
CostModel::~CostModel() = default;

Expected<CostModel> CostModel::create(Options Opts, const llvm::Module &M) {
  Expected<std::unique_ptr<Pipeline>> Passes =
      Pipeline::create(std::move(Opts));
  if (!Passes)
    return Passes.takeError();
  auto State = std::make_unique<Impl>(std::move(*Passes), M);
  if (llvm::Error E = State->Passes->startModule(State->Scratch))
    return E;
  return CostModel(std::move(State));
}

Expected<uint64_t> CostModel::cost(const Instruction &I, CostKind Kind) {
  if (llvm::Error E = State->compile(I))
    return E;
  return State->measure(Kind);
}

/// Prints what goes before the text of \p I.
void CostModel::Impl::printCost(const Instruction &I,
                                std::optional<CostKind> Kind,
                                llvm::raw_ostream &OS) {
  if (&I == &I.getFunction()->front().front())
    OS << "Printing analysis 'Cost Model Analysis' for function '"
       << I.getFunction()->getName() << "':\n";
  OS << "Cost Model: ";
  if (llvm::errorToBool(compile(I))) {
    OS << (Kind ? "Invalid cost for instruction: "
                : "Found costs of Invalid for: ");
    return;
  }
  if (Kind) {
    OS << "Found an estimated cost of " << measure(*Kind)
       << " for instruction: ";
    return;
  }
  const uint64_t Costs[] = {
      measure(CostKind::Throughput), measure(CostKind::CodeSize),
      measure(CostKind::Latency), measure(CostKind::SizeAndLatency)};
  OS << "Found costs of ";
  if (llvm::all_equal(Costs))
    OS << Costs[0];
  else
    OS << "RThru:" << Costs[0] << " CodeSize:" << Costs[1]
       << " Lat:" << Costs[2] << " SizeLat:" << Costs[3];
  OS << " for: ";
}

namespace {

/// Finds each instruction in the text of a function or a module. Printing them
/// one by one would walk the whole module for each.
struct Listing : llvm::AssemblyAnnotationWriter {
  struct Line {
    const Instruction *I;
    size_t Begin, End;
  };

  explicit Listing(const auto &IR) {
    llvm::raw_string_ostream OS(Text);
    IR.print(OS, this);
  }
  void emitInstructionAnnot(const Instruction *I,
                            llvm::formatted_raw_ostream &OS) override {
    Lines.push_back({I, OS.tell(), OS.tell()});
  }
  void printInfoComment(const llvm::Value &V,
                        llvm::formatted_raw_ostream &OS) override {
    if (llvm::isa<Instruction>(V))
      Lines.back().End = OS.tell();
  }

  std::string Text;
  Table<Line> Lines;
};

} // namespace

void CostModel::Impl::print(const auto &IR, std::optional<CostKind> Kind,
                            llvm::raw_ostream &OS) {
  Listing Printed(IR);
  for (auto [I, Begin, End] : Printed.Lines) {
    printCost(*I, Kind, OS);
    OS << StringRef(Printed.Text).slice(Begin, End) << '\n';
  }
}

void CostModel::print(const llvm::Function &F, std::optional<CostKind> Kind,
                      llvm::raw_ostream &OS) {
  State->print(F, Kind, OS);
}

void CostModel::print(const llvm::Module &M, std::optional<CostKind> Kind,
                      llvm::raw_ostream &OS) {
  State->print(M, Kind, OS);
}
