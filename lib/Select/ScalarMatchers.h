//===- ScalarMatchers.h - What the scalar matchers share --------*- C++ -*-===//

#ifndef RIFFLE_LIB_SELECT_SCALARMATCHERS_H
#define RIFFLE_LIB_SELECT_SCALARMATCHERS_H

#include "riffle/Select/Matching.h"

namespace riffle {

/// The low 8, 16 or 32 bits of Source, extended.
struct Extension {
  Value Source;
  unsigned Bits;
  bool Signed;
};

/// Looks at the node \p V alone.
std::optional<Extension> findExtension(const Function &F, Value V);

} // namespace riffle

#endif
