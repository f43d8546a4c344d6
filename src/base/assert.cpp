#include "base/assert.h"

#include <cstdio>
#include <cstdlib>

namespace hunch::internal {

void fail_check(const char* condition, const char* file, int line) {
  std::fflush(stdout);
  std::fprintf(stderr, "hunch: internal error: %s (%s:%d)\n", condition, file, line);
  std::abort();
}

}  // namespace hunch::internal
