//===- InstrInfo.cpp - Facts about machine instructions -------------------===//

#include "riffle/MIR/InstrInfo.h"
#include <algorithm>

namespace riffle {

#include "riffle/MIR/InstrInfo.inc"

const char *machineName(Op O) {
  return MachineNames + MachineNameOffsets[unsigned(O)];
}

bool zeroesBetweenLanes(Op O) {
  return std::ranges::binary_search(ZeroingOpcodes, unsigned(O));
}

} // namespace riffle
