#include "heap/native_stack.h"

#include <algorithm>
#include <cstring>

#include "base/assert.h"
#include "base/sanitizer.h"

namespace hunch::internal {
namespace {

struct Scanner {
  uintptr_t low;
  size_t size;
  const std::function<void(uintptr_t)>& report;

  [[gnu::no_sanitize_address]] void scan(const void* begin, const void* end) const {
    for (const auto* word = static_cast<const uintptr_t*>(begin); word < end; word++) {
      if (*word - low < size) {
        report(*word);
      } else {
        scan_half(static_cast<uint32_t>(*word));
        scan_half(static_cast<uint32_t>(*word >> 32));
      }
    }
  }

  // Of a pointer that comes from a `CellRef` or goes into one, a C++ compiler may keep only those
  // 32 bits. They name the start of a cell, so this reports an address that is no other cell's end.
  void scan_half(uint32_t half) const {
    uint32_t offset = half - static_cast<uint32_t>(low);
    if (offset < size && half % 8 == 0) report(low + offset + 1);
  }

  // AddressSanitizer moves locals into frames of its own, which the real ones point to.
  [[gnu::no_sanitize_address]] void scan_fake_frames(const void* begin, const void* end) const {
#ifdef HUNCH_ADDRESS_SANITIZER
    void* fake_stack = __asan_get_current_fake_stack();
    if (fake_stack == nullptr) return;
    for (const auto* word = static_cast<void* const*>(begin); word < end; word++) {
      void* frame_begin = nullptr;
      void* frame_end = nullptr;
      if (__asan_addr_is_in_fake_stack(fake_stack, *word, &frame_begin, &frame_end) != nullptr) {
        scan(frame_begin, frame_end);
      }
    }
#endif
  }
};

[[gnu::noinline]] void call_with_top(const std::function<void(const void*)>& action) {
  action(__builtin_frame_address(0));
  asm volatile("" : : : "memory");
}

// Frames are several times as large without optimization, or with a sanitizer.
constexpr size_t scale = is_debug_build || has_address_sanitizer ? 4 : 1;

}  // namespace

StackPlan plan_stack(uintptr_t base, size_t size, platform::StackBounds thread) {
  constexpr size_t usual_margin = scale * (64 << 10);
  constexpr size_t smallest_margin = scale * (40 << 10);
  uintptr_t limit = base - std::min(base, size);
  // Of a fiber, nothing is known but what the host has said.
  if (!thread.contains(base)) return {limit, limit - std::min(limit, usual_margin)};
  size_t margin = std::clamp(thread.size() / 2, smallest_margin, usual_margin);
  return {std::max(limit, thread.low + margin), thread.low};
}

[[gnu::noinline]] void with_registers_on_stack(const std::function<void(const void*)>& action) {
  // Saves every callee-saved register in this frame. Unlike `setjmp`, it scrambles none.
  __builtin_unwind_init();
  call_with_top(action);
  asm volatile("" : : : "memory");  // a tail call would give the frame up first
}

void scan_native_stack(const void* top, const void* base, uintptr_t low, size_t size,
                       const std::function<void(uintptr_t)>& report) {
  Scanner scanner = {low, size, report};
  scanner.scan(top, base);
  scanner.scan_fake_frames(top, base);
}

[[gnu::noinline, gnu::no_sanitize_address]] void clear_dead_stack(uintptr_t limit) {
  constexpr size_t most = scale * (16 << 10);
  auto top = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  if (top <= limit) return;
  size_t bytes = std::min(top - limit, most);
  explicit_bzero(__builtin_alloca(bytes), bytes);
}

}  // namespace hunch::internal
