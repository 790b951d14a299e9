// What passes between the oracle, on the host, and apply.c, under QEMU.

#include <stdint.h>

/// Followed by two arrays of Count complex numbers. The answer is one such
/// array; a real result fills its first half.
struct Batch {
  char Kernel[32];
  int64_t Count, PartSize;
};

/// MLIR's descriptor of a memref of rank 1.
struct MemRef {
  void *Allocated, *Aligned;
  int64_t Offset, Size, Stride;
};
