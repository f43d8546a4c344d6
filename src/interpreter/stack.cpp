// Reserves the interpreter's stack.
#include "interpreter/stack.h"

#include <algorithm>

#include "platform/memory.h"

namespace hunch::internal::interpreter {

namespace {

// Room for 10,000 frames of 140 registers each.
constexpr size_t usable_bytes = 12 << 20;
// For frames that deoptimization rebuilds, which has no good way to fail.
constexpr size_t reserve_bytes = 4 << 20;
constexpr size_t step_words = (64 << 10) / sizeof(Value);

}  // namespace

// Without the memory, the stack has no room, and every call reports an overflow.
Stack::Stack(Runtime& runtime) : charge_(runtime.limits()) {
  void* memory =
      platform::map_pages(usable_bytes + reserve_bytes, platform::Access::ReadWrite).base;
  if (memory == nullptr) return;
  top = limit_ = base_ = static_cast<Value*>(memory);
  // Under a small budget too, endless recursion ends in an error that a script can catch.
  size_t bytes = std::min(usable_bytes, runtime.limits().memory_limit() / 2);
  usable_end_ = base_ + std::max<size_t>(bytes / sizeof(Value) / step_words, 1) * step_words;
  end_ = usable_end_ + reserve_bytes / sizeof(Value);
}

Stack::~Stack() {
  if (base_ != nullptr) platform::unmap({base_, usable_bytes + reserve_bytes});
}

Value* Stack::end_of_step_with(size_t words) const {
  return base_ + (top - base_ + words + step_words - 1) / step_words * step_words;
}

void Stack::set_limit(Value* limit) {
  limit_ = limit;
  charge_.set((limit - base_) * sizeof(Value));
}

bool Stack::grow(size_t words) {
  if (top + words > usable_end_) return false;
  set_limit(end_of_step_with(words));
  return true;
}

void Stack::clear_dead_words() {
  constexpr ptrdiff_t most = 2048;
  std::fill_n(top, std::min(limit_ - top, most), Value());
}

// Gives back what a deep recursion has left unused.
void Stack::drop_dead_roots(Tracer& tracer) {
  if (!tracer.is_full_collection() || base_ == nullptr) return;
  Value* kept_end = end_of_step_with(step_words);
  if (kept_end >= limit_) return;
  platform::release_pages(kept_end, (limit_ - kept_end) * sizeof(Value));
  set_limit(kept_end);
}

}  // namespace hunch::internal::interpreter
