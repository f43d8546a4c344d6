#include "heap/block_space.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "base/sanitizer.h"
#include "heap/heap.h"
#include "platform/memory.h"

namespace hunch::internal {
namespace {

constexpr size_t smallest_region_size = 16 << 20;
constexpr BlockIndex blocks_in_huge_page = huge_page_size / block_size;
constexpr BlockIndex blocks_in_small_pages = blocks_in_huge_page;
constexpr size_t most_shunned = 512;
constexpr size_t mark_words_in_block = block_size / MarkBits::bytes_per_word;

size_t& region_size_at(void* base) {
  return *reinterpret_cast<size_t*>(static_cast<char*>(base) + Heap::owner_size);
}

}  // namespace

void* BlockSpace::reserve_region() {
  platform::Mapping region = platform::map_aligned(heap_region_size, smallest_region_size);
  if (region.base == nullptr) return nullptr;
  platform::set_huge_pages(region.base, region.size, false);
  region_size_at(region.base) = region.size;
  return region.base;
}

void BlockSpace::release_region(void* base) { platform::unmap({base, region_size_at(base)}); }

BlockSpace::BlockSpace(void* base, Limits& limits)
    : limits_(limits), resident_end_(blocks_in_small_pages), sized_end_(blocks_in_small_pages) {
  size_t region_size = region_size_at(base);
  uintptr_t next = reinterpret_cast<uintptr_t>(&region_size_at(base)) + sizeof(Block);
  auto carve = [&](size_t bytes) {
    return reinterpret_cast<void*>(std::exchange(next, next + bytes));
  };
  blocks_ = static_cast<Block*>(carve(region_size / block_size * sizeof(Block)));
  marks_ = MarkBits(static_cast<uint64_t*>(carve(region_size / 64)));
  unreached_ = MarkBits(static_cast<uint64_t*>(carve(region_size / 64)));
  cards_ = static_cast<uint8_t*>(carve(region_size / card_size));
  begin_ = (next + huge_page_size - 1) & ~(huge_page_size - 1);
  // The last block stays unused, so that no cell ends where the low 32 bits wrap around.
  block_count_ = index_of(reinterpret_cast<uintptr_t>(base) + region_size) - 1;
  set_reserve_open(false);
}

void BlockSpace::set_reserve_open(bool is_open) {
  usable_end_ = is_open ? block_count_ : block_count_ - block_count_ / 8;
}

BlockSpace::~BlockSpace() { unpoison(begin_, frontier_ * block_size); }

void BlockSpace::count_as_unreached(BlockIndex index) {
  uintptr_t address = address_of(index);
  std::copy_n(marks_.word_for(address), mark_words_in_block, unreached_.word_for(address));
}

size_t BlockSpace::forget_unreached(BlockIndex index) {
  uint64_t* marks = marks_.word_for(address_of(index));
  uint64_t* unreached = unreached_.word_for(address_of(index));
  size_t count = 0;
  for (size_t i = 0; i < mark_words_in_block; i++) {
    if (unreached[i] == 0) continue;
    count += std::popcount(unreached[i]);
    marks[i] &= ~std::exchange(unreached[i], 0);
  }
  return count;
}

// The first block in [from, end) that is in that state, or else `end`.
BlockIndex BlockSpace::find_next(BlockIndex from, BlockIndex end, bool is_free) const {
  while (from < end) {
    uint64_t bits = (is_free ? ~used_[from / 64] : used_[from / 64]) >> (from % 64);
    if (bits != 0) return std::min<BlockIndex>(from + std::countr_zero(bits), end);
    from = (from | 63) + 1;
  }
  return end;
}

// The lowest, which keeps the heap compact. It may reach past the frontier.
BlockIndex BlockSpace::find_free_run(size_t count) {
  if (std::exchange(has_new_gaps_, false)) std::ranges::fill(search_starts_, 0);
  BlockIndex& first = search_starts_[std::bit_width(count)];
  while (true) {
    first = find_next(first, frontier_, true);
    BlockIndex end = std::min<size_t>(first + count, frontier_);
    BlockIndex obstacle = find_next(first, end, false);
    if (obstacle == end) return first;
    first = obstacle;
  }
}

void BlockSpace::advance_frontier(BlockIndex end) {
  frontier_ = end;
  used_.resize(end / 64 + 1);
}

void BlockSpace::choose_page_size(BlockIndex first, BlockIndex end) {
  first = std::max(sized_end_, first - first % blocks_in_huge_page);
  sized_end_ = end = std::min(
      block_count_, (end + blocks_in_huge_page - 1) / blocks_in_huge_page * blocks_in_huge_page);
  auto* pages = reinterpret_cast<void*>(address_of(first));
  if (end - first == blocks_in_huge_page) return page_sizes_.choose(pages);
  // For a huge cell, or the region's end.
  platform::set_huge_pages(pages, (end - first) * block_size, true);
}

BlockIndex BlockSpace::take(size_t count) {
  if (count > block_count_) return no_block;
  BlockIndex first = find_free_run(count);
  BlockIndex end = first + count;
  if (end > usable_end_) {
    // The search has passed over gaps that may fit a shorter run.
    has_new_gaps_ = true;
    return no_block;
  }
  if (end > frontier_) advance_frontier(end);
  if (end > sized_end_) choose_page_size(first, end);
  for (BlockIndex index = first; index < end; index++) {
    used_[index / 64] |= uint64_t{1} << (index % 64);
    if (blocks_[index].is_dirty) dirty_free_count_--;
  }
  limits_.charge_blocks(count * block_size);
  return first;
}

BlockIndex BlockSpace::take_for_small_cells() {
  while (true) {
    BlockIndex index = take(1);
    if (HUNCH_LIKELY(index == no_block || !shunned_.contains(index))) return index;
    blocks_[index] = {.use = Block::Use::Shunned};
    limits_.release_blocks(block_size);
  }
}

void BlockSpace::shun(uintptr_t address) {
  BlockIndex index = index_of(address);
  bool is_new = index >= frontier_ && shunned_.size() < most_shunned;
  if (is_new || shunned_.contains(index)) shunned_[index] = true;
}

void BlockSpace::review_shunned_blocks() {
  // A return address comes and goes, so none is forgotten while there is room.
  bool is_crowded = shunned_.size() > most_shunned / 2;
  for (auto entry = shunned_.begin(); entry != shunned_.end();) {
    if (blocks_[entry->first].use == Block::Use::Shunned) {
      limits_.charge_blocks(block_size);
      release(entry->first, 1);
    }
    bool was_seen = std::exchange(entry->second, false);
    entry = was_seen || !is_crowded ? std::next(entry) : shunned_.erase(entry);
  }
}

void BlockSpace::release(BlockIndex first, size_t count) {
  for (BlockIndex index = first; index < first + count; index++) {
    used_[index / 64] &= ~(uint64_t{1} << (index % 64));
    blocks_[index] = {.use = Block::Use::Free, .is_dirty = true};
  }
  dirty_free_count_ += count;
  has_new_gaps_ = true;
  limits_.release_blocks(count * block_size);
}

// Left to a pause, a fresh page of these tables would be read and then written. That is two faults,
// and the second waits for the other processors.
void BlockSpace::populate(void* page) const {
  auto address = reinterpret_cast<uintptr_t>(page);
  platform::populate_pages(page, huge_page_size);
  platform::populate_pages(marks_.word_for(address), huge_page_size / 64);
  platform::populate_pages(unreached_.word_for(address), huge_page_size / 64);
  platform::populate_pages(&card_of(address), huge_page_size / card_size);
}

void* BlockSpace::take_absent_page() {
  size_t earlier_count = dirty_free_count_;
  while (dirty_free_count_ == earlier_count) {
    BlockIndex end = resident_end_ + blocks_in_huge_page;
    if (end > usable_end_) return nullptr;
    if (end > frontier_) advance_frontier(end);
    for (; resident_end_ != end; resident_end_++) {
      Block& block = blocks_[resident_end_];
      if (block.use != Block::Use::Free || block.is_dirty) continue;
      block.is_dirty = true;
      dirty_free_count_++;
    }
  }
  sized_end_ = std::max(sized_end_, resident_end_);
  return reinterpret_cast<void*>(address_of(resident_end_ - blocks_in_huge_page));
}

bool BlockSpace::trim(size_t kept_bytes, Budget& budget) {
  size_t kept_count = kept_bytes / block_size;
  // The slack keeps this search, and the system calls, rare.
  if (!is_trimming_ && dirty_free_count_ <= kept_count + kept_count / 2) return true;
  auto is_spare = [&](BlockIndex index) {
    return blocks_[index].use == Block::Use::Free && blocks_[index].is_dirty;
  };
  BlockIndex first = frontier_;
  while (dirty_free_count_ > kept_count && !budget.is_spent()) {
    while (!is_spare(first - 1)) first--;
    BlockIndex end = first;
    do {
      blocks_[--first].is_dirty = false;
      dirty_free_count_--;
    } while (dirty_free_count_ > kept_count && first % blocks_in_huge_page != 0 &&
             is_spare(first - 1));
    give_back(first, end);
    budget.spend_on_long_step();
  }
  is_trimming_ = dirty_free_count_ > kept_count;
  return !is_trimming_;
}

void BlockSpace::give_back(BlockIndex first, BlockIndex end) {
  unpoison(address_of(first), (end - first) * block_size);
  platform::clear_pages(reinterpret_cast<void*>(address_of(first)), (end - first) * block_size);
  BlockIndex page = first - first % blocks_in_huge_page;
  resident_end_ = std::clamp(page, blocks_in_small_pages, resident_end_);
  // Its size is to be chosen afresh, even if it held a huge cell.
  platform::set_huge_pages(reinterpret_cast<void*>(address_of(page)), huge_page_size, false);
  sized_end_ = std::clamp(page, blocks_in_small_pages, sized_end_);
  // Their bits are zeros already.
  for (MarkBits bits : {marks_, unreached_}) {
    platform::release_inner_pages(bits.word_for(address_of(first)), bits.word_for(address_of(end)));
  }
}

}  // namespace hunch::internal
