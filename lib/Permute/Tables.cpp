//===- Tables.cpp - The results of the search -----------------------------===//

#include "riffle/Permute/Sequence.h"

namespace riffle::permute {
#include "riffle/Permute/Sequences.inc"
} // namespace riffle::permute
