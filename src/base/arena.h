// Bump allocation for things that die together, such as a syntax tree or a compiler graph.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

#include "base/assert.h"
#include "base/sanitizer.h"

namespace hunch::internal {

class Limits;

// Runs no destructors. Its chunks are charged to the memory budget.
class Arena {
  struct Chunk;

 public:
  explicit Arena(Limits& limits) : limits_(limits) {}
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena() { rewind({}); }

  Limits& limits() const { return limits_; }

  // Aligned to eight bytes.
  void* allocate(size_t bytes) {
    bytes = (bytes + 7) & ~size_t{7};
    if (HUNCH_UNLIKELY(bytes > static_cast<size_t>(end_ - next_))) add_chunk(bytes);
    if constexpr (has_address_sanitizer) unpoison(reinterpret_cast<uintptr_t>(next_), bytes);
    return std::exchange(next_, next_ + bytes);
  }

  template <typename T, typename... Arguments>
  T* make(Arguments&&... arguments) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= 8);
    return new (allocate(sizeof(T))) T(std::forward<Arguments>(arguments)...);
  }

  // The elements are value-initialized.
  template <typename T>
  std::span<T> make_array(size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= 8);
    T* items = static_cast<T*>(allocate(count * sizeof(T)));
    for (size_t i = 0; i < count; i++) new (items + i) T();
    return {items, count};
  }

  template <typename T>
  std::span<T> copy(std::span<const T> source) {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= 8);
    T* items = static_cast<T*>(allocate(source.size_bytes()));
    if (!source.empty()) std::memcpy(items, source.data(), source.size_bytes());
    return {items, source.size()};
  }

  // `rewind` frees everything that was allocated after `position` was called.
  struct Position {
    Chunk* chunk = nullptr;
    char* next = nullptr;
  };
  Position position() const { return {chunk_, next_}; }
  void rewind(Position position);

 private:
  void add_chunk(size_t at_least);
  void set_free_space(char* next);

  Limits& limits_;
  Chunk* chunk_ = nullptr;
  char* next_ = nullptr;
  char* end_ = nullptr;
};

// A growable array in an arena. It does not remember the arena, which keeps it to two words. A copy
// shares the elements.
template <typename T>
class ArenaVector {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  void push_back(Arena& arena, T item) {
    if (size_ == capacity_) reserve(arena, capacity_ == 0 ? 4 : capacity_ * 2);
    items_[size_++] = item;
  }
  void insert(Arena& arena, uint32_t index, T item) {
    push_back(arena, item);
    std::memmove(items_ + index + 1, items_ + index, (size_ - 1 - index) * sizeof(T));
    items_[index] = item;
  }
  void reserve(Arena& arena, uint32_t capacity) {
    if (capacity <= capacity_) return;
    T* items = static_cast<T*>(arena.allocate(capacity * sizeof(T)));
    if (size_ != 0) std::memcpy(items, items_, size_ * sizeof(T));
    items_ = items;
    capacity_ = capacity;
  }
  void erase(uint32_t index) {
    std::memmove(items_ + index, items_ + index + 1, (size_ - 1 - index) * sizeof(T));
    size_--;
  }
  // The predicate sees each item once, in order.
  template <typename Predicate>
  void erase_if(Predicate predicate) {
    uint32_t kept = 0;
    for (T item : span()) {
      if (!predicate(item)) items_[kept++] = item;
    }
    size_ = kept;
  }
  void pop_back() { size_--; }
  void truncate(uint32_t size) {
    HUNCH_ASSERT(size <= size_);
    size_ = size;
  }

  uint32_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T& operator[](size_t index) const {
    HUNCH_ASSERT(index < size_);
    return items_[index];
  }
  T& back() const { return (*this)[size_ - 1]; }
  T* begin() const { return items_; }
  T* end() const { return items_ + size_; }
  std::span<T> span() const { return {items_, size_}; }

 private:
  T* items_ = nullptr;
  uint32_t size_ = 0;
  uint32_t capacity_ = 0;
};

}  // namespace hunch::internal
