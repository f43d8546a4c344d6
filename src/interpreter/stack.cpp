// Reserves the interpreter's stack.
#include "interpreter/stack.h"

#include <sys/mman.h>

namespace hunch::internal::interpreter {

namespace {

// Room for 10,000 frames of 140 registers each.
constexpr size_t usable_bytes = 12 << 20;
// For frames that deoptimization rebuilds, which has no good way to fail.
constexpr size_t reserve_bytes = 4 << 20;

}  // namespace

// Without the memory, the stack has no room, and every call reports an overflow.
Stack::Stack(Runtime& runtime) {
  void* memory = mmap(nullptr, usable_bytes + reserve_bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) return;
  top = base_ = static_cast<Value*>(memory);
  limit_ = base_ + usable_bytes / sizeof(Value);
  end_ = limit_ + reserve_bytes / sizeof(Value);
}

Stack::~Stack() {
  if (base_ != nullptr) munmap(base_, usable_bytes + reserve_bytes);
}

}  // namespace hunch::internal::interpreter
