// CHECK(condition) ends the program with a message unless the condition holds.
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition)                                                       \
  ((condition)                                                                 \
       ? (void)0                                                               \
       : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition),      \
          exit(1)))
#define NOINLINE __attribute__((noinline))

// Makes the optimiser forget what it knows of the memory at an address.
#define ESCAPE(address) __asm__ volatile("" : : "r"(address) : "memory")
