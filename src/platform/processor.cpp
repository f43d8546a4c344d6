// Asks glibc, which knows already. `__builtin_cpu_supports` would ask the processor again as the
// program starts, which under a hypervisor takes a tenth of a millisecond.
#include "platform/processor.h"

#if defined(__x86_64__) && __has_include(<sys/platform/x86.h>)
#include <sys/platform/x86.h>
#define HUNCH_HAS(glibc_name, compiler_name) CPU_FEATURE_ACTIVE(glibc_name)
#elif defined(__x86_64__)
#define HUNCH_HAS(glibc_name, compiler_name) (__builtin_cpu_supports(compiler_name) != 0)
#else
#define HUNCH_HAS(glibc_name, compiler_name) false
#endif

#ifdef __aarch64__
#include <sys/auxv.h>
#endif

namespace hunch::internal::platform {

Processor detect_processor() {
#ifdef __aarch64__
  return {.has_javascript_conversion = (getauxval(AT_HWCAP) & HWCAP_JSCVT) != 0};
#else
  return {.has_sse41 = HUNCH_HAS(SSE4_1, "sse4.1"),
          .has_avx = HUNCH_HAS(AVX, "avx"),
          .has_avx2 = HUNCH_HAS(AVX2, "avx2"),
          .has_bmi2 = HUNCH_HAS(BMI2, "bmi2"),
          .has_avx512 = HUNCH_HAS(AVX512BW, "avx512bw") && HUNCH_HAS(AVX512VL, "avx512vl") &&
                        HUNCH_HAS(AVX512_VBMI2, "avx512vbmi2")};
#endif
}

}  // namespace hunch::internal::platform
