// Which instructions the processor has, beyond those of every x86-64.
#pragma once

namespace hunch::internal::platform {

struct Processor {
  bool has_sse41 = false;
  bool has_avx = false;
  bool has_avx2 = false;
  bool has_bmi2 = false;
  // With VBMI2. The earlier processors that have AVX-512 slow their clocks for it.
  bool has_avx512 = false;
};

Processor detect_processor();
inline const Processor& processor() {
  static const Processor known = detect_processor();
  return known;
}

}  // namespace hunch::internal::platform
