// Checks of the engine's own invariants. Nothing that a script does may fail one.
#pragma once

namespace hunch::internal {

#ifdef NDEBUG
inline constexpr bool is_debug_build = false;
#else
inline constexpr bool is_debug_build = true;
#endif

[[noreturn]] void fail_check(const char* condition, const char* file, int line);

}  // namespace hunch::internal

#define HUNCH_LIKELY(condition) __builtin_expect(static_cast<bool>(condition), 1)
#define HUNCH_UNLIKELY(condition) __builtin_expect(static_cast<bool>(condition), 0)

// Checked in every build.
#define HUNCH_CHECK(condition)                    \
  (HUNCH_LIKELY(condition) ? static_cast<void>(0) \
                           : ::hunch::internal::fail_check(#condition, __FILE__, __LINE__))

// Checked in debug builds, and only compiled in the others.
#define HUNCH_ASSERT(condition) \
  (::hunch::internal::is_debug_build ? HUNCH_CHECK(condition) : static_cast<void>(0))

#define HUNCH_UNREACHABLE() ::hunch::internal::fail_check("unreachable", __FILE__, __LINE__)
