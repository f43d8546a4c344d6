// The collector's lists of things to do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "base/assert.h"
#include "platform/memory.h"

namespace hunch::internal {

// A list's memory. From this size on it is a mapping, since `realloc` may copy tens of megabytes.
inline constexpr size_t smallest_mapped_list = 1 << 20;
void* grow_list_memory(platform::Mapping memory, size_t size);
void free_list_memory(platform::Mapping memory);

// Unlike a vector, it grows in a short time however large it is.
template <typename T>
class WorkStack {
 public:
  static_assert(std::is_trivially_copyable_v<T>);

  WorkStack() = default;
  WorkStack(const WorkStack&) = delete;
  ~WorkStack() { free_list_memory(memory()); }

  bool empty() const { return top == begin_; }
  size_t size() const { return top - begin_; }
  const T* begin() const { return begin_; }
  const T* end() const { return top; }
  T& operator[](size_t index) { return begin_[index]; }
  T& back() { return top[-1]; }

  void reserve_more(size_t count) {
    if (HUNCH_UNLIKELY(static_cast<size_t>(limit_ - top) < count)) grow(count);
  }
  void push(T item) {
    reserve_more(1);
    *top++ = item;
  }
  T pop() { return *--top; }
  // It keeps only a modest amount of memory.
  void clear() {
    top = begin_;
    if (limit_ - begin_ > 64 << 10) WorkStack().swap(*this);
  }
  // If its memory is a mapping, the action takes that over, and the list is empty.
  template <typename Action>
  void give_up_mapping(Action action) {
    if (memory().size < smallest_mapped_list) return;
    action(memory());
    top = begin_ = limit_ = nullptr;
  }
  void swap(WorkStack& other) {
    std::swap(begin_, other.begin_);
    std::swap(top, other.top);
    std::swap(limit_, other.limit_);
  }

  T* top = nullptr;  // for hot loops, which push and pop through a copy of it

 private:
  platform::Mapping memory() const { return {begin_, (limit_ - begin_) * sizeof(T)}; }
  [[gnu::noinline]] void grow(size_t count) {
    size_t used = size();
    size_t capacity = 2 * (used + count) + 256;
    begin_ = static_cast<T*>(grow_list_memory(memory(), capacity * sizeof(T)));
    top = begin_ + used;
    limit_ = begin_ + capacity;
  }

  T* begin_ = nullptr;
  T* limit_ = nullptr;
};

// In these lists, an address is its low 32 bits.
inline uint32_t low_bits_of(const void* address) {
  return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(address));
}

// Some words of a large cell.
struct Stretch {
  uint32_t begin;
  uint32_t end;
};

struct Ephemeron {
  uint32_t key;
  uint32_t value;
};

// What young collections have come across while a full one is marking, which must look at it too.
struct Changes {
  bool empty() const {
    return targets.empty() && cells.empty() && stretches.empty() && ephemerons.empty();
  }
  void swap(Changes& other) {
    targets.swap(other.targets);
    cells.swap(other.cells);
    stretches.swap(other.stretches);
    ephemerons.swap(other.ephemerons);
  }

  template <typename Action>
  void give_up_mappings(Action action) {
    targets.give_up_mapping(action);
    cells.give_up_mapping(action);
    stretches.give_up_mapping(action);
    ephemerons.give_up_mapping(action);
  }

  WorkStack<uint32_t> targets;  // to be marked
  WorkStack<uint32_t> cells;    // to be traced again, if they are reached
  WorkStack<Stretch> stretches;
  WorkStack<Ephemeron> ephemerons;
};

}  // namespace hunch::internal
