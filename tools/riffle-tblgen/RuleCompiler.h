//===- RuleCompiler.h - From rules to steps ---------------------*- C++ -*-===//

#ifndef RIFFLE_TBLGEN_RULECOMPILER_H
#define RIFFLE_TBLGEN_RULECOMPILER_H

#include "Scope.h"
#include "riffle/Select/RuleTables.h"
#include <array>
#include <map>
#include <optional>

namespace riffle::tblgen {

/// Numbers distinct items in the order of their arrival.
template <typename Item> class Pool {
public:
  unsigned add(const Item &New) {
    auto [Entry, IsNew] = Numbers.try_emplace(New, Items.size());
    if (IsNew)
      Items.push_back(New);
    return Entry->second;
  }

  std::vector<Item> Items;

private:
  std::map<Item, unsigned> Numbers;
};

/// One rule, for one type and one order of its commuting operands.
struct Instance {
  const llvm::Record *Rule;
  /// Counts rules, once for each of their types.
  unsigned Number;
  Ty T;
  const llvm::Record *Operator;
  unsigned NumOperands;
  int Priority;
  FeatureMask Requires, Excludes;
  uint32_t Mask, Signature;
  /// The numbers that operands 0 and 1 must be.
  std::optional<int64_t> Numbers[2];
  /// The types that the root and its operands must have, by slot. Dispatch
  /// tests one of them, so Match has none.
  std::array<Ty, rules::MaxOperands + 1> Types;
  std::vector<rules::Word> Match, Build;
  /// The instructions that Build names.
  std::vector<const InstrDesc *> Instructions;

  bool matchesAs(const Instance &Other) const {
    return Match == Other.Match && Types == Other.Types &&
           NumOperands == Other.NumOperands;
  }
};

struct CompiledRules {
  std::vector<Instance> Instances;
  Pool<int64_t> Numbers;
  /// The fields of rules::Range.
  Pool<std::array<int64_t, 5>> Ranges;
  Pool<llvm::StringRef> Matchers, Builders;
};

CompiledRules compileRules(const Description &D);

} // namespace riffle::tblgen

#endif
