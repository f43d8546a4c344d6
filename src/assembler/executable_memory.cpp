// Best-fit allocation of machine code in one region, and the flipping of its page protections.
#include "assembler/executable_memory.h"

#include <algorithm>
#include <cstring>

#include "base/assert.h"
#include "base/limits.h"
#include "platform/instruction_cache.h"
#include "platform/memory.h"
#include "platform/processor.h"

namespace hunch::internal {
namespace {

using platform::Access;
using platform::page_size;

size_t round_down(size_t value, size_t unit) { return value & ~(unit - 1); }
size_t round_up(size_t value, size_t unit) { return round_down(value + unit - 1, unit); }

size_t footprint(size_t bytes) {
  return round_up(std::max<size_t>(bytes, 1), ExecutableMemory::alignment);
}

// On a processor whose calls reach 2 GB, those to the engine's own code are then direct, which is
// several times as fast.
void* map_near_engine() {
  constexpr size_t capacity = ExecutableMemory::capacity;
  uintptr_t engine = round_down(reinterpret_cast<uintptr_t>(&page_size), capacity);
  for (int step : {-2, -3, -4, -5, -6, 5, 4}) {
    uintptr_t hint = engine + step * capacity;
    platform::Mapping region = platform::map_pages(capacity, Access::None, hint);
    if (region.base != nullptr && reinterpret_cast<uintptr_t>(region.base) == hint)
      return region.base;
    platform::unmap(region);
  }
  return platform::map_pages(capacity, Access::None).base;
}

// Hardened systems allow the mapping, and refuse only the step from writable to executable. A
// process may enter such a state at any time. The region's last page is kept for trying it.
bool can_become_executable(void* region) {
  void* page = static_cast<uint8_t*>(region) + ExecutableMemory::capacity - page_size();
  return platform::set_access(page, page_size(), Access::ReadWrite) &&
         platform::set_access(page, page_size(), Access::ReadExecute);
}

}  // namespace

CodeBlock::~CodeBlock() {
  if (owner_ != nullptr) owner_->free(address_, size_);
}

bool CodeBlock::write(std::span<const uint8_t> bytes, size_t offset) {
  HUNCH_CHECK(offset <= size_ && bytes.size() <= size_ - offset);
  if (bytes.empty()) return true;
  if (!can_become_executable(owner_->base_)) return false;
  size_t start = address_ + offset - owner_->base_;
  size_t first_page = round_down(start, page_size());
  uint8_t* pages = owner_->base_ + first_page;
  size_t length = round_up(start + bytes.size(), page_size()) - first_page;
  if (!platform::set_access(pages, length, Access::ReadWrite)) return false;
  std::memcpy(address_ + offset, bytes.data(), bytes.size());
  // Other code may live on these pages, so there is no way back if this fails.
  HUNCH_CHECK(platform::set_access(pages, length, Access::ReadExecute));
  platform::publish_instructions(address_ + offset, bytes.size());
  return true;
}

ExecutableMemory::~ExecutableMemory() {
  HUNCH_ASSERT(bytes_in_use_ == 0);
  if (base_ != nullptr) platform::unmap({base_, capacity});
}

bool ExecutableMemory::is_available() {
  if (platform::can_run_generated_code && !std::exchange(has_tried_to_reserve_, true)) reserve();
  return base_ != nullptr;
}

void ExecutableMemory::reserve() {
  void* region = map_near_engine();
  if (region == nullptr) return;
  if (!can_become_executable(region)) {
    platform::unmap({region, capacity});
    return;
  }
  base_ = static_cast<uint8_t*>(region);
  add_gap(0, capacity - page_size());
}

CodeBlock ExecutableMemory::allocate(size_t bytes) {
  if (bytes > capacity || !is_available()) return {};
  size_t size = footprint(bytes);
  auto best = gaps_by_size_.lower_bound({size, 0});
  if (best == gaps_by_size_.end() || !limits_.try_charge(size)) return {};
  auto [gap_size, offset] = *best;
  remove_gap(gaps_.find(offset));
  if (gap_size > size) add_gap(offset + size, gap_size - size);
  bytes_in_use_ += size;
  return CodeBlock(*this, base_ + offset, bytes);
}

void ExecutableMemory::free(const uint8_t* address, size_t bytes) {
  size_t size = footprint(bytes);
  limits_.release(size);
  bytes_in_use_ -= size;

  size_t offset = address - base_;
  size_t start = offset;
  size_t end = offset + size;
  if (auto after = gaps_.find(end); after != gaps_.end()) {
    end += after->second;
    remove_gap(after);
  }
  if (auto before = gaps_.lower_bound(start); before != gaps_.begin()) {
    --before;
    if (before->first + before->second == start) {
      start = before->first;
      remove_gap(before);
    }
  }
  add_gap(start, end - start);

  // Code that is thrown away is mostly replaced soon, so its pages go back only now and then.
  constexpr size_t most_idle_bytes = 1 << 20;
  idle_bytes_ += size;
  if (idle_bytes_ <= most_idle_bytes) return;
  idle_bytes_ = 0;
  for (auto gap = gaps_by_size_.lower_bound({page_size(), 0}); gap != gaps_by_size_.end(); ++gap) {
    auto [gap_size, gap_offset] = *gap;
    platform::release_inner_pages(base_ + gap_offset, base_ + gap_offset + gap_size);
  }
}

void ExecutableMemory::add_gap(size_t offset, size_t size) {
  gaps_.emplace(offset, size);
  gaps_by_size_.emplace(size, offset);
}

void ExecutableMemory::remove_gap(Gaps::iterator gap) {
  gaps_by_size_.erase({gap->second, gap->first});
  gaps_.erase(gap);
}

}  // namespace hunch::internal
