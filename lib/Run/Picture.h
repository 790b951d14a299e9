//===- Picture.h - Lane pictures --------------------------------*- C++ -*-===//
//
// A picture names the lanes of a result after those of the vector arguments,
// which are a, b, c and so on: "a0 b0 a1 b1".
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_LIB_RUN_PICTURE_H
#define RIFFLE_LIB_RUN_PICTURE_H

#include "Program.h"

namespace riffle {
class Function;
} // namespace riffle

namespace riffle::run {

/// The lanes of each of the results of \p S, from the lane maps of td/Permute.
/// \p F is its freshly translated code. Empty if some lane is not described.
std::vector<std::string> pictureFromMaps(riffle::Function &F, const Subject &S,
                                         unsigned Bits);

/// The same as Riffle's code gave them in trial 0, after the predicates,
/// indices and scalars of that trial. It serves where the moves depend on
/// those.
std::vector<std::string> pictureFromTrial(const Trial &T, unsigned Bits);

/// The lanes of \p F, apart by spaces.
std::string fieldText(const Field &F, llvm::StringRef Bytes, unsigned Bits);

} // namespace riffle::run

#endif
