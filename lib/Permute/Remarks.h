//===- Remarks.h - Say what the planner did ---------------------*- C++ -*-===//

#ifndef RIFFLE_LIB_PERMUTE_REMARKS_H
#define RIFFLE_LIB_PERMUTE_REMARKS_H

#include "riffle/MIR/Function.h"

namespace riffle::permute {

/// Whether anything listens for riffle-permute's remarks.
bool wantsRemarks(const Function &F);

/// Reports "Before -> After" at the line of \p At.
void remark(const Function &F, Value At, StringRef Before, StringRef After);

/// The text of a call with one or two arguments.
std::string callText(StringRef Name, StringRef First, StringRef Second = {});

} // namespace riffle::permute

#endif
