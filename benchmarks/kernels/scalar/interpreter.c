// A bytecode loop around a jump table.
// Inputs: bytes
#include <stdint.h>

void kernel(uint64_t *restrict stack, const uint8_t *code, const void *b,
            long n) {
  uint64_t top = 1;
  unsigned depth = 0;
  for (const uint8_t *end = code + n; code < end;) {
    switch (*code++ & 15) {
    case 0:
      stack[depth++ & 63] = top;
      break;
    case 1:
      top += stack[--depth & 63];
      break;
    case 2:
      top ^= top >> 7;
      break;
    case 3:
      top = top * 33 + *code++;
      break;
    case 4:
      top = -top;
      break;
    case 5:
      code += top & 1;
      break;
    case 6:
      top = top << 13 | top >> 51;
      break;
    case 7:
      top -= (int8_t)*code++;
      break;
    case 8:
      stack[*code++] = top;
      break;
    case 9:
      top |= stack[*code++] & 0xff00;
      break;
    default:
      ++top;
    }
  }
  stack[256] = top;
}
