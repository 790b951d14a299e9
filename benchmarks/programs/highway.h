// Highway for one static target, without its compiled library.
#define HWY_COMPILE_ONLY_STATIC
#include <hwy/highway.h>

#include "check.h"

namespace hn = hwy::HWY_NAMESPACE;

void hwy::Abort(const char *file, int line, const char *format, ...) {
  printf("%s:%d: %s\n", file, line, format);
  exit(1);
}
