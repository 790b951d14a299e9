// Stands in for Csmith's header. The checksum lives in random_c.c, so that it
// is not compiled again with every program.
#include <limits.h>
#include <stdint.h>

#define NO_PRINTF
#define STATIC static
#define UNDEFINED(value) (value)
#define LOG_INDEX
#define LOG_EXEC
#define FUNC_NAME(name) safe_##name
#define UNSAFE_FLOAT
#include <safe_math.h>

extern uint64_t crc32_context;
int printf(const char *, ...);
void transparent_crc(uint64_t value, const char *name, int verbose);
#define platform_main_begin()
#define crc32_gentab()
#define platform_main_end(checksum, verbose)
