//===- FlatMap.cpp - A hash table that is refilled often ------------------===//

#include "riffle/MIR/FlatMap.h"
#include <bit>
#include <cstring>

using namespace riffle;

void FlatMap::clear(size_t Expected) {
  size_t Size = std::bit_ceil(std::max<size_t>(2 * Expected, 32));
  Slots.resize_for_overwrite(Size);
  std::memset(Slots.data(), 0, Slots.size_in_bytes());
  Room = Size / 2;
  Shift = 64 - std::countr_zero(Size);
}

void FlatMap::grow() {
  Old.clear();
  for (const Slot &S : Slots)
    if (S.Tag)
      Old.push_back(S);
  clear(Old.size() * (Old.size() < 4096 ? 4 : 2));
  for (const Slot &S : Old)
    Slots[find(S.Key, S.Tag)] = S;
  Room -= Old.size();
}
