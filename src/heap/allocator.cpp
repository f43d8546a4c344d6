#include "heap/allocator.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "base/sanitizer.h"

namespace hunch::internal {
namespace {

// A run is zeroed when it is handed out, and should still be in the nearest cache when it is used.
constexpr size_t run_size = 4 << 10;

constexpr size_t inline_class_count = Heap::largest_inline_size / 8 + 1;

// Beyond the inline sizes, each class is the largest size of which so many fit in a block.
constexpr std::array cells_per_block = {56, 48, 42, 36, 31, 26, 22, 19, 16, 14,
                                        12, 10, 8,  7,  6,  5,  4,  3,  2};
static_assert(inline_class_count + cells_per_block.size() == Allocator::size_class_count);

constexpr size_t size_of_class(size_t index) {
  if (index < inline_class_count) return std::max<size_t>(index, 1) * 8;
  return block_size / cells_per_block[index - inline_class_count] / 8 * 8;
}

constexpr auto class_by_words = [] {
  std::array<uint8_t, Allocator::largest_small_size / 8 + 1> classes = {};
  uint8_t index = 0;
  for (size_t words = 1; words < classes.size(); words++) {
    if (index == 0 || size_of_class(index) < words * 8) index++;
    classes[words] = index;
  }
  return classes;
}();

size_t blocks_for(size_t bytes) { return (bytes + block_size - 1) / block_size; }

void fill(uintptr_t address, int byte, size_t bytes) {
  std::memset(reinterpret_cast<void*>(address), byte, bytes);
}

// What `refill` will read first. After a sweep of a large heap, none of it is in the cache.
void prefetch_block(const BlockSpace& space, BlockIndex index) {
  constexpr size_t line = 64;
  uintptr_t address = space.address_of(index);
  __builtin_prefetch(&space[index]);
  for (size_t offset = 0; offset < block_size; offset += line / 8 * MarkBits::bytes_per_word) {
    __builtin_prefetch(space.marks().word_for(address + offset));
    __builtin_prefetch(reinterpret_cast<void*>(address + offset), 1);
  }
}

}  // namespace

Allocator::Allocator(BlockSpace& space, const Limits& limits, Heap::FreeRun* inline_runs)
    : space_(space), limits_(limits) {
  for (size_t index = 0; index < size_class_count; index++) {
    SizeClass& size_class = size_classes_[index];
    uint32_t cell_size = size_of_class(index);
    size_class.run = index < inline_class_count ? inline_runs + index : &size_class.own_run;
    size_class.cell_size = cell_size;
    size_class.longest_run = (run_size + cell_size - 1) / cell_size * cell_size;
  }
}

void* Allocator::allocate(size_t bytes, size_t allowance) {
  if (HUNCH_UNLIKELY(bytes > largest_small_size)) return allocate_large(bytes);
  SizeClass& size_class = size_classes_[class_by_words[(bytes + 7) / 8]];
  Heap::FreeRun& run = *size_class.run;
  if (run.next == run.end && !try_next_run(run) && !refill(size_class, allowance)) return nullptr;
  return std::exchange(run.next, run.next + size_class.cell_size);
}

size_t Allocator::unused_bytes() const {
  size_t bytes = 0;
  for (const SizeClass& each : size_classes_) {
    bytes += each.run->end - each.run->next;
    for (uint64_t later = each.run->later; later != 0;) {
      auto link = *reinterpret_cast<Heap::LaterRun*>(heap_base_of(each.run->end) + later);
      bytes += link.size;
      later = link.later;
    }
  }
  return bytes;
}

bool Allocator::start_next_block(SizeClass& size_class) {
  if (size_class.current != no_block) {
    space_[size_class.current].allocated_end =
        size_class.end - space_.address_of(size_class.current);
  }
  BlockIndex index = size_class.next;
  size_class.is_empty = index == no_block;
  if (index != no_block) {
    size_class.next = space_[index].link;
    size_class.is_zeroed = false;
    if (size_class.next != no_block) prefetch_block(space_, size_class.next);
  } else {
    index = space_.take_for_small_cells();
    if (index == no_block) return false;
    size_class.is_zeroed = !space_[index].is_dirty;
    space_[index] = {.cell_size = size_class.cell_size,
                     .use = Block::Use::Small,
                     .size_class = static_cast<uint8_t>(&size_class - size_classes_),
                     .sweep = sweep_};
  }
  uint32_t used_size = block_size - uint32_t{block_size} % size_class.cell_size;
  space_[index].is_young = true;
  young_blocks_.push_back(index);
  size_class.current = index;
  size_class.cursor = space_.address_of(index);
  size_class.end = size_class.cursor + used_size;
  return true;
}

inline uintptr_t Allocator::skip_old_cells(const SizeClass& size_class, uintptr_t from) const {
  if (size_class.is_empty) return from;
  while (from != size_class.end && space_.marks().contains(from)) from += size_class.cell_size;
  return from;
}

bool Allocator::refill(SizeClass& size_class, size_t allowance) {
  uintptr_t begin = skip_old_cells(size_class, size_class.cursor);
  while (begin == size_class.end) {
    if (!start_next_block(size_class)) return false;
    begin = skip_old_cells(size_class, size_class.cursor);
  }

  size_t cell_size = size_class.cell_size;
  size_t wanted = size_class.longest_run;
  if (HUNCH_UNLIKELY(allowance < wanted)) wanted = (allowance / cell_size + 1) * cell_size;
  Heap::LaterRun first = {};
  Heap::LaterRun* last = &first;
  while (wanted != 0 && begin != size_class.end) {
    uintptr_t end = std::min(size_class.end, begin + wanted);
    if (!size_class.is_empty) end = space_.marks().find_next(begin, end);
    auto size = static_cast<uint32_t>(end - begin);
    unpoison(begin, size);
    if (!size_class.is_zeroed) fill(begin, 0, size);
    last->later = static_cast<uint32_t>(begin);
    last = reinterpret_cast<Heap::LaterRun*>(begin);
    last->size = size;
    wanted -= size;
    allocated_bytes_ += size;
    run_count_++;
    begin = skip_old_cells(size_class, end);
  }
  size_class.cursor = begin;
  *size_class.run = {.end = reinterpret_cast<char*>(begin), .later = first.later};
  return try_next_run(*size_class.run);
}

void* Allocator::allocate_large(size_t bytes) {
  if (bytes > space_.size()) return nullptr;
  bytes = (bytes + 7) & ~size_t{7};
  size_t count = blocks_for(bytes);
  BlockIndex first = space_.take(count);
  if (first == no_block) return nullptr;

  uintptr_t address = space_.address_of(first);
  unpoison(address, bytes);
  for (size_t i = 0; i < count; i++) {
    Block& block = space_[first + i];
    size_t offset = i * block_size;
    if (block.is_dirty) fill(address + offset, 0, std::min(block_size, bytes - offset));
    block = {.link = first, .use = Block::Use::LargeRest};
  }
  space_[first] = {.cell_size = static_cast<uint32_t>(bytes),
                   .use = Block::Use::Large,
                   .is_young = true,
                   .sweep = sweep_};
  young_blocks_.push_back(first);
  allocated_bytes_ += count * block_size;
  return reinterpret_cast<void*>(address);
}

void Allocator::note_ends_of_runs() {
  for (const SizeClass& size_class : size_classes_) {
    if (size_class.current == no_block) continue;
    auto next = reinterpret_cast<uintptr_t>(size_class.run->next);
    space_[size_class.current].allocated_end = next - space_.address_of(size_class.current);
  }
}

Cell* Allocator::find_cell(uintptr_t address) const {
  if (address - space_.begin() >= space_.frontier() * block_size) return nullptr;
  BlockIndex index = space_.index_of(address);
  if (space_[index].use == Block::Use::LargeRest) index = space_[index].link;
  const Block& block = space_[index];
  uintptr_t start = space_.address_of(index);
  auto offset = static_cast<uint32_t>(address - start);
  if (block.use == Block::Use::Large) {
    return offset < block.cell_size ? reinterpret_cast<Cell*>(start) : nullptr;
  }
  if (block.use != Block::Use::Small) return nullptr;
  offset -= offset % block.cell_size;
  bool exists = offset < block.allocated_end || space_.marks().contains(start + offset);
  return exists ? reinterpret_cast<Cell*>(start + offset) : nullptr;
}

// Both go backwards, which leaves the blocks of each class to be used in the order of addresses.
void Allocator::finish_young_collection() {
  for (SizeClass& size_class : size_classes_) {
    *size_class.run = {};
    size_class.current = no_block;
    size_class.cursor = size_class.end = 0;
  }
  // Counting runs lengthens the pause. The blocks that had old cells were taken first.
  constexpr size_t most_counted = 1024;
  for (size_t i = young_blocks_.size(); i-- > 0;) sort_block(young_blocks_[i], i < most_counted);
  young_blocks_.clear();
  allocated_bytes_ = 0;
  run_count_ = 0;
}

void Allocator::begin_sweep() {
  for (SizeClass& size_class : size_classes_) size_class.next = no_block;
  space_.review_shunned_blocks();
  passed_over_bytes_ = 0;
  sweep_ = !sweep_;
  unswept_end_ = space_.frontier();
}

bool Allocator::sweep(Budget& budget) {
  for (; unswept_end_ != 0 && !budget.is_spent(); budget.spend(block_size / 64)) {
    const Block& block = space_[--unswept_end_];
    if (block.holds_cells() && !block.is_young && block.sweep != sweep_)
      sort_block(unswept_end_, false);
  }
  return unswept_end_ == 0;
}

// Frees the block, queues it to be allocated from, or leaves it alone as too full for that.
void Allocator::sort_block(BlockIndex index, bool may_pass_over) {
  Block& block = space_[index];
  bool is_swept_now = block.sweep != sweep_;
  if (is_swept_now) {
    size_t count = space_.forget_unreached(index);
    block.marked_count -= count;
    block.sweep = sweep_;
    swept_bytes_ += count * block.cell_size;
  }
  if (has_address_sanitizer || scribbles_) spoil_dead_cells(index);
  block.allocated_end = 0;
  block.is_young = false;
  if (block.marked_count == 0) {
    space_.release(index, blocks_for(block.cell_size));
    return;
  }
  size_t free_bytes_wanted = std::max<size_t>(block.cell_size, block_size / (is_swept_now ? 8 : 4));
  size_t used_bytes = size_t{block.marked_count} * block.cell_size;
  if (used_bytes + free_bytes_wanted > block_size) return;
  if (may_pass_over && !is_swept_now && try_pass_over(index, block_size - used_bytes)) return;
  block.link = std::exchange(size_classes_[block.size_class].next, index);
}

// Each run costs a few mispredicted branches, at every young collection again. So a block whose
// runs are short rests until the next sweep, as long as the room lost in that way is small.
bool Allocator::try_pass_over(BlockIndex index, size_t free_bytes) {
  constexpr size_t worthwhile_run = 256;
  constexpr size_t small_heap = 12 << 20;
  size_t used = limits_.memory_used();
  const Block& block = space_[index];
  size_t affordable =
      std::min(limits_.memory_limit() / 32, (used - std::min(used, small_heap)) / 4);
  if (block.cell_size >= worthwhile_run || block.marked_count * worthwhile_run <= free_bytes ||
      passed_over_bytes_ + free_bytes > affordable) {
    return false;
  }
  uintptr_t begin = space_.address_of(index);
  size_t runs = space_.marks().count_clusters(begin, begin + block_size, block.cell_size);
  if (runs * worthwhile_run <= free_bytes) return false;
  passed_over_bytes_ += free_bytes;
  return true;
}

void Allocator::spoil_dead_cells(BlockIndex index) {
  const Block& block = space_[index];
  uintptr_t begin = space_.address_of(index);
  uintptr_t end = begin + std::max<size_t>(block.cell_size, block_size);
  while (begin < end) {
    uintptr_t survivor = space_.marks().find_next(begin, end);
    if (scribbles_) {
      unpoison(begin, survivor - begin);
      fill(begin, 0xd8, survivor - begin);
    }
    poison(begin, survivor - begin);
    begin = survivor + block.cell_size;
  }
}

}  // namespace hunch::internal
