// The pages that hold a runtime's machine code.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <utility>

namespace hunch::internal {

class ExecutableMemory;
class Limits;

// Owns a range of executable memory. It must not outlive the `ExecutableMemory` that made it.
class CodeBlock {
 public:
  CodeBlock() = default;
  CodeBlock(CodeBlock&& other) noexcept { swap(other); }
  CodeBlock& operator=(CodeBlock&& other) noexcept {
    CodeBlock(std::move(other)).swap(*this);
    return *this;
  }
  ~CodeBlock();

  explicit operator bool() const { return address_ != nullptr; }
  const uint8_t* address() const { return address_; }
  size_t size() const { return size_; }
  bool contains(const void* pointer) const {
    return reinterpret_cast<uintptr_t>(pointer) - reinterpret_cast<uintptr_t>(address_) < size_;
  }

  // Costs two system calls, and neighbouring code cannot run in between: call it on the runtime's
  // own thread. False if the system refuses, and then the block must not be run.
  [[nodiscard]] bool write(std::span<const uint8_t> bytes, size_t offset = 0);

 private:
  friend class ExecutableMemory;

  CodeBlock(ExecutableMemory& owner, uint8_t* address, size_t size)
      : owner_(&owner), address_(address), size_(size) {}
  void swap(CodeBlock& other) {
    std::swap(owner_, other.owner_);
    std::swap(address_, other.address_);
    std::swap(size_, other.size_);
  }

  ExecutableMemory* owner_ = nullptr;
  uint8_t* address_ = nullptr;
  size_t size_ = 0;
};

// One contiguous region, so that calls within it are mostly direct. It is
// reserved on first use. Its pages are private, and never writable and executable at once.
class ExecutableMemory {
 public:
  static constexpr size_t capacity = size_t{256} << 20;
  static constexpr size_t alignment = 64;

  explicit ExecutableMemory(Limits& limits) : limits_(limits) {}
  ExecutableMemory(const ExecutableMemory&) = delete;
  ExecutableMemory& operator=(const ExecutableMemory&) = delete;
  ~ExecutableMemory();

  // False if the system refuses executable memory, or there is no assembler for the processor.
  bool is_available();

  // The block is empty if memory is not available, or the region or the budget is used up.
  CodeBlock allocate(size_t bytes);

  bool contains(const void* pointer) const {
    return base_ != nullptr &&
           reinterpret_cast<uintptr_t>(pointer) - reinterpret_cast<uintptr_t>(base_) < capacity;
  }

 private:
  friend class CodeBlock;
  using Gaps = std::map<size_t, size_t>;

  void reserve();
  void free(const uint8_t* address, size_t bytes);
  void add_gap(size_t offset, size_t size);
  void remove_gap(Gaps::iterator gap);

  Limits& limits_;
  bool has_tried_to_reserve_ = false;
  uint8_t* base_ = nullptr;
  size_t bytes_in_use_ = 0;
  size_t idle_bytes_ = 0;  // freed since pages last went back to the system
  // The free ranges, of which no two touch: offset to size, and the same as (size, offset).
  Gaps gaps_;
  std::set<std::pair<size_t, size_t>> gaps_by_size_;
};

}  // namespace hunch::internal
