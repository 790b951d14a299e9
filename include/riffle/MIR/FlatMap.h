//===- FlatMap.h - A hash table that is refilled often ----------*- C++ -*-===//
//
// Maps 96 bits to 32. Unlike DenseMap it has no tombstones, and after a large
// function it keeps its storage but goes back to using only a little of it, so
// that clearing costs no more than filling did.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_MIR_FLATMAP_H
#define RIFFLE_MIR_FLATMAP_H

#include "llvm/ADT/SmallVector.h"

namespace riffle {

class FlatMap {
public:
  FlatMap() { clear(); }

  /// Empties the map, and makes room for \p Expected entries.
  void clear(size_t Expected = 0);

  /// Zero if there is no entry. No \p Tag is zero.
  uint32_t lookup(uint64_t Key, uint32_t Tag = 1) const {
    return Slots[find(Key, Tag)].Mapped;
  }
  /// The entry, which is zero if new. It moves at the next insertion.
  uint32_t &insert(uint64_t Key, uint32_t Tag = 1) {
    if (Room == 0) [[unlikely]]
      grow();
    Slot &S = Slots[find(Key, Tag)];
    Room -= S.Tag == 0;
    S.Key = Key;
    S.Tag = Tag;
    return S.Mapped;
  }

  static uint64_t key(const void *Pointer) {
    return reinterpret_cast<uintptr_t>(Pointer);
  }

private:
  struct Slot {
    uint64_t Key;
    uint32_t Tag, Mapped;
  };

  size_t find(uint64_t Key, uint32_t Tag) const {
    size_t I = (Key + (uint64_t(Tag) << 24)) * 0x9e3779b97f4a7c15 >> Shift;
    while (Slots[I].Tag && (Slots[I].Key != Key || Slots[I].Tag != Tag))
      I = (I + 1) & (Slots.size() - 1);
    return I;
  }
  void grow();

  llvm::SmallVector<Slot, 0> Slots, Old;
  /// How many more entries fit before it is half full.
  uint32_t Room;
  uint32_t Shift;
};

} // namespace riffle

#endif
