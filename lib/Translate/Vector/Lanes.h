//===- Lanes.h - The general lowering, a lane at a time ---------*- C++ -*-===//
//
// Whatever has no sequence of vector instructions is written once with these
// and is then right for every shape. For a short fixed vector the code is
// unrolled and stays in registers. Otherwise it is a loop over copies of the
// vectors on the stack.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_LIB_TRANSLATE_VECTOR_LANES_H
#define RIFFLE_LIB_TRANSLATE_VECTOR_LANES_H

#include "Vec.h"

namespace riffle::vec {

inline bool needsLoop(VectorShape S) { return S.Scalable || S.Count > 16; }

/// A loop that runs \p Body for each index below \p Count, which is not zero.
/// \p Body may replace the values in \p State for the next round.
void loop(Translator &T, Value Count, MutableArrayRef<Value> State,
          llvm::function_ref<void(Value)> Body);
/// The same for the lanes of \p S, unrolled unless needsLoop().
void forEachLane(Translator &T, VectorShape S, MutableArrayRef<Value> State,
                 llvm::function_ref<void(Value)> Body);
inline void forEachLane(Translator &T, VectorShape S,
                        llvm::function_ref<void(Value)> Body) {
  forEachLane(T, S, {}, Body);
}

/// Read and write a lane as loadLanes() and storeLanes() lay it out.
Lane loadLane(Translator &T, VectorShape S, Value Address, unsigned Flags = 0);
void storeLane(Translator &T, VectorShape S, ArrayRef<Value> Scalar,
               Value Address, unsigned Flags = 0);

/// The lanes of a vector, to be read and written singly.
class LaneArray {
public:
  /// Undefined lanes. Unless they are \p OnStack, indices must be constants.
  LaneArray(Translator &T, VectorShape S, bool OnStack);
  LaneArray(Translator &T, const Vec &V, bool OnStack);
  /// These suit forEachLane over the same number of lanes.
  LaneArray(Translator &T, VectorShape S) : LaneArray(T, S, needsLoop(S)) {}
  LaneArray(Translator &T, const Vec &V) : LaneArray(T, V, needsLoop(V)) {}

  Lane get(Value Index) const;
  void set(Value Index, ArrayRef<Value> Scalar);
  Vec vector() const;

  // These need the lanes on the stack.
  Value address(Value Index) const;
  Vec getVector(VectorShape Sub, Value Index) const;
  void setVector(Value Index, const Vec &Sub);
  /// \p Index, or less if \p Lanes lanes from there would pass the end.
  Value clamp(Value Index, unsigned Lanes = 1) const;

private:
  Translator &T;
  VectorShape S;
  Value Base;
  SmallVector<Value, 16> Scalars;
};

/// The vectors of shapes \p Results whose lanes are what \p Compute gives for
/// the same lane of \p Sources: the parts of each result in turn.
Fields mapLanes(Translator &T, ArrayRef<VectorShape> Results,
                ArrayRef<Vec> Sources,
                llvm::function_ref<Lane(ArrayRef<Lane>)> Compute);

} // namespace riffle::vec

#endif
