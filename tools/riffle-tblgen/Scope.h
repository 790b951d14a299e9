//===- Scope.h - Read a record for one of its types -------------*- C++ -*-===//

#ifndef RIFFLE_TBLGEN_SCOPE_H
#define RIFFLE_TBLGEN_SCOPE_H

#include "Machine.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/TableGen/Record.h"
#include <memory>
#include <string>

namespace riffle::tblgen {

struct CompiledRules;

/// What every backend works from.
struct Description {
  explicit Description(const llvm::RecordKeeper &Records);
  ~Description();

  const llvm::RecordKeeper &Records;
  Machine MC;
  /// The opcodes of operations and intrinsics.
  llvm::DenseMap<const llvm::Record *, Op> Operators;

  /// The records of a class, in the order of their definitions.
  std::vector<const llvm::Record *> all(llvm::StringRef Class) const;
  const CompiledRules &rules() const { return *Rules; }

private:
  std::unique_ptr<CompiledRules> Rules;
};

/// As in llvm.aarch64.sve.add.
std::string intrinsicName(const llvm::Record &R);

/// The type of that name, or Ty::None.
Ty findType(llvm::StringRef Name);

/// The record's Types, or Ty::None alone if it has none.
std::vector<Ty> typesOf(const llvm::Record &R);

/// The features in the list \p Field of \p R.
FeatureMask featuresOf(const llvm::Record &R, llvm::StringRef Field);

/// Fills in the placeholders of Base.td. After an error, which it reports, it
/// gives harmless results.
class Scope {
public:
  Scope(const Description &D, const llvm::Record &Owner, Ty T)
      : D(D), Owner(Owner), T(T) {}

  const Description &D;
  const llvm::Record &Owner;
  const Ty T;

  std::string expand(llvm::StringRef Text);
  int64_t evaluate(llvm::StringRef Formula);
  /// The value of an integer or an N.
  int64_t number(const llvm::Init &Number);
  /// The type that a ValueType or a Like stands for.
  Ty type(const llvm::Record &R);
  /// The instruction that an I stands for, or null.
  const InstrDesc *instruction(const llvm::Record &R);

  /// Only the first error is shown.
  void error(const llvm::Twine &Message);
  bool failed() const { return Failed; }

private:
  std::string placeholder(llvm::StringRef Name);
  int64_t quantity(llvm::StringRef Name);

  bool Failed = false;
};

} // namespace riffle::tblgen

#endif
