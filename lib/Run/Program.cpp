//===- Program.cpp - Build and run the test program -----------------------===//

#include "Program.h"
#include "riffle/Tool/Tool.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace riffle;
using namespace riffle::run;

static constexpr char HarnessSource[] =
#include "Harness.inc"
    ;

namespace {
// These two are as in Harness.c.
struct TrialHeader {
  uint32_t Subject, InputBytes, OutputBytes, NumPointers;
};
struct Outcome {
  int32_t Signals[2];
  int32_t Buffer, Offset;
  uint8_t Bytes[2][8];
};
} // namespace

Workshop::~Workshop() {
  if (!Folder.empty())
    (void)sys::fs::remove_directories(Folder);
}

static Error findProgram(StringRef Name, StringRef Package, StringRef Flag,
                         std::string &Path) {
  ErrorOr<std::string> Found = sys::findProgramByName(Name);
  if (!Found || !sys::fs::can_execute(*Found))
    return createStringError("cannot find the program '" + Name +
                             "'; install Debian's package " + Package +
                             ", or name another with " + Flag);
  Path = *Found;
  return Error::success();
}

Error Workshop::open() {
  if (Error E = findProgram(Opts.Llc, "llvm-22", "--llc", Llc))
    return E;
  if (Error E = findProgram(Opts.Gcc, "g++-aarch64-linux-gnu", "--gcc", Gcc))
    return E;
  if (Error E = findProgram(Opts.Qemu, "qemu-user", "--qemu", Qemu))
    return E;
  SmallString<128> Made;
  if (std::error_code Failure =
          sys::fs::createUniqueDirectory("riffle-run", Made))
    return createStringError("cannot make a temporary folder: " +
                             Failure.message() + "; set TMPDIR");
  Folder = Made.str();
  return Error::success();
}

std::string Workshop::path(const Twine &Name) const {
  return (Folder + "/" + Name).str();
}

/// An empty path is /dev/null. The error is what the program said.
Error Workshop::execute(ArrayRef<std::string> Command, StringRef Input,
                        StringRef Output) {
  std::string Log = path("log"), Cause;
  // Redirection writes over a file without shortening it.
  (void)sys::fs::remove(Log);
  (void)sys::fs::remove(Output);
  int Status = sys::ExecuteAndWait(
      Command[0], SmallVector<StringRef>(Command), std::nullopt,
      {Input, Output, StringRef(Log)}, 0, 0, &Cause);
  if (Status == 0)
    return Error::success();
  if (auto Said = MemoryBuffer::getFile(Log); Said && (*Said)->getBufferSize())
    Cause = (*Said)->getBuffer();
  return createStringError(
      Cause.empty() ? "exit status " + std::to_string(Status) : Cause);
}

Error Workshop::compileWithRiffle(Module &M) {
  Options Settings = Opts.Compile;
  Settings.Output = FileType::Object;
  Settings.PrintAfterAll = Settings.TimePasses = false;
  Expected<Compiler> Riffle = Compiler::create(std::move(Settings));
  if (!Riffle)
    return Riffle.takeError();
  SmallVector<char, 0> Bytes;
  if (Error E = Riffle->compile(M, Bytes))
    return E;
  return writeOutput(Objects.emplace_back(path("riffle.o")),
                     {Bytes.data(), Bytes.size()});
}

/// One function that llc aborts on must not cost the others their turn, so a
/// list that fails is halved.
Error Workshop::compileWithLlc(const Module &M,
                               ArrayRef<const Subject *> Subjects, Side Which) {
  std::string Source = path("reference.ll"), Text;
  std::string Object = path(Twine(Objects.size()) + ".o");
  raw_string_ostream(Text) << *makeSide(M, Subjects, Which, Strict);
  if (Error E = writeOutput(Source, Text))
    return E;
  const Options &O = Opts.Compile;
  Error Failure = execute(
      {Llc, "-O2", "-mtriple=aarch64-linux-gnu", "-mcpu=" + O.CPU,
       "-mattr=" + O.Features, "-filetype=obj", "-disable-symbolication",
       "-aarch64-sve-vector-bits-min=" + std::to_string(O.MinVectorBits),
       "-aarch64-sve-vector-bits-max=" + std::to_string(O.MaxVectorBits),
       Source, "-o", Object});
  if (!Failure) {
    Objects.push_back(Object);
    return Error::success();
  }
  std::string Cause = toString(std::move(Failure));
  if (Subjects.size() == 1) {
    // What follows an address is a dump of llc's own data.
    StringRef Said = StringRef(Cause).split('\n').first.split(": 0x").first;
    Refusals[Subjects[0]] =
        Said.starts_with("PLEASE") ? "it crashes" : Said.split(". ").first;
    return Error::success();
  }
  size_t Half = Subjects.size() / 2;
  if (Error E = compileWithLlc(M, Subjects.take_front(Half), Which))
    return E;
  return compileWithLlc(M, Subjects.drop_front(Half), Which);
}

