// The file that oracle.cpp writes and check.c reads. For each operation it has
// this header, then arrays of Count elements: three operands, the result,
// another result that is right too, and a byte that is 1 if there is a result.

#include <stdint.h>

struct Header {
  char Name[48];
  uint32_t Count;
  // The bytes of an element of each operand, 0 if it is absent.
  uint8_t OperandBytes[3];
  uint8_t ResultBytes;
  // For a float that may be any quiet NaN or a little off; otherwise 0.
  uint32_t ExponentBits;
  uint64_t Tolerance;
};
