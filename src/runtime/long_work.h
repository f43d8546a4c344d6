// Single steps over many megabytes, done in pieces so that a script can be stopped between them.
// None of this collects or runs script.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "runtime/runtime.h"

namespace hunch::internal {

// A few milliseconds of simple work. It is a multiple of three and of four, for base64.
inline constexpr size_t items_in_piece = 3 << 18;

// Calls `step(begin, end)` for each piece of [0, count), in order.
template <typename Step>
Result<void> in_pieces(Runtime& runtime, size_t count, Step step) {
  for (size_t begin = 0;; begin += items_in_piece) {
    size_t end = std::min(count, begin + items_in_piece);
    step(begin, end);
    if (HUNCH_LIKELY(end == count)) return {};
    TRY(runtime.poll_for_stop());
  }
}

// The first index in [begin, end) for which the test fails, or else `end`.
template <typename Test>
Result<uint32_t> skip_while(Runtime& runtime, uint32_t begin, uint32_t end, Test test) {
  for (uint32_t index = begin;;) {
    uint32_t piece_end = std::min<size_t>(end, index + items_in_piece);
    while (index < piece_end && test(index)) index++;
    if (HUNCH_LIKELY(index < piece_end || piece_end == end)) return index;
    TRY(runtime.poll_for_stop());
  }
}

// As `memmove` and `memset`.
Result<void> move_bytes(Runtime& runtime, void* to, const void* from, size_t count);
Result<void> fill_bytes(Runtime& runtime, void* to, uint8_t byte, size_t count);

// Most of the time that it takes to fill new memory goes into getting its pages from the system.
// This gets them, by writing zeros, so that the filling can be one step. False if the script must
// stop.
bool try_touch_many_pages(const Limits& limits, void* memory, size_t bytes);
inline bool try_touch_pages(const Limits& limits, void* memory, size_t bytes) {
  return HUNCH_LIKELY(bytes < (4 << 20)) || try_touch_many_pages(limits, memory, bytes);
}

}  // namespace hunch::internal
