#include "runtime/long_work.h"

#include <cstring>
#include <functional>

namespace hunch::internal {

namespace {

// Large enough for the C library to choose its fastest way.
constexpr size_t bytes_in_piece = 8 << 20;

}  // namespace

Result<void> move_bytes(Runtime& runtime, void* to, const void* from, size_t count) {
  bool goes_forwards = std::less<const void*>()(to, from);
  for (size_t done = 0; done < count; done += bytes_in_piece) {
    if (done != 0) TRY(runtime.poll_for_stop());
    size_t size = std::min(count - done, bytes_in_piece);
    size_t offset = goes_forwards ? done : count - done - size;
    std::memmove(static_cast<char*>(to) + offset, static_cast<const char*>(from) + offset, size);
  }
  return {};
}

Result<void> fill_bytes(Runtime& runtime, void* to, uint8_t byte, size_t count) {
  for (size_t done = 0; done < count; done += bytes_in_piece) {
    if (done != 0) TRY(runtime.poll_for_stop());
    std::memset(static_cast<char*>(to) + done, byte, std::min(count - done, bytes_in_piece));
  }
  return {};
}

bool try_touch_many_pages(const Limits& limits, void* memory, size_t bytes) {
  constexpr size_t smallest_page = 4096;
  for (size_t offset = 0; offset < bytes; offset += smallest_page) {
    if (limits.must_stop()) return false;
    static_cast<volatile char*>(memory)[offset] = 0;
  }
  return true;
}

}  // namespace hunch::internal
