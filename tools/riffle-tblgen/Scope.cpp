//===- Scope.cpp - Read a record for one of its types ---------------------===//

#include "Scope.h"
#include "RuleCompiler.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IntrinsicsAArch64.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/TableGen/Error.h"
#include <map>

using namespace llvm;
using namespace riffle;
using namespace riffle::tblgen;

std::string tblgen::intrinsicName(const Record &R) {
  std::string Name = R.getValueAsString("LLVMName").str();
  if (Name.empty()) {
    Name = "llvm." + R.getName().drop_front(4).str();
    llvm::replace(Name, '_', '.');
  }
  return Name;
}

Description::Description(const RecordKeeper &Records) : Records(Records) {
  for (const Record *R : all("Operation"))
    Operators[R] = Op(R->getValueAsInt("Opcode"));
  // LLVM numbers a target's intrinsics in the order of their names. The
  // generated tables assert that.
  std::map<std::string, const Record *> Intrinsics;
  for (const Record *R : all("Intrinsic"))
    Intrinsics[intrinsicName(*R)] = R;
  unsigned ID = Intrinsic::aarch64_addg;
  for (const auto &Entry : Intrinsics)
    Operators[Entry.second] = intrinsicOp(ID++);
  Rules = std::make_unique<CompiledRules>(compileRules(*this));
}

Description::~Description() = default;

std::vector<const Record *> Description::all(StringRef Class) const {
  std::vector<const Record *> List = Records.getAllDerivedDefinitions(Class);
  llvm::sort(List, LessRecordByID());
  return List;
}

Ty tblgen::findType(StringRef Name) {
  static const StringMap<Ty> Types = {
#define RIFFLE_TYPE(Name, ...) {#Name, Ty::Name},
#include "riffle/MIR/Types.def"
  };
  return Types.lookup(Name);
}

std::vector<Ty> tblgen::typesOf(const Record &R) {
  std::vector<Ty> Types;
  for (const Record *Type : R.getValueAsListOfDefs("Types")) {
    Types.push_back(findType(Type->getName()));
    if (Types.back() == Ty::None)
      PrintFatalError(&R, Type->getName() + " is no type of Types.def");
  }
  if (Types.empty())
    Types.push_back(Ty::None);
  return Types;
}

FeatureMask tblgen::featuresOf(const Record &R, StringRef Field) {
  FeatureMask Mask = 0;
  for (const Record *F : R.getValueAsListOfDefs(Field))
    Mask |= maskOf(Feature(F->getValueAsInt("Bit")));
  return Mask;
}

void Scope::error(const Twine &Message) {
  if (std::exchange(Failed, true))
    return;
  if (T == Ty::None)
    PrintError(&Owner, Message);
  else
    PrintError(&Owner, Message + " (for T = " + info(T).Name + ")");
}

static std::string sizeLetter(unsigned Bits, const char *Letters = "BHSDQ") {
  return std::string(1,
                     Bits < 8 || Bits > 128 ? '?' : Letters[Log2_32(Bits / 8)]);
}

/// A predicate has the size of the elements that it governs.
static unsigned laneBits(Ty T) {
  return isPredicate(T) ? containerBits(T) : elementBits(T);
}

static std::string registerLetter(Ty T) {
  if (isScalable(T))
    return isSve(T) ? "Z" : "P";
  if (regKind(T) == RegKind::X)
    return T == Ty::i64 ? "X" : "W";
  return sizeLetter(elementBits(T) * lanes(T));
}

static Ty resizedType(Ty T, unsigned Bits) {
  if (isPredicate(T))
    return riffle::findType(shape(T), Element::Int, 1, 128 / Bits);
  return riffle::findType(shape(T), isBFloat(T) ? Element::Float : element(T),
                          Bits, isSve(T) ? 128 / Bits : lanes(T));
}

