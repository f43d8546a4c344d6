// Runs a plain loop with the widest vectors that the processor has.
//
// The loop is compiled once for each width. It must have no branches, and its file needs -O3.
#pragma once

#include "platform/processor.h"

namespace hunch::internal::platform {

#if defined(__x86_64__)

#define HUNCH_AVX512 "avx512bw,avx512vl,avx512vbmi,avx512vbmi2,bmi2,popcnt"

template <typename Loop>
[[gnu::target(HUNCH_AVX512), gnu::flatten, gnu::noinline]] auto run_with_avx512(Loop loop) {
  return loop();
}
template <typename Loop>
[[gnu::target("avx2"), gnu::flatten, gnu::noinline]] auto run_with_avx2(Loop loop) {
  return loop();
}

#endif

template <typename Loop>
auto vectorized(Loop loop) {
#if defined(__x86_64__)
  if (processor().has_avx512) return run_with_avx512(loop);
  if (processor().has_avx2) return run_with_avx2(loop);
#endif
  return loop();
}

}  // namespace hunch::internal::platform
