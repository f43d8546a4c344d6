#include "heap/destructibles.h"

#include <algorithm>
#include <cstdlib>
#include <ranges>
#include <utility>

namespace hunch::internal {
namespace {

void destroy(ManagedCell* cell) { cell->managed_class->destroy(cell); }

}  // namespace

void Destructibles::destroy_young(MarkBits marks) {
  auto kept = cells_.begin() + static_cast<ptrdiff_t>(old_end_);
  for (ManagedCell* cell : std::ranges::subrange(kept, cells_.end())) {
    if (marks.contains(reinterpret_cast<uintptr_t>(cell))) {
      *kept++ = cell;
    } else {
      destroy(cell);
    }
  }
  cells_.erase(kept, cells_.end());
  old_end_ = cells_.size();
}

bool Destructibles::destroy_old(MarkBits unreached, Budget& budget) {
  const Limits& limits = cells_.get_allocator().limits();
  while (gap_end_ != old_end_) {
    if (budget.is_spent()) return false;
    ManagedCell* cell = cells_[gap_end_++];
    if (unreached.contains(reinterpret_cast<uintptr_t>(cell))) {
      size_t used = limits.memory_used();
      destroy(cell);
      size_t freed = used - std::min(used, limits.memory_used());
      budget.spend(128 + freed / 16);
    } else {
      cells_[gap_begin_++] = cell;
      budget.spend(8);
    }
  }
  cells_.erase(cells_.begin() + static_cast<ptrdiff_t>(gap_begin_),
               cells_.begin() + static_cast<ptrdiff_t>(gap_end_));
  old_end_ = std::exchange(gap_begin_, 0);
  gap_end_ = 0;
  return true;
}

void Destructibles::destroy_all() {
  for (size_t index = 0; index < cells_.size(); index++) {
    if (index < gap_begin_ || index >= gap_end_) destroy(cells_[index]);
  }
  cells_.clear();
  gap_begin_ = gap_end_ = old_end_ = 0;
  for (HugeBlock block : std::exchange(blocks_, {})) block.free();
  unfreed_bytes_ = 0;
}

void Destructibles::free_gradually(void* block, size_t bytes) {
  blocks_.push_back({static_cast<char*>(block), bytes});
  unfreed_bytes_ += bytes;
}

void Destructibles::unmap_gradually(platform::Mapping mapping) {
  free_gradually(mapping.base, mapping.size);
  blocks_.back().mapping = mapping;
}

void Destructibles::HugeBlock::free() const {
  if (mapping.base != nullptr) return platform::unmap(mapping);
  std::free(begin);
}

void Destructibles::free_blocks(Budget& budget) {
  constexpr size_t piece_size = 2 << 20;
  for (; !blocks_.empty() && !budget.is_spent(); budget.spend_on_long_step()) {
    HugeBlock& block = blocks_.back();
    size_t piece = std::min(block.size, piece_size);
    unfreed_bytes_ -= piece;
    block.size -= piece;
    if (block.size != 0) {
      platform::release_inner_pages(block.begin + block.size, block.begin + block.size + piece);
    } else {
      block.free();
      blocks_.pop_back();
    }
  }
}

}  // namespace hunch::internal