StringRef Workshop::refusal(const Subject &S) const {
  auto Found = Refusals.find(&S);
  return Found == Refusals.end() ? StringRef() : Found->second;
}

Error Workshop::link(ArrayRef<const Subject *> Subjects, unsigned Sides) {
  std::string Source = HarnessSource, Table;
  for (const Subject *S : Subjects) {
    if (Refusals.contains(S))
      continue;
    std::string Versions;
    for (unsigned Which = 0; Which != Sides; ++Which) {
      Source += "void " + symbolName(*S, Side(Which)) + "(void);\n";
      Versions += symbolName(*S, Side(Which)) + ", ";
    }
    Source += "void " + callerName(*S) + "(void *, void *, void *, void **);\n";
    Table += formatv("[{0}] = {{{1}, {{{2}}, {3}},\n", S->Index, callerName(*S),
                     Versions, S->FloatBytes);
  }
  Source += "struct Subject Subjects[] = {\n" + Table + "{0}};\n";
  if (Error E = writeOutput(path("harness.c"), Source))
    return E;

  std::vector<std::string> Command{Gcc,  "-O1",           "-static",
                                   "-o", path("program"), path("harness.c")};
  append_range(Command, Objects);
  Command.push_back("-lm");
  if (Error E = execute(Command))
    return createStringError("cannot link the test program: " +
                             toString(std::move(E)));
  return Error::success();
}

Error Workshop::build(const Module &M, ArrayRef<const Subject *> Subjects,
                      unsigned Sides) {
  Objects.clear();
  Strict = Sides == NumSides;
  if (Error E = compileWithRiffle(*makeSide(M, Subjects, RiffleSide, Strict)))
    return E;
  for (unsigned Which = LlcSide; Which != Sides; ++Which)
    if (Error E = compileWithLlc(M, Subjects, Side(Which)))
      return E;
  return link(Subjects, Sides);
}

template <typename T> static StringRef bytesOf(const T &Value) {
  return {reinterpret_cast<const char *>(&Value), sizeof Value};
}

Error Workshop::run(unsigned Bits, MutableArrayRef<Trial> Trials) {
  std::string Requests = bytesOf(Opts.Seed).str();
  size_t Expected = 0;
  for (const Trial &T : Trials) {
    const Subject &S = *T.Of;
    Requests += bytesOf(
        TrialHeader{S.Index, S.InputBytes, S.OutputBytes, S.NumPointers});
    Requests += T.Inputs;
    Expected += sizeof(Outcome) + size_t(NumSides) * S.OutputBytes;
  }
  std::string Input = path("trials"), Output = path("outcomes");
  if (Error E = writeOutput(Input, Requests))
    return E;
  std::string Prefix = formatv("the test program failed at {0} bits: ", Bits);
  if (Error E =
          execute({Qemu, "-cpu",
                   "max,sve-default-vector-length=" + std::to_string(Bits / 8),
                   path("program")},
                  Input, Output))
    return createStringError(Prefix + toString(std::move(E)));
  auto File = MemoryBuffer::getFile(Output, /*IsText=*/false, false,
                                    /*IsVolatile=*/true);
  if (!File || (*File)->getBufferSize() != Expected)
    return createStringError(Prefix + "its output is incomplete");

  const char *Next = (*File)->getBufferStart();
  for (Trial &T : Trials) {
    Outcome O;
    std::memcpy(&O, std::exchange(Next, Next + sizeof O), sizeof O);
    copy(O.Signals, T.Signals);
    T.Buffer = O.Buffer;
    T.Offset = O.Offset;
    std::memcpy(T.Bytes, O.Bytes, sizeof O.Bytes);
    for (std::string &Results : T.Outputs)
      Results.assign(std::exchange(Next, Next + T.Of->OutputBytes),
                     T.Of->OutputBytes);
  }
  return Error::success();
}
