// Counts keys in an open-addressed table of structures.
// Inputs: index
// Held out: yes
#include <stdint.h>

struct Slot {
  uint64_t key;
  uint32_t count, last;
};

void kernel(struct Slot *restrict table, const uint32_t *keys, const void *b,
            long n) {
  for (long i = 0; i < n; ++i) {
    uint64_t key = keys[i] + 1;
    uint32_t slot = key * 0x9e3779b97f4a7c15 >> 52;
    while (table[slot].key && table[slot].key != key)
      slot = (slot + 1) & 4095;
    table[slot].key = key;
    table[slot].count++;
    table[slot].last = i;
  }
}
