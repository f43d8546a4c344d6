// Which instructions the processor has, beyond those that all of its kind have.
#pragma once

namespace hunch::internal::platform {

#if defined(__x86_64__) || defined(__aarch64__)
inline constexpr bool can_run_generated_code = true;
#else
inline constexpr bool can_run_generated_code = false;
#endif

struct Processor {
  // Of x86-64.
  bool has_sse41 = false;
  bool has_avx = false;
  bool has_avx2 = false;
  bool has_bmi2 = false;
  // With VBMI2. The earlier processors that have AVX-512 slow their clocks for it.
  bool has_avx512 = false;

  // Of AArch64.
  bool has_javascript_conversion = false;  // `fjcvtzs`, from Armv8.3
};

Processor detect_processor();
inline const Processor& processor() {
  static const Processor known = detect_processor();
  return known;
}

}  // namespace hunch::internal::platform
