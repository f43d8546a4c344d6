// The floating-point mode that the language needs, whichever one the host has chosen.
#pragma once

#include <cstdint>

#ifndef __x86_64__
#include <cfenv>
#endif

#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__
#error "Scripts need exact arithmetic, infinities and NaN: compile with -fno-fast-math"
#endif

namespace hunch::internal::platform {

// While one exists, its thread rounds to nearest, keeps denormals and traps on nothing. A compiler
// may move arithmetic on local variables past its ends, but none that is behind a call.
class StandardFloatMode {
 public:
  StandardFloatMode();
  StandardFloatMode(const StandardFloatMode&) = delete;
  ~StandardFloatMode();

 private:
#ifdef __x86_64__
  static constexpr uint32_t standard_sse = 0x1f80;
  static constexpr uint32_t sse_status_flags = 0x3f;
  static constexpr uint16_t standard_x87 = 0x37f;

  bool was_standard() const {
    return (outer_sse_ & ~sse_status_flags) == standard_sse && outer_x87_ == standard_x87;
  }
  // An x87 exception that was noted while it was masked would trap once it is not.
  static void set(uint32_t sse, uint16_t x87) {
    asm volatile("ldmxcsr %0; fnclex; fldcw %1" : : "m"(sse), "m"(x87) : "memory");
  }

  uint32_t outer_sse_;
  uint16_t outer_x87_;  // the C library reads the direction of rounding from this one
#else
  std::fenv_t outer_;
#endif
};

#ifdef __x86_64__

// Reading the mode is several times as fast as setting it.
inline StandardFloatMode::StandardFloatMode() {
  asm volatile("stmxcsr %0; fnstcw %1" : "=m"(outer_sse_), "=m"(outer_x87_));
  if (!was_standard()) [[unlikely]]
    set(standard_sse, standard_x87);
}

inline StandardFloatMode::~StandardFloatMode() {
  if (!was_standard()) [[unlikely]]
    set(outer_sse_, outer_x87_);
}

#else

inline StandardFloatMode::StandardFloatMode() {
  std::fegetenv(&outer_);
  std::fesetenv(FE_DFL_ENV);
}

inline StandardFloatMode::~StandardFloatMode() { std::fesetenv(&outer_); }

#endif

}  // namespace hunch::internal::platform
