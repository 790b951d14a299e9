//===- PartMap.h - The parts of a function's IR values ----------*- C++ -*-===//

#ifndef RIFFLE_LIB_TRANSLATE_PARTMAP_H
#define RIFFLE_LIB_TRANSLATE_PARTMAP_H

#include "riffle/MIR/Function.h"

namespace llvm {
class Value;
} // namespace llvm

namespace riffle {

/// Most values have one part, which the table holds itself. For the others it
/// holds a literal that indexes Lists.
class PartMap {
public:
  void clear(size_t Expected) {
    Map.clear(Expected);
    Lists.clear();
  }

  /// No value if \p V has no entry.
  Value lookup(const llvm::Value *V) const {
    return Value(Map.lookup(FlatMap::key(V)));
  }
  ArrayRef<Value> list(Value Entry) const { return Lists[Entry.literal()]; }

  void set(const llvm::Value *V, Value Part) {
    Map.insert(FlatMap::key(V)) = Part.index();
  }
  /// \p Parts must stay in place.
  void setList(const llvm::Value *V, ArrayRef<Value> Parts) {
    if (Parts.size() == 1)
      return set(V, Parts[0]);
    set(V, Value::literal(Lists.size()));
    Lists.push_back(Parts);
  }
  void erase(const llvm::Value *V) { set(V, Value()); }

private:
  FlatMap Map;
  Table<ArrayRef<Value>> Lists;
};

} // namespace riffle

#endif