std::string Scope::placeholder(StringRef Name) {
  if (T == Ty::None) {
    error("{" + Name + "} needs a list of types");
    return "";
  }
  unsigned Bits = laneBits(T);
  auto Arrangement = [](unsigned Lanes, const char *Kind, unsigned Width) {
    return "v" + utostr(Lanes) + Kind + utostr(Width);
  };
  switch (Name.size() == 1 ? Name[0] : 0) {
  case 'T':
    return sizeLetter(containerBits(T));
  case 'E':
    return sizeLetter(Bits);
  case 'M':
    return sizeLetter(Bits, "BHWDQ");
  case 'N':
    return sizeLetter(Bits / 2);
  case 'L':
    return sizeLetter(Bits * 2);
  case 'R':
    return registerLetter(T);
  case 'W':
    return Bits == 64 ? "X" : "W";
  case 'V':
    return Arrangement(lanes(T), isInteger(T) ? "i" : "f", Bits);
  case 'I':
    return Arrangement(lanes(T), "i", Bits);
  case 'B':
    return Arrangement(lanes(T) * Bits / 8, "i", 8);
  case 'A':
    return utostr(lanes(T)) + sizeLetter(Bits, "bhsdq");
  }
  if (Name == "type")
    return info(T).Name;
  if (Name == "mask")
    return info(maskType(T)).Name;
  if (Name == "int")
    return info(integerType(T)).Name;
  if (Name == "lane")
    return info(scalarType(T)).Name;
  if (Name == "wide")
    return info(resizedType(T, Bits * 2)).Name;
  if (Name == "narrow")
    return info(resizedType(T, Bits / 2)).Name;
  return itostr(evaluate(Name));
}

std::string Scope::expand(StringRef Text) {
  std::string Result;
  while (!Text.empty()) {
    auto [Plain, Rest] = Text.split('{');
    Result += Plain;
    auto [Name, After] = Rest.split('}');
    if (!Name.empty())
      Result += placeholder(Name);
    Text = After;
  }
  return Result;
}

int64_t Scope::quantity(StringRef Name) {
  if (T == Ty::None) {
    error("'" + Name + "' needs a list of types");
    return 1;
  }
  unsigned Bytes = laneBits(T) / 8;
  const std::pair<StringRef, unsigned> Quantities[] = {
      {"bits", 8 * Bytes},
      {"bytes", Bytes},
      {"log", Log2_32(Bytes)},
      {"cbits", containerBits(T)},
      {"cbytes", containerBits(T) / 8},
      {"lanes", lanes(T)},
      {"size", Bytes * lanes(T)},
      {"logsize", Log2_32(Bytes * lanes(T))}};
  for (auto [Known, Value] : Quantities)
    if (Known == Name)
      return Value;
  error("unknown placeholder '" + Name + "'");
  return 1;
}

int64_t Scope::evaluate(StringRef Formula) {
  StringRef Rest = Formula;
  auto Term = [&] {
    Rest = Rest.ltrim();
    int64_t Number;
    if (Rest.consumeInteger(10, Number)) {
      int Sign = Rest.consume_front("-") ? -1 : 1;
      StringRef Name = Rest.take_while(isAlpha);
      Rest = Rest.drop_front(Name.size());
      Number = Sign * quantity(Name);
    }
    Rest = Rest.ltrim();
    return Number;
  };
  int64_t Result = Term();
  while (!Rest.empty() && !Failed) {
    if (Rest.consume_front("+"))
      Result = uint64_t(Result) + Term();
    else if (Rest.consume_front("-"))
      Result = uint64_t(Result) - Term();
    else if (Rest.consume_front("*"))
      Result *= Term();
    else if (Rest.consume_front("/"))
      Result /= std::max<int64_t>(Term(), 1);
    else if (Rest.consume_front("<<"))
      Result = uint64_t(Result) << Term();
    else
      error("cannot read the formula '" + Formula + "'");
  }
  return Result;
}

int64_t Scope::number(const Init &Number) {
  if (const auto *Integer = dyn_cast<IntInit>(&Number))
    return Integer->getValue();
  return evaluate(cast<DefInit>(Number).getDef()->getValueAsString("Formula"));
}

Ty Scope::type(const Record &R) {
  std::string Name = R.isSubClassOf("Like")
                         ? expand(R.getValueAsString("Spelling"))
                         : R.getName().str();
  Ty Result = findType(Name);
  if (Result == Ty::None)
    error(R.getName() + " (" + Name + ") is no type of Types.def");
  return Result;
}

const InstrDesc *Scope::instruction(const Record &R) {
  std::string Name = expand(R.getValueAsString("Name"));
  const InstrDesc *I = D.MC.find(Name);
  if (!I) {
    error("unknown instruction " + Name);
    return nullptr;
  }
  bool Allocatable = all_of(I->Operands, [&](const OperandInfo &Operand) {
    return !Operand.Class || D.MC.Classes[Operand.Class].Info.Count;
  });
  if (I->IsPseudo || !Allocatable) {
    error(Name + (I->IsPseudo ? " is a pseudo-instruction"
                              : " has registers that are not allocated"));
    return nullptr;
  }
  return I;
}
